"""What was assumed of a position, or is still in doubt. It travels with the position, and is saved with it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from advisor.game.cards import Card


class Doubt(NamedTuple):
    """About a pile: "1" to "7", "foundations", "waste" or "stock".

    Either one `card` may be the `other`, or a column may have `face_down` cards, or the pile is unclear as a whole.
    """

    pile: str
    card: Card | None = None
    other: Card | None = None
    face_down: int | None = None


@dataclass(frozen=True, slots=True)
class Assumptions:
    """`draw` is true if nothing has stated the draw. The other rules default to their loosest, so no proof needs them.
    Only Vegas ties the `redeals` to the draw, so that they are assumed along with it.

    The `waste`'s depth is "known"; or "as typed", where a text gives a few cards and leaves out the stock; or
    "unknown", where more cards may lie under those that were seen.
    """

    draw: bool = False
    waste: Literal["known", "as typed", "unknown"] = "known"
    doubts: tuple[Doubt, ...] = ()
    from_picture: bool = False
    is_mirrored: bool = False  # Column 1 is on the right of the player's screen.
    redeals: bool = False

    def with_draw_known(self) -> Assumptions:
        return replace(self, draw=False, redeals=False)

    @property
    def depth_is_unknown(self) -> bool:
        return self.waste == "unknown"

    @property
    def is_guess(self) -> bool:
        """Whether a proof would rest on a guess. What a text leaves out has a stated default; a picture has none."""
        return bool(self.doubts) or self.depth_is_unknown or (self.from_picture and self.draw)

    @property
    def unsure_cards(self) -> tuple[Card, ...]:
        return tuple(doubt.card for doubt in self.doubts if doubt.card)

    def without_doubts(self, is_settled: Callable[[Doubt], bool]) -> Assumptions:
        return replace(self, doubts=tuple(doubt for doubt in self.doubts if not is_settled(doubt)))


NOTHING_ASSUMED = Assumptions()
