"""Telling one game from another, although its file may be copied, renamed, used again, or played on."""

from __future__ import annotations

import os
from dataclasses import dataclass
from hashlib import sha256
from sqlite3 import Connection

from advisor.game.records import Record


def digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:20]


@dataclass(frozen=True)
class PlayedGame:
    """One attempt. `seen` counts the cards that the player had seen before each move, and after the last.

    In a second look, a restart or an undo has shown the player a card that lies face down.
    """

    deal: str
    attempt: int
    moves: list[str]
    seen: list[int]
    is_second_look: bool

    @staticmethod
    def of(attempt: Record, number: int) -> PlayedGame:
        """The deal is known by the cards that lay face up at first, which stay the same however far the game goes."""
        start, parts = attempt.parts[0].start, [list(part.stages()) for part in attempt.parts]
        stages = [stage for part in parts for stage in part[:-1]] + parts[-1][-1:]
        return PlayedGame(
            digest(str((number, [column.up for column in start.columns]))),
            number,
            [str(entry.move) for part in attempt.parts for entry in part.moves],
            [len(stage.seen) for stage in stages],
            number > 1 or any(stage.remembering().named_face_down for stage in stages),
        )

    @property
    def name(self) -> str:
        return digest(str(self.stored))

    @property
    def stored(self) -> tuple[str, int, str]:
        return self.deal, self.seen[-1], " ".join(self.moves)

    def is_counted(self, store: Connection, file: str) -> bool:
        """As it stands, or as the beginning of a game in another file."""
        return any(
            name == self.name or (its_file != file and self._moves_shared(moves) == len(self.moves))
            for name, its_file, _, moves in self._of_this_deal(store)
        )

    def earlier_forms(self, store: Connection) -> list[str]:
        """The names of the games that this one goes on from. Where their moves part, it has seen all that they saw."""
        rows = self._of_this_deal(store)
        return [name for name, _, seen, moves in rows if self.seen[self._moves_shared(moves)] >= seen]

    def _of_this_deal(self, store: Connection) -> list[tuple[str, str, int, str]]:
        return store.execute("SELECT game, file, cards_seen, moves FROM games WHERE deal = ?", [self.deal]).fetchall()

    def _moves_shared(self, stored: str) -> int:
        pairs = list(zip(self.moves, stored.split(), strict=False))
        return next((at for at, (own, other) in enumerate(pairs) if own != other), len(pairs))
