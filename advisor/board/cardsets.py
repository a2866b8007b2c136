"""Sets of cards as bits of one number, with the players' names for their relations.

A card's number is 4 * rank + 2 * (colour XOR rank parity) + twin, with the ace as rank 0. Twins share a
rank and a colour, and together form a class. The two cards that a card fits on lie four bits above its
class, so a rule applies to all cards at once in a few operations.
"""

from __future__ import annotations

from advisor.board.bits import count, lowest
from advisor.board.kernels import kernel, small_kernel
from advisor.game.cards import DECK, Card

ALL = (1 << 52) - 1
ACES = 0xF
ACES_AND_TWOS = 0xFF
ACES_TO_THREES = 0xFFF
KINGS = 0xF << 48
FIRST_TWINS = 0x5555555555555
FIRST_CLASSES = 0x3333333333333
_SUIT_OF_CARD_0 = 0x1414141414141
_SUIT_OF_CARD_2 = 0x4141414141414


def _number(card: Card) -> int:
    rank = card.rank - 1
    return 4 * rank + 2 * (card.is_red ^ (rank & 1)) + (card.suit in "HS")


NUMBER_OF = {card: _number(card) for card in DECK}
CARD_OF = tuple(sorted(DECK, key=_number))


@small_kernel
def has(cards: int, card: int) -> int:
    return (cards >> card) & 1


@small_kernel
def twins(cards: int) -> int:
    return ((cards & FIRST_TWINS) << 1) | ((cards >> 1) & FIRST_TWINS)


@small_kernel
def other_colour(cards: int) -> int:
    return ((cards & FIRST_CLASSES) << 2) | ((cards >> 2) & FIRST_CLASSES)


@small_kernel
def parents(cards: int) -> int:
    """The cards that any of these fits on."""
    return ((cards | twins(cards)) << 4) & ALL


@small_kernel
def children(cards: int) -> int:
    """The cards that fit on any of these."""
    return (cards | twins(cards)) >> 4


@small_kernel
def class_sizes(cards: int) -> int:
    """How many of these cards each class holds, in the class's own two bits."""
    return (cards & FIRST_TWINS) + ((cards >> 1) & FIRST_TWINS)


@small_kernel
def suit_of(card: int) -> int:
    """All thirteen cards of this card's suit."""
    return (_SUIT_OF_CARD_2 if (card ^ (card >> 1)) & 2 else _SUIT_OF_CARD_0) << (card & 1)


@small_kernel
def lower_in_suit(card: int) -> int:
    return suit_of(card) & ((1 << card) - 1)


@small_kernel
def ready(home: int) -> int:
    """The next card for each foundation."""
    return ((other_colour(home) << 4) | ACES) & ALL & ~home


@small_kernel
def built_up(home: int, loose: int) -> int:
    """The foundations once all of the loose cards that can follow have gone up."""
    while ready(home) & loose:
        home |= ready(home) & loose
    return home


@kernel
def nth_card(cards: int, place: int) -> int:
    for _ in range(place):
        cards &= cards - 1
    return lowest(cards)


@small_kernel
def foundation_tops(home: int) -> int:
    return home & ~other_colour(home >> 4)


@small_kernel
def heights(home: int) -> int:
    """The four foundations' heights as one number below 14 ** 4."""
    black = count(home & _SUIT_OF_CARD_0) * 14 + count(home & (_SUIT_OF_CARD_0 << 1))
    red = count(home & _SUIT_OF_CARD_2) * 14 + count(home & (_SUIT_OF_CARD_2 << 1))
    return black * 196 + red


@small_kernel
def safe_by_tip(home: int) -> int:
    """Tip 3's test: both cards one rank lower and of the other colour are up.

    It is advice, not proof: a card taken back from a foundation may still want such a card under it.
    """
    return ((home & twins(home)) << 4) | ACES


@small_kernel
def provably_safe(home: int) -> int:
    """Cards whose other colour is up to two ranks below, and whose own colour is up to three below.

    Anything that could ever lie on such a card is already up, or ready once the card on it has gone up. So
    a win that builds on it can send those cards up instead, under any house rules.
    """
    whole_classes = other_colour(home & twins(home))
    return ((whole_classes << 8) | ACES_AND_TWOS) & ((whole_classes << 12) | ACES_TO_THREES)
