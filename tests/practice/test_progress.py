import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

import advisor
from advisor.practice import drilling
from advisor.practice.standing import progress
from advisor.practice.store import exported
from advisor.practice.trying import PuzzleTry
from advisor.session import MakeMoves, Undo
from tests.helpers import FIXTURES

BLUNDER = advisor.record_text(advisor.load_record("one-blunder"))


def groups(run, *options):
    return {
        group["kind"]: (group["games"], group["wins"]) for group in run("progress", "--json", *options).json["groups"]
    }


def test_older_records_are_taken_in_once_and_a_bad_one_is_named(run):
    Path("old").mkdir()
    for name, text in {
        "a": BLUNDER,
        "copy": BLUNDER,
        "won": advisor.record_text(advisor.load_record("clean-win")),
    }.items():
        Path(f"old/{name}.txt").write_text(text, "utf-8")
    assert groups(run, "--add", "old") == groups(run, "--add", "old") == {"own": (2, 1)}
    losses = [advisor.review(name).loss_points for name in ("one-blunder", "clean-win")]
    assert progress().groups[0].loss == sum(losses) / 2
    assert "too few games" in run("progress").words
    Path("old/bad.txt").write_text("deal:7\nmoves:\nKH-F\n")
    done = run("progress", "--add", "old")
    assert done.code == 2 and "bad.txt" in done.err and "On your own" in done.out


def test_games_of_play_count_by_themselves_with_hints_and_restarts_apart(run):
    draws = "draw 12 times\n"
    run("play", "deal:7", "--tips", stdin=f"{draws}restart\n{draws}d\nquit\nn\n")
    run("play", "deal:8", "--tips", stdin=f"hint\n{draws}quit\nn\n")
    assert groups(run) == {"own": (1, 0), "hints": (1, 0), "restart": (1, 0)}
    run("play", "game-2.txt", "--tips", stdin="d\nquit\nn\n")
    assert groups(run) == {"own": (1, 0), "hints": (1, 0), "restart": (1, 0)}, "a game that goes on is still one"
    assert run("progress", "--erase").code == 2 and groups(run)
    assert run("progress", "--export", "all.json", "--erase", "--force").code == 0
    assert len(json.loads(Path("all.json").read_text())["games"]) == 3
    assert groups(run) == {} and Path("game-1.txt").exists()


def played(deal, moves, undone=0):
    session = advisor.Session(advisor.Record(advisor.deal(deal)))
    for move in moves:
        session.apply(MakeMoves([move]))
    if undone:
        session.apply(Undo(undone))
    return session.record()


def test_a_game_is_one_game_whatever_its_file(run):
    moves = [entry.move for entry in advisor.play_deal(2, advisor.Player("greedy")).moves]

    def add(name, record):
        Path(name).write_text(advisor.record_text(record), "utf-8")
        return {kind: games for kind, (games, _) in groups(run, "--add", name).items()}

    assert add("a.txt", played(2, moves[:15])) == {"own": 1}
    assert add("copy.txt", played(2, moves[:30])) == {"own": 1}, "a copy goes on"
    assert add("older.txt", played(2, moves[:12])) == {"own": 1}, "an older copy"
    assert add("copy.txt", played(2, moves[:30], undone=20)) == {"restart": 1}, "an undo has shown face-down cards"
    assert add("copy.txt", played(2, [advisor.DRAW] * 8 + [advisor.REDEAL] + [advisor.DRAW] * 2)) == {
        "restart": 1,
        "own": 1,
    }, "another game under the same name"


def test_a_reviewed_mistake_is_the_first_puzzle_but_a_samples_is_not(run):
    run("replay", "one-blunder")
    assert progress().due == 0
    Path("mine.txt").write_text(BLUNDER, "utf-8")
    assert "'advisor drill': 1." in run("replay", "mine.txt").err
    assert "drill" not in run("replay", "mine.txt").err
    done = run("drill", "--count", 1, stdin="QC\n")
    assert "From one of your games" in done.out and "Right." in done.out
    assert progress().due == 0 and progress().puzzles[0].solved == 1


def test_a_miss_comes_back_in_disguise_at_growing_intervals_even_if_the_set_changes(monkeypatch):
    puzzle, now = drilling.for_the_drill()[0], datetime.now(UTC) - timedelta(days=3000)
    drilling.note_answer(drilling.for_the_drill()[1], True, now)
    waits = []
    for is_right in (False, True, True, True, True):
        drilling.note_answer(puzzle, is_right, now)
        (row,) = exported()["puzzles"]
        waits.append(row["due"] - now.timestamp())
        now = datetime.fromtimestamp(row["due"], UTC)
    assert waits == sorted(waits) and waits[0] == 600 and waits[-1] > 3 * 86_400
    monkeypatch.setattr(drilling, "shipped_puzzles", list)
    again = drilling.next_puzzle(Random(1))
    assert (again.puzzle, again.why) == (puzzle, "again")
    assert PuzzleTry(puzzle, again.seed).start != puzzle.start


def test_the_level_follows_the_player():
    for puzzle in drilling.for_the_drill()[:3]:
        assert drilling.next_puzzle(Random(1)).puzzle.level == 1
        drilling.note_answer(puzzle, True)
    assert drilling.next_puzzle(Random(1)).puzzle.level == 2


def test_many_may_write_at_once():
    with ThreadPoolExecutor(8) as writers:
        list(writers.map(lambda puzzle: drilling.note_answer(puzzle, False), drilling.for_the_drill()[:40]))
    assert sum(one.tried for one in progress().puzzles) == 40


def test_version_1_opens_whole(run, data):
    shutil.copy(FIXTURES / "progress-1.sqlite", data / "progress.sqlite")
    told = run("progress", "--json").json
    assert [(group["kind"], group["games"]) for group in told["groups"]] == [("own", 1)]
    assert told["habits"] and sum(one["tried"] for one in told["puzzles"]) == 1 and told["due"] == 2
    for row in exported()["puzzles"]:
        attempt = PuzzleTry(drilling.puzzle_from(row["puzzle"]), 3)
        attempt.play(attempt.answer)
        assert attempt.judgement().is_right
        drilling.note_answer(attempt.puzzle, True)
    assert progress().due == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database" * 99,
        lambda whole: whole[:5000],
        lambda whole: whole.replace(b'"position"', b'"posit\xffon"'),
        lambda whole: whole.replace(b'"position"', b'"positjon"'),
    ],
)
def test_a_damaged_file_is_reported_and_set_aside(run, data, damage, monkeypatch):
    monkeypatch.setattr(drilling, "shipped_puzzles", list)
    (data / "progress.sqlite").write_bytes(damaged := damage((FIXTURES / "progress-1.sqlite").read_bytes()))
    done = run("drill", stdin="q\n")
    (aside,) = data.glob("progress-damaged-*")
    assert done.code == 2 and aside.name in done.err and aside.read_bytes() == damaged
    assert run("progress").code == run("progress", "--erase", "--force").code == 0 and not aside.exists()


def test_a_later_version_is_left_alone(run, data):
    with closing(sqlite3.connect(data / "progress.sqlite")) as store:
        store.execute("PRAGMA user_version = 99")
    assert "Upgrade" in run("progress").err and [path.name for path in data.iterdir()] == ["progress.sqlite"]
