import gettext
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from rich.cells import cell_len

import advisor
from advisor.cli.prose import CLOSING
from advisor.words.language import LOCALE
from tests.helpers import OPENING
from tests.words import sample_comments

SOURCE = Path(advisor.__file__).parent


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_is_translated_and_compiled():
    methods = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
    found = extract_from_dir(SOURCE, methods, keywords=dict.fromkeys(["Message", "say", "later"]))
    samples = extract_from_dir(SOURCE.parent / "sample_games", [("*.txt", sample_comments.extract)])
    used = {message for _, _, message, _, _ in [*found, *samples]}
    with (LOCALE / "ja" / "LC_MESSAGES" / "advisor.po").open("rb") as file:
        translated = {message.id: message.string for message in read_po(file) if message.id and message.string}
    assert translated.keys() == used, "run 'make messages', and translate what is new"
    compiled = gettext.translation("advisor", LOCALE, ["ja"])
    for english, japanese in translated.items():
        assert fields(japanese) == fields(english)
        assert compiled.gettext(english) == japanese


def test_the_locale_picks_japanese_and_json_keeps_its_names(run, monkeypatch):
    english = run("hint", OPENING, "--json").json
    monkeypatch.setenv("LANGUAGE", "ja_JP.UTF-8")
    japanese = run("hint", OPENING, "--json").json
    assert (japanese.keys(), japanese["status"]) == (english.keys(), "playable")
    assert japanese["suggestions"][0]["line"] == ["7D-2"]
    assert not any(re.search("[a-z]{3}", tip["reason"]) for tip in japanese["suggestions"][0]["tips"])
    assert "6列目" in run("hint", OPENING.replace("JH", "JX")).err


def test_wide_labels_stand_over_their_piles(run):
    labels, piles = run("show", "deal:1", "--lang", "ja").out.splitlines()[2:4]
    assert cell_len(labels.partition("組札")[0]) == cell_len(piles.partition("[ ♣ ]")[0])


@pytest.mark.parametrize("columns", [40, 61, 80])
@pytest.mark.parametrize(
    "command", ["hint deal:3", "hint deal:12 --points", "replay one-blunder", "rules", "--help", "hint --help"]
)
def test_no_line_starts_with_closing_punctuation(run, monkeypatch, command, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LANGUAGE", "ja")
    lines = [line.strip("│ ") for line in run(*command.split()).out.splitlines()]
    assert any("。" in line for line in lines)
    assert not [line for line in lines if line.startswith(tuple(CLOSING))]


def test_drawing_and_turning_are_two_words():
    with (LOCALE / "ja" / "LC_MESSAGES" / "advisor.po").open("rb") as file:
        turning = [message.id for message in read_po(file) if "めく" in message.string]
    assert turning
    assert not [
        english for english in turning if not re.search("turn|face-down|next card|digging", english, re.IGNORECASE)
    ]


def test_help_weights_files_and_samples_are_japanese_too(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    assert "勝率、または組札" in run("hint", "--help").out
    assert "選び間違い" in run("replay", "one-blunder").out
    run("rules", "--out", "mine.yaml")
    assert "# カードをめくる" in Path("mine.yaml").read_text("utf-8")
    assert advisor.load_weights("mine.yaml").values == advisor.load_weights("default").values


@pytest.mark.parametrize(
    "command",
    ["", *["hint", "show", "solve", "play", "serve", "replay", "rules", "bench", "compare", "ablate", "tune", "train"]],
)
def test_no_help_is_cut_off(run, monkeypatch, command):
    monkeypatch.setenv("LANGUAGE", "ja")
    monkeypatch.setenv("COLUMNS", "80")
    assert "…" not in run(*command.split(), "--help").out
