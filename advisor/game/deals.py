"""Numbered deals, and laying a deck out on the table."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256

from advisor.game.arguments import checked
from advisor.game.cards import DECK, Card
from advisor.game.errors import Message, PositionError
from advisor.game.position import COLUMNS, STANDARD, Column, Position, Rules

LAST_DEAL = 10**18
DEALT = 28
_NAMES = [str(card).encode() for card in DECK]


def shuffled_places(number: int) -> list[int]:
    """Places in `DECK`, sorted by the SHA-256 of "number:card". With no random generator in it, it never changes."""
    prefix = b"%d:" % number
    return sorted(range(len(DECK)), key=[sha256(prefix + name).digest() for name in _NAMES].__getitem__)


def shuffled(number: int) -> list[Card]:
    return [DECK[place] for place in shuffled_places(number)]


@checked
def deal(number: int, rules: Rules = STANDARD) -> Position:
    """The start of a numbered deal, with every card named."""
    if not 0 <= number <= LAST_DEAL:
        raise PositionError(Message("deal numbers run from {first} to {last}.", first=0, last=LAST_DEAL))
    deck = shuffled(number)
    return lay_out([deck[n * (n + 1) // 2 :][: n + 1] for n in range(COLUMNS)], deck[DEALT:], rules)


def lay_out(columns: Sequence[Sequence[Card]], stock: Sequence[Card], rules: Rules) -> Position:
    """The start of a game: the last card of each column lies face up."""
    piles = tuple(Column(tuple(cards[:-1]), (cards[-1],)) for cards in columns)
    return Position(piles, stock=tuple(stock), rules=rules)
