"""The house rule by which an app sends cards to the foundations by itself."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

from advisor.game.cards import ACE, SUITS, Card
from advisor.game.moves import CardMove
from advisor.game.position import Position

Which = Literal["off", "aces", "safe", "all"]


class SendingUp(NamedTuple):
    """A card is "safe" if it is an ace or a two, or both cards that could lie on it are home."""

    which: Which = "off"
    from_waste: bool = True

    def __str__(self) -> str:
        return self.which + " columns" * (not self.from_waste)

    def move_in(self, position: Position, kept: Collection[Card] = ()) -> CardMove | None:
        """`kept` are cards that the player has taken back down, which apps leave alone."""
        loose = [up[-1] for _, up in position.columns if up] + [position.waste_top] * self.from_waste
        ready = (card for card in loose if card and card not in kept and position.is_ready(card))
        return next((CardMove(card) for card in ready if self._takes(position, card)), None)

    def _takes(self, position: Position, card: Card) -> bool:
        if self.which != "safe":
            return self.which == "all" or (self.which == "aces" and card.rank == ACE)
        below = (Card(card.rank - 1, suit) for suit in SUITS)
        return card.rank <= 2 or all(position.is_home(other) for other in below if other.fits_on(card))


BY_HAND = SendingUp()
