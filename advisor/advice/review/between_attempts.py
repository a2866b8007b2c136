"""What changed from one attempt at a deal to the next."""

from __future__ import annotations

from dataclasses import dataclass

from advisor.formats.json_results import Json, json_of
from advisor.game.moves import CardMove
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.words.move_words import move_words


@dataclass(frozen=True, slots=True)
class AttemptChange:
    """This attempt began with so many face-down cards `remembered`, and left the last one's path at move `number`.

    There it `played` a move `instead` of the old one. `face_down` has the cards left so at the end of each.
    """

    remembered: int
    face_down: tuple[int, int]
    number: int | None = None
    played: str = ""
    instead: str = ""

    def to_json(self) -> Json:
        return json_of(self, "remembered face_down number played instead")


def what_changed(before: Record, after: Record) -> AttemptChange:
    old, new = ([stage.position for stage in attempt.stages()][-1].face_down for attempt in (before, after))
    remembered = next(after.parts[0].stages()).remembering().named_face_down
    # Draws only lead up to card moves, so those are what is compared.
    for (_, was, instead), (number, now, played) in zip(*map(_card_moves, (before, after)), strict=False):
        if was.columns != now.columns:
            break
        if instead != played:
            return AttemptChange(remembered, (old, new), number, move_words(now, played), move_words(was, instead))
    return AttemptChange(remembered, (old, new))


def _card_moves(attempt: Record) -> list[tuple[int, Position, CardMove]]:
    first = attempt.parts[0]
    made = enumerate(zip(first.stages(), first.moves, strict=False), 1)
    return [(n, stage.view(), entry.move) for n, (stage, entry) in made if isinstance(entry.move, CardMove)]
