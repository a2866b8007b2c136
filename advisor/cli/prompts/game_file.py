"""The file that a game is saved to after every move. It never replaces another's, and says when saving fails."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text

from advisor.cli.output import out, print_error, safe, show
from advisor.formats.files import stamp_of, write_file
from advisor.formats.record_text import record_text
from advisor.game.errors import FileError
from advisor.game.records import Record
from advisor.practice.shelf import Shelf
from advisor.words.language import say


class GameFile:
    """With no `path`, it is the first free game-N.txt. A file that is at `path` now may be replaced."""

    def __init__(self, path: Path | None, console: Console = out) -> None:
        self.path, self._stamp, self.console = path, path and stamp_of(path), console
        self.saved = self.latest = ""  # What the file holds, and what it should.
        self._listed: Path | None = None  # Among the games of the page.

    @property
    def is_behind(self) -> bool:
        return self.saved != self.latest

    def say_where(self) -> None:
        console = self.console
        self._save_text(self.latest)
        if self.is_behind:
            show(
                Text(say("The game could not be saved. Copy this into a file, to go on with it later:"), "bold"),
                console,
            )
            console.print(safe(self.latest), soft_wrap=True)
        else:
            show(say("Saved as {path}, for 'advisor play' or 'advisor replay'.", path=self.path), console)

    def take_as_saved(self, record: Record) -> None:
        """So that a file that is resumed stays as it is until the game changes."""
        self.saved = self.latest = record_text(record)

    def save(self, record: Record) -> None:
        self._save_text(record_text(record))

    def _save_text(self, text: str) -> None:
        """A failure is told once, and does not end the game."""
        was_behind, self.latest = self.is_behind, text
        try:
            if self.is_behind:
                self._write()
        except FileError as error:
            if not was_behind:
                print_error(error)
                show(
                    say("The game goes on, but is not being saved. Type 'save FILE' to save it elsewhere."),
                    self.console,
                )

    def save_as(self, path: Path | None) -> Path:
        """Write a copy. If the game's own file has fallen behind, the copy takes its place."""
        if path is None or path == self.path:
            return self._write()
        write_file(path, self.latest)
        if self.is_behind:
            self._note_written(path)
        return path

    def _write(self) -> Path:
        path, now = self.path, self.path and stamp_of(self.path)
        if path and now in (None, self._stamp):
            write_file(path, self.latest, overwrite=now is not None)
            return self._note_written(path)
        free = self._note_written(self._write_to_a_free_name())
        if path:
            show(
                say("Something else has written to {path}, so this game goes on in {free}.", path=path, free=free),
                self.console,
            )
        return free

    def _write_to_a_free_name(self) -> Path:
        for number in count(1):
            try:
                write_file(path := Path(f"game-{number}.txt"), self.latest)
            except FileError:
                if not os.path.lexists(path):
                    raise
            else:
                break
        return path

    def _note_written(self, path: Path) -> Path:
        if path != self._listed:
            self._listed = path
            with suppress(FileError):  # The game itself is safe.
                Shelf().list_from_elsewhere(path)
        self.path, self._stamp, self.saved = path, stamp_of(path), self.latest
        return path
