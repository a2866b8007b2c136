"""Cards and suits."""

from __future__ import annotations

from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE, KING = 1, 13


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit letter."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def is_red(self) -> bool:
        return self.suit in "DH"

    @property
    def rank_name(self) -> str:
        return "10" if self.rank == 10 else RANKS[self.rank - 1]

    @property
    def symbol(self) -> str:
        """The card as people read it, such as 10♥."""
        return _SYMBOLS[self]

    @property
    def twin(self) -> Card:
        """The other card of this rank and colour."""
        return Card(self.rank, SUITS[-1 - SUITS.index(self.suit)])

    def fits_on(self, other: Card) -> bool:
        return other.rank == self.rank + 1 and other.is_red != self.is_red


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_SYMBOLS = {card: card.rank_name + SUIT_SYMBOLS[card.suit] for card in DECK}

Pile = tuple[Card | None, ...]
"""Cards in order, with None for each one that the player does not know."""
