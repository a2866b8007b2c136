"""Why a tip gave or took points."""

from __future__ import annotations

from typing import NamedTuple

from advisor.game.cards import Card
from advisor.tips.tip import WEIGHTS, Weight


class Reason(NamedTuple):
    kind: int  # The weight that it comes from.
    points: float
    card: Card | None  # The card moved; None for what the whole line leaves behind.
    others: tuple[Card, ...]
    column: int | None
    face_down: int

    @property
    def weight(self) -> Weight:
        return WEIGHTS[self.kind]

    @property
    def tip(self) -> int:
        return self.weight.tip
