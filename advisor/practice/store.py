"""The player's progress, in SQLite. The terminal and the server may both have it open."""

from __future__ import annotations

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from advisor.formats.files import cannot_write
from advisor.formats.json_results import Json
from advisor.game.errors import AdvisorError, FileError, Message
from advisor.practice.data_folder import data_folder, make_folder

VERSION, PATIENCE = 1, 30  # The second is in seconds, for another writer.
# Times are in seconds since 1970. A puzzle is known by its position, so all of this outlives a new set of them.
SCHEMA = """
CREATE TABLE files (file TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE games (
    game TEXT PRIMARY KEY, file TEXT NOT NULL, played_at REAL NOT NULL, kind TEXT NOT NULL, won INTEGER NOT NULL,
    loss INTEGER, luck INTEGER, deal TEXT NOT NULL, cards_seen INTEGER NOT NULL, moves TEXT NOT NULL
);
CREATE INDEX games_by_deal ON games (deal);
CREATE TABLE habits (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, habit TEXT NOT NULL, times INTEGER NOT NULL,
    cost INTEGER NOT NULL, PRIMARY KEY (game, habit)
) WITHOUT ROWID;
CREATE TABLE puzzles (
    name TEXT PRIMARY KEY, tip INTEGER NOT NULL, puzzle TEXT NOT NULL, is_own INTEGER NOT NULL, due REAL, card TEXT
);
CREATE TABLE answers (
    name TEXT NOT NULL, tip INTEGER NOT NULL, level INTEGER NOT NULL, is_right INTEGER NOT NULL,
    answered_at REAL NOT NULL
);
"""
TABLES = "games", "habits", "puzzles", "answers"
_DAMAGED = "progress-damaged-"


class StoreError(FileError):
    """It is the progress itself that cannot be used, and not some game."""


def store_path() -> Path:
    return data_folder() / "progress.sqlite"


@contextmanager
def progress_store(writing: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Keep it short, since a writer holds up the others."""
    path = store_path()
    make_folder(path.parent)
    try:
        with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as store:
            store.row_factory = sqlite3.Row
            store.execute("PRAGMA foreign_keys = ON")
            store.execute("PRAGMA secure_delete = ON")
            _set_up(store, path)
            store.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield store
            store.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)  # A value that cannot be read has none.
        if code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _set_aside(path) from None
        problem = Message(
            "cannot use {path}: {reason}. Check that its disk has room and can be written to.", path=path, reason=error
        )
        raise StoreError(problem) from None


@contextmanager
def decoding() -> Iterator[None]:
    """Within a transaction, for damage inside a stored text, which SQLite does not see."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AdvisorError) as error:
        raise sqlite3.DatabaseError from error


def _set_up(store: sqlite3.Connection, path: Path) -> None:
    if (version := store.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
        raise StoreError(Message("{path} was made by a later advisor. Upgrade this one.", path=path))
    if version < VERSION:
        store.execute("BEGIN IMMEDIATE")
        if not store.execute("PRAGMA user_version").fetchone()[0]:  # Another process may have been first.
            for statement in [*SCHEMA.split(";"), f"PRAGMA user_version = {VERSION}"]:
                store.execute(statement)
        store.execute("COMMIT")


def _set_aside(path: Path) -> StoreError:
    aside = path.with_name(f"{_DAMAGED}{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}.sqlite")
    with suppress(OSError):
        path.rename(aside)
        path.with_name(f"{path.name}-journal").rename(aside.with_name(f"{aside.name}-journal"))
    return StoreError(
        Message(
            "{path} is damaged, and has been set aside as {aside}. Try again: progress then starts afresh from your "
            "saved games.",
            path=path,
            aside=aside.name,
        )
    )


def erase_those_set_aside() -> None:
    for path in data_folder().glob(f"{_DAMAGED}*"):
        try:
            path.unlink()
        except OSError as error:
            raise cannot_write(path, error) from None


def exported() -> Json:
    with progress_store() as store:
        return {"version": VERSION} | {name: list(map(dict, store.execute(f"SELECT * FROM {name}"))) for name in TABLES}
