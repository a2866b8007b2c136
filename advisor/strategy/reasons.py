"""Why a tip gave or took points."""

from __future__ import annotations

from typing import NamedTuple

from advisor.game.cards import Card
from advisor.strategy.tips import WEIGHTS


class Reason(NamedTuple):
    kind: int  # The weight that it comes from.
    points: float
    card: Card | None  # The card moved; None for what the whole line leaves behind.
    others: tuple[Card, ...]
    column: int | None
    face_down: int

    @property
    def tip(self) -> int:
        return WEIGHTS[self.kind].tip
