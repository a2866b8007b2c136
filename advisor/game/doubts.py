"""What is not sure of a position that was seen rather than given."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from advisor.game.cards import Card


class Guess(IntEnum):
    """How much of a position was guessed. A proof may rest on none of it."""

    NOTHING = 0
    RULES = 1  # Or how deep the waste is.
    CARDS = 2


class Doubt(NamedTuple):
    """About a pile: "1" to "7", "foundations", "waste" or "stock".

    Either one `card` may be the `other`, or a column may have `face_down` cards, or the pile is unclear as a whole.
    """

    pile: str
    card: Card | None = None
    other: Card | None = None
    face_down: int | None = None

    def to_json(self) -> dict[str, object]:
        facts = {
            "card": self.card and str(self.card),
            "or": self.other and str(self.other),
            "or_face_down": self.face_down,
        }
        return {"pile": self.pile, **{name: fact for name, fact in facts.items() if fact is not None}}
