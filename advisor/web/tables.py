"""The games that are open. Each is saved after every change, and only one request at a time has it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from advisor.formats.files import stamp_of, write_file
from advisor.formats.record_text import record_text
from advisor.game.errors import FileError, Message
from advisor.practice.shelf import Shelf, Shelved
from advisor.session import Guide, Session
from advisor.web.guard import RefusalError

MOST_OPEN = 8  # Each holds the engine's tables. One that is opened again undoes by single moves.


class OpenGame:
    def __init__(self, shelved: Shelved, session: Session | None = None) -> None:
        self.shelved, self.stamp = shelved, stamp_of(shelved.path)
        self.session = session or Session(shelved.record())
        self.guide, self._saved = Guide(self.session), record_text(self.session.record())
        self.is_fresh = False  # Whether it was dealt or found just now, and so is worth nothing yet.

    @property
    def revision(self) -> str:
        """It names the game as it stands, so it outlives the server."""
        return sha256(self._saved.encode(errors="replace")).hexdigest()[:16]

    def check_may_change(self, revision: str | None) -> None:
        if self.shelved.is_elsewhere:
            raise RefusalError(409, Message("this game is saved by 'advisor play'. Go on with a copy of it."))
        if revision not in (None, self.revision):
            raise RefusalError(409, Message("this game has moved on in another tab. Look at it again, and then play."))

    def save(self) -> None:
        if (text := record_text(self.session.record())) != self._saved:
            try:
                write_file(self.shelved.path, text, overwrite=True)
            except FileError:
                self.stamp = None  # So it is read again, and the player is never ahead of what was saved.
                raise
            self._saved, self.stamp, self.is_fresh = text, stamp_of(self.shelved.path), False


class _Seat:
    def __init__(self) -> None:
        self.lock, self.wanted_by = threading.Lock(), 0
        self.game: OpenGame | None = None


class Tables:
    def __init__(self) -> None:
        self.shelf, self._lock = Shelf(), threading.Lock()
        self._seats: dict[str, _Seat] = {}  # The last used comes last.

    def add(self, session: Session, is_fresh: bool = False) -> str:
        shelved = self.shelf.add(session.record())
        with self._seat(shelved.name) as seat:
            seat.game = OpenGame(shelved, session)
            seat.game.is_fresh = is_fresh
        return shelved.name

    @contextmanager
    def opened(self, name: str) -> Iterator[OpenGame]:
        with self._seat(name) as seat:
            shelved = self.shelf.find(name)
            if not seat.game or seat.game.stamp != stamp_of(shelved.path):
                seat.game = OpenGame(shelved)
            yield seat.game

    def drop_if_fresh(self, name: str) -> None:
        with self._seat(name) as seat:
            if seat.game and seat.game.is_fresh and seat.game.stamp == stamp_of(seat.game.shelved.path):
                self.shelf.remove(seat.game.shelved)
                seat.game = None

    def remove(self, name: str) -> None:
        with self._seat(name) as seat:
            self.shelf.remove(self.shelf.find(name))
            seat.game = None

    @contextmanager
    def _seat(self, name: str) -> Iterator[_Seat]:
        with self._lock:
            seat = self._seats[name] = self._seats.pop(name, _Seat())
            seat.wanted_by += 1
        try:
            with seat.lock:
                yield seat
        finally:
            with self._lock:
                seat.wanted_by -= 1
                for old, other in list(self._seats.items()):
                    if not other.wanted_by and (not other.game or len(self._seats) > MOST_OPEN):
                        del self._seats[old]
