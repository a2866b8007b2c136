import json
from pathlib import Path

import pytest
from rich.cells import cell_len

import advisor
from tests.helpers import FIXTURES, OPENING

COMMANDS = ["hint", "play", "replay", "show", "solve", "rules", "bench", "compare", "ablate", "tune", "train"]
HOSTILE = "<script>alert(1)</script> [red]loud[/red] \x1b[2J :smile:"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(run, command):
    assert f"advisor {command} " in run(command, "--help").words.partition("Example")[2]


def test_version(run):
    assert run("--version").out == f"advisor {advisor.__version__}\n"


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "command",
    [
        "hint deal:3",
        "hint deal:9 --think --all",
        "hint deal:3 --why draw",
        "solve deal:1",
        "rules",
        "replay one-blunder",
    ],
)
def test_output_fits_80_columns_and_is_plain_in_a_pipe(run, command, language):
    done = run(*command.split(), "--lang", language)
    assert done.code == 0
    assert 20 < max(map(cell_len, done.out.splitlines())) <= 80
    assert "\x1b" not in done.out


def test_a_hint_marks_the_card_and_gives_reasons(run):
    words = run("hint", OPENING).words
    assert ">7♦<" in words and "1. Turn a card in column 4." in words and "7♦ on to 8♣. A card turns up." in words
    assert "-1.8 Not every move is useful (tip 1)" in run("hint", OPENING, "--points").words


def test_a_usual_hint_fits_one_screen(run):
    heights = [len(run("hint", f"deal:{number}").out.splitlines()) for number in range(1, 41)]
    assert sum(height < 24 for height in heights) >= 36


def test_a_nudge_gives_nothing_away(run):
    words = run("hint", OPENING, "--nudge").words
    assert "Look at column 4." in words and ">" not in words


def test_a_batch_answers_every_line_and_survives_bad_ones(run):
    lines = [OPENING, "nonsense", "", "x" * 2_500_000, "/etc/hostname", "deal:7"]
    replies = list(map(json.loads, run("hint", "--batch", stdin="\n".join(lines)).out.splitlines()))
    assert ["error" in reply for reply in replies] == [False, True, True, True, True, False]
    best = replies[0]["suggestions"][0]
    assert best["line"] == ["7D-2"]
    assert sum(tip["points"] for tip in best["tips"]) == pytest.approx(best["score"])
    assert replies[-1]["position"] == str(advisor.deal(7))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("hint missing.txt", "cannot read missing.txt"),
        ("hint .", "cannot read ."),
        ("hint /dev/zero", "over 1 MB"),
        ("hint", "give a SOURCE"),
        ("hint deal:1 --draw 2", "1 or 3"),
        ("hint deal:1 --top 0", "--top must be"),
        ("hint deal:1 --time nan", "--time must be"),
        ("hint deal:1 --weights textbok", "Did you mean 'textbook'"),
        ("hint deal:1 --why KC-1", "has no move"),
        ("hint deal:1 --net nothing.npz", "nothing.npz"),
        ("solve deal:1 --out no/folder", "cannot write"),
        ("bench --games 0", "games must be"),
        ("bench --csv .", "cannot write"),
        ("tune --out t.yaml --resume", "no checkpoint"),
        ("replay one-blunder --step", "needs a terminal"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, command, message):
    done = run(*command.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_files_are_not_overwritten_unasked(run):
    Path("mine.yaml").write_text("precious")
    assert run("rules", "--out", "mine.yaml").code == 2
    assert Path("mine.yaml").read_text() == "precious"
    run("rules", "--weights", "textbook", "--out", "mine.yaml", "--force")
    assert advisor.load_weights("mine.yaml").values == advisor.load_weights("textbook").values


def test_a_solution_is_saved_and_replays_to_the_win(run):
    assert run("solve", "pysol:24", "--out", "win.txt", "--json", "--no-line").json["line"] == []
    assert run("replay", "win.txt", "--json").json["won"]


def test_the_format_read_is_named(run):
    digits = run("show", "pysol:24", "--as", "digits").out
    assert "Read as 156-digit deck, draw 1." in run("show", "-", "--draw", 1, stdin=digits).out


def test_the_lab_commands(run):
    reply = run("bench", "--games", 30, "--csv", "r.csv", "--save", "g.txt", "--save-deal", 7, "--json").json
    assert (reply["games"], reply["wins"]) == (30, Path("r.csv").read_text().count(",won,"))
    assert advisor.load_record("g.txt").start == advisor.deal(7)
    assert "default is better" in run("compare", "default", "random", "--games", 20).words
    assert "9 Delay emptying" in run("ablate", "--games", 20).words
    assert "within noise" in run("tune", "--out", "t.yaml", "--games", 100, "--test-games", 3).words


def test_comments_stay_text(run):
    Path("game.txt").write_text(f"deal:1\nmoves:\nAS-F # {HOSTILE}\n")
    done = run("replay", "game.txt", "--out", "notes.txt")
    assert HOSTILE.replace("\x1b", "\\x1b") in done.words
    assert run("replay", "notes.txt", "--json").json["moves"][0]["comment"] == HOSTILE


def test_an_illegal_move_is_shown_with_its_board(run):
    done = run("replay", "deal:1", "--moves", "AS-F 4D-2")
    assert done.code == 2 and "4D does not fit on TC" in done.err and "[ 6♠]" in done.err


def test_one_bad_file_does_not_stop_a_folder(run):
    Path("a.txt").write_text("not a game")
    Path("b.txt").write_text((FIXTURES / "record-1.txt").read_text())
    done = run("replay", ".")
    assert done.code == 2 and "a.txt: line 1" in done.err and "Won 0 of 1 games." in done.out


def test_the_quiz_takes_another_try_at_the_blunder(run):
    (blunder,) = advisor.review(advisor.load_record("one-blunder"), with_hindsight=False).costliest
    done = run("replay", "one-blunder", "--quiz", stdin=f"zz\n{blunder.entry.move}\n{blunder.better.line[0]}\n")
    assert "Blunder:" in done.out.partition("Yes:")[0] and "You found 1 of 1." in done.out
