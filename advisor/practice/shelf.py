"""The player's games: ordinary records in the data folder, and notes of those that `play` has saved elsewhere."""

from __future__ import annotations

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from advisor.formats.files import cannot_write, read_text, write_file
from advisor.formats.record_text import parse_record, record_text
from advisor.game.errors import FileError, Message
from advisor.game.records import Record
from advisor.practice.data_folder import data_folder, make_folder
from advisor.practice.played_games import digest

NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"
_RECORD, _NOTE = ".txt", ".path"


class NoSuchGameError(FileError):
    def __init__(self) -> None:
        super().__init__(Message("that game is no longer here. Choose another under My games."))


class Shelved(NamedTuple):
    """A game from `elsewhere` is never changed or deleted here."""

    name: str
    path: Path
    is_elsewhere: bool
    saved_at: float

    def record(self) -> Record:
        return parse_record(read_text(self.path))


class Shelf:
    def __init__(self) -> None:
        self.folder = data_folder() / "games"

    def games(self) -> list[Shelved]:
        """The latest first."""
        found = []
        for entry in os.scandir(self.folder) if self.folder.is_dir() else ():
            name, dot, kind = entry.name.rpartition(".")
            with suppress(NoSuchGameError, OSError):
                if dot + kind == _NOTE:
                    found.append(self.find(name))
                elif dot + kind == _RECORD and re.fullmatch(NAME, name):  # The quick way, for thousands.
                    found.append(Shelved(name, self.folder / entry.name, False, entry.stat().st_mtime))
        return sorted(found, key=lambda game: (game.saved_at, game.name), reverse=True)

    def find(self, name: str) -> Shelved:
        if re.fullmatch(NAME, name):
            with suppress(OSError, ValueError):
                own, note = self.folder / f"{name}{_RECORD}", self.folder / f"{name}{_NOTE}"
                path = own if own.exists() else Path(os.fsdecode(note.read_bytes()))
                if path.is_file():
                    return Shelved(name, path, path != own, path.stat().st_mtime)
        raise NoSuchGameError

    def add(self, record: Record) -> Shelved:
        make_folder(self.folder)
        name = f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(4)}"
        write_file(self.folder / f"{name}{_RECORD}", record_text(record))
        return self.find(name)

    def list_from_elsewhere(self, path: Path) -> None:
        if (path := path.resolve()).parent != self.folder.resolve():
            make_folder(self.folder)
            write_file(self.folder / f"{digest(str(path))}{_NOTE}", os.fsencode(path), overwrite=True)

    def remove(self, game: Shelved) -> None:
        path = self.folder / f"{game.name}{_NOTE if game.is_elsewhere else _RECORD}"
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from None
