"""Which puzzle comes next: a miss that is due again, then a mistake of the player's own, then a new one."""

from __future__ import annotations

import time
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from random import Random
from sqlite3 import Connection
from typing import Literal, NamedTuple

from advisor.game.cards import SUITS
from advisor.practice.disguises import Disguise
from advisor.practice.puzzles import SOLVERS, Puzzle, puzzle_from, shipped_puzzles
from advisor.practice.store import decoding, progress_store
from advisor.words.language import say

RIGHT_TO_RISE, ANSWERS_WEIGHED, MOST_DISGUISES = 3, 40, 10**6
FIRST_RETURN = timedelta(minutes=10)


class SetPuzzle(NamedTuple):
    """`seed` is that of its disguise."""

    puzzle: Puzzle
    seed: int = 0
    why: Literal["new", "own", "again"] = "new"

    @property
    def words(self) -> str:
        if self.why == "new":
            return say("Level {level} of {most}", level=self.puzzle.level, most=len(SOLVERS))
        return say("From one of your games") if self.why == "own" else say("One that you missed, in other suits")


def for_the_drill(tip: int | None = None) -> list[Puzzle]:
    return [puzzle for puzzle in shipped_puzzles() if not puzzle.is_plain and tip in (None, puzzle.tip)]


def puzzle_named(name: str) -> Puzzle | None:
    if shipped := next((puzzle for puzzle in shipped_puzzles() if puzzle.name == name), None):
        return shipped
    with progress_store() as store, decoding():
        for (stored,) in store.execute("SELECT puzzle FROM puzzles WHERE name = ?", (name,)):
            puzzle = puzzle_from(stored)
            puzzle.start.after(puzzle.answer_line)  # Any damage shows here, and not while it is played.
            return puzzle
    return None


def next_puzzle(random: Random, tip: int | None = None, passed: Collection[str] = ()) -> SetPuzzle | None:
    """None if that tip has no puzzle but those `passed`."""
    with progress_store() as store:
        waiting = store.execute(
            "SELECT name, due FROM puzzles WHERE coalesce(?, tip) = tip AND (due <= ? OR due IS NULL "
            "AND name NOT IN (SELECT name FROM answers)) ORDER BY due IS NULL, due, rowid DESC",
            (tip, time.time()),
        ).fetchall()
        answered, level = {name for (name,) in store.execute("SELECT DISTINCT name FROM answers")}, _level(store)
    for name, due in waiting:
        if name not in passed and (puzzle := puzzle_named(name)):
            return SetPuzzle(puzzle, _new_suits(puzzle, random), "again") if due else SetPuzzle(puzzle, why="own")
    left = [puzzle for puzzle in for_the_drill(tip) if puzzle.name not in passed]
    puzzle = min(left, key=lambda one: (one.name in answered, abs(one.level - level), random.random()), default=None)
    return SetPuzzle(puzzle, _new_suits(puzzle, random) if puzzle.name in answered else 0) if puzzle else None


def _new_suits(puzzle: Puzzle, random: Random) -> int:
    while Disguise.for_position(puzzle.start, seed := random.randrange(1, MOST_DISGUISES)).suits == SUITS:
        pass
    return seed


def _level(store: Connection) -> int:
    """It rises after a few right answers in a row, and falls after a miss."""
    level, streak = 1, 0
    latest = store.execute("SELECT is_right FROM answers ORDER BY rowid DESC LIMIT ?", (ANSWERS_WEIGHED,)).fetchall()
    for (is_right,) in reversed(latest):
        streak = streak + 1 if is_right else 0
        level += -1 if not is_right else streak % RIGHT_TO_RISE == 0
        level = min(max(level, 1), len(SOLVERS))
    return level


def note_answer(puzzle: Puzzle, is_right: bool, now: datetime | None = None) -> None:
    """A puzzle that has ever been missed comes back, at intervals that grow while it is solved."""
    from fsrs import Card, Rating, Scheduler

    now = now or datetime.now(UTC)
    with progress_store(writing=True) as store:
        answer = puzzle.name, puzzle.tip, puzzle.level, is_right, now.timestamp()
        store.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", answer)
        (stored,) = store.execute("SELECT card FROM puzzles WHERE name = ?", (puzzle.name,)).fetchone() or [None]
        if puzzle.is_plain or (is_right and not stored):
            return
        with decoding():
            card = Card.from_json(stored) if stored else Card(card_id=0)
        rating = Rating.Good if is_right else Rating.Again
        card, _ = Scheduler(learning_steps=(FIRST_RETURN,)).review_card(card, rating, now)
        store.execute(
            "INSERT INTO puzzles VALUES (?, ?, ?, 0, ?, ?) "
            "ON CONFLICT (name) DO UPDATE SET due = excluded.due, card = excluded.card",
            (puzzle.name, puzzle.tip, puzzle.stored(), card.due.timestamp(), card.to_json()),
        )


def solved_names() -> set[str]:
    with progress_store() as store:
        return {name for (name,) in store.execute("SELECT DISTINCT name FROM answers WHERE is_right")}


def no_puzzles_words(tip: int) -> str:
    return say("Tip {number} seldom decides a game by itself, so its examples are in the course.", number=tip)
