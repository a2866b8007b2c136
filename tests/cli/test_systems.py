"""What differs from one system to another, tried with stand-ins that behave as each one's docs say."""

import errno
import subprocess
import sys
from types import SimpleNamespace

import pyperclip
import pytest
from PIL import ImageGrab

import advisor
from tests.helpers import OPENING

CLEAN = str(advisor.parse_position(OPENING))


@pytest.fixture
def copy(monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    return lambda text: monkeypatch.setattr(pyperclip, "paste", lambda: text)


def test_text_on_the_clipboard_is_a_position_or_a_files_name(run, copy, tmp_path):
    (path := tmp_path / "a game.txt").write_text(OPENING)
    for text in (OPENING.replace("; ", "\r\n"), str(path), path.as_uri() + "\r\n"):
        copy(text)
        assert run("show", "clipboard", "--json").json["position"] == CLEAN


def test_and_it_can_start_a_game_or_correct_one(run, copy):
    copy(OPENING)
    assert "K♣" in run("play", "--tips", stdin="paste\nn\nquit\n").out
    copy("waste: 2C 3C 4C\nstock: 21")
    assert "Played: draw." in run("play", OPENING, "--tips", stdin="n\npaste\nquit\nn\n").out


def test_other_text_on_the_clipboard_is_not_shown(run, copy):
    copy("hunter2!")
    done = run("hint", "clipboard")
    assert done.code == 2 and "no position" in done.err and "hunter" not in done.err
    copy("")
    assert "holds no picture or text" in run("hint", "clipboard").err


def test_a_file_copied_in_the_finder_is_opened_and_not_its_icon(run, monkeypatch, tmp_path):
    from advisor.sources import clipboard

    (path := tmp_path / "game.txt").write_text(OPENING)
    monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=f"{path}\n".encode()))
    assert run("show", "clipboard", "--json").json["position"] == CLEAN


@pytest.mark.parametrize(("variable", "package"), [("WAYLAND_DISPLAY", "wl-clipboard"), ("DISPLAY", "xclip")])
def test_a_missing_clipboard_tool_is_named(run, monkeypatch, variable, package):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv(variable, "0")
    monkeypatch.setenv("PATH", "")
    assert package in run("hint", "clipboard").err


def test_a_closed_pipe_is_quiet_on_windows_too(monkeypatch, capfd):
    from advisor.cli import app

    def write(**_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(app, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout, exit=sys.exit))
    with pytest.raises(SystemExit, match="1"):
        app.run(write)
    assert not capfd.readouterr().err


@pytest.mark.parametrize(
    ("command", "english"),
    [
        ("hnit", "Did you mean 'hint'?"),
        ("hint --tpo 1", "Did you mean '--top'?"),
        ("hint deal:1 --top x", "--top takes a whole number"),
        ("hint deal:1 --top", "--top takes a whole number"),
        ("hint deal:1 --goal x", "--goal takes one of win, score."),
        ("hint deal:1 --think=1", "--think takes no value."),
        ("hint deal:1 more", "'more' is one argument too many."),
        ("train", "--out is needed."),
    ],
)
def test_a_usage_error_is_in_the_readers_language(run, command, english):
    assert english in run(*command.split()).err
    done = run("--lang", "ja", *command.split())
    assert done.code == 2 and done.err.startswith("エラー") and english not in done.err


def test_a_level_may_be_joined_to_its_option(run):
    assert "deal:" in run("play", "--winnable=easy", stdin="quit\n").out
