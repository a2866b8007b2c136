"""What the command does before it answers, seen from a new process."""

import plistlib
import subprocess
import sys
from types import SimpleNamespace

import pytest

from advisor.words.system import system_language

OPEN_ENDGAME = (
    "foundations: 9C 9D 9H 9S; 1: KC QD JC TD; 2: KD QC JD TC; 3: KH; 4: KS; 5:; 6:; 7:; "
    "waste: JH TS; stock: TH QS JS QH"
)


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8")


def heavy_imports(code, *arguments):
    report = "import atexit, sys; atexit.register(lambda: print({'numba', 'numpy'} & sys.modules.keys() or None))\n"
    done = python(report + code, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1], done.stderr


@pytest.mark.parametrize(
    "arguments",
    [("hint", "deal:7"), ("hint", "deal:12", "--all"), ("hint", OPEN_ENDGAME), ("show", "deal:7"), ("--help",)],
    ids=lambda arguments: " ".join(arguments)[:20],
)
def test_everyday_commands_need_no_compiler(arguments):
    assert heavy_imports("import advisor.__main__", *arguments) == ("None", "")


def test_nor_do_the_rules():
    code = "import advisor; p = advisor.load_position('deal:7'); advisor.hint(p.play(p.legal_moves()[0]))"
    assert heavy_imports(code) == ("None", "")


def test_a_long_search_is_handed_over_with_a_notice(run):
    arguments = "hint", "deal:35", "--draw", "1", "--budget", "30000", "--json"
    here = run(*arguments)
    done = python("import advisor.__main__", *arguments)
    assert "the compiled engine takes over" in done.stderr
    assert done.stdout == here.out


@pytest.mark.parametrize("module", ["typer", "advisor.board.spot", "numpy", "numba"])
def test_ctrl_c_during_an_import_is_quiet(module):
    code = (
        "import sys; from signal import default_int_handler, raise_signal, signal\n"
        "signal(2, default_int_handler)\n"  # A shell's background job starts with Ctrl-C ignored.
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0] == {module!r} and raise_signal(2))\n"
        "import advisor.__main__"
    )
    done = python(code, "hint", "deal:7", "--think")
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, "", "")


@pytest.fixture
def no_variables(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.usefixtures("no_variables")
@pytest.mark.parametrize(("number", "language"), [(0x0411, "ja"), (0x0409, "en"), (0, "en")])
def test_windows_gives_its_display_language(monkeypatch, number, language):
    windll = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: number))
    monkeypatch.setattr("ctypes.windll", windll, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == language


@pytest.mark.usefixtures("no_variables")
def test_a_mac_gives_its_first_language_unless_the_terminal_says(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert system_language() == "en"
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["ja-JP", "en-JP"]}, fmt=plistlib.FMT_BINARY)
    (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(settings)
    assert system_language() == "ja"
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert system_language() == "en"
