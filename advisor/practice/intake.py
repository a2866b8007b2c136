"""Taking games in: each one's figures go to the player's progress, and its mistakes to the drill."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from advisor.advice.review.grades import Review
from advisor.advice.review.habits import habits_in
from advisor.advice.review.reviewing import ReviewRequest, review_game
from advisor.formats.files import read_text, stamp_of
from advisor.formats.record_text import parse_record
from advisor.game.errors import AdvisorError
from advisor.practice.making import FOR_OWN_MISTAKES, PuzzleMaker, as_a_puzzle_shows
from advisor.practice.played_games import PlayedGame, digest
from advisor.practice.shelf import Shelf
from advisor.practice.store import TABLES, erase_those_set_aside, progress_store

GameKind = Literal["own", "hints", "restart"]
FEWEST_MOVES = 10  # Fewer are only a look at a deal.


def _stamp(path: Path) -> str:
    return str((stamp_of(path) or ())[1:])


def _file(path: Path) -> str:
    return digest(os.path.abspath(path))  # noqa: PTH100 - resolving links is slow for thousands


def waiting_games() -> list[Path]:
    """Those of the page and of `play` that have changed since they were taken in, the oldest first."""
    with progress_store() as store:
        stamps = dict(store.execute("SELECT file, stamp FROM files"))
    return [game.path for game in reversed(Shelf().games()) if stamps.get(_file(game.path)) != _stamp(game.path)]


def pass_over(path: Path) -> None:
    """Until the file changes."""
    with progress_store(writing=True) as store:
        store.execute("REPLACE INTO files VALUES (?, ?)", (_file(path), _stamp(path)))


def take_in(path: Path) -> list[Review]:
    """Each attempt is a game, and none is counted twice. It returns the reviews of those that are new."""
    file, stamp, text = _file(path), _stamp(path), read_text(path)
    try:
        record, played_at = parse_record(text), path.stat().st_mtime
    except AdvisorError as error:
        raise error.at(str(path)) from None
    games = [PlayedGame.of(one, number) for number, one in enumerate(record.attempts, 1)]
    with progress_store() as store:
        new = [game for game in games if len(game.moves) >= FEWEST_MOVES and not game.is_counted(store, file)]
    reviews = [review_game(record, ReviewRequest(with_hindsight=False, attempt=game.attempt)) for game in new]
    with progress_store(writing=True) as store:
        for game, review in zip(new, reviews, strict=True):
            store.executemany("DELETE FROM games WHERE game = ?", [(old,) for old in game.earlier_forms(store)])
            kind = "restart" if game.is_second_look else "hints" if review.record.hinted else "own"
            figures = game.name, file, played_at, kind, review.won, *_loss_and_luck(review), *game.stored
            store.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", figures)
            moves = [("", move) for part in review.parts for move in part.moves if not review.scale.is_score]
            habits = [(game.name, habit.kind, habit.times, habit.cost) for habit in habits_in(moves)]
            store.executemany("INSERT OR IGNORE INTO habits VALUES (?, ?, ?, ?)", habits)
        store.execute("REPLACE INTO files VALUES (?, ?)", (file, stamp))
    return reviews


def _loss_and_luck(review: Review) -> tuple[int | None, int | None]:
    """In points of chance, so not for a game played for score."""
    if review.scale.is_score:
        return None, None
    return sum(part.loss_points for part in review.parts), sum(part.luck_points for part in review.parts)


def keep_mistakes(reviews: Iterable[Review]) -> int:
    """Each mistake or blunder that makes a fair puzzle joins the drill. It returns how many are new."""
    maker, kept = PuzzleMaker(FOR_OWN_MISTAKES), 0
    for move in (move for review in reviews for part in review.parts for move in part.moves):
        if move.grade not in ("mistake", "blunder") or move.scale.is_score:
            continue
        if (position := as_a_puzzle_shows(move.before)) and (puzzle := maker.make(position, (move.entry.move,))):
            with progress_store(writing=True) as store:
                row = puzzle.name, puzzle.tip, puzzle.stored()
                kept += store.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, 1, NULL, NULL)", row).rowcount
    return kept


def erase() -> None:
    """The games stay where they are saved, and count again only if they change."""
    stamps = [(_file(game.path), _stamp(game.path)) for game in Shelf().games()]
    with progress_store(writing=True) as store:
        for table in (*TABLES, "files"):
            store.execute(f"DELETE FROM {table}")
        store.executemany("REPLACE INTO files VALUES (?, ?)", stamps)
    erase_those_set_aside()
