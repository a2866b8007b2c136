"""A proof from a few cards that a deal is lost, under any rules and however the other cards lie.

A dealt card other than a king can move only on to one of two parents, or up after the lower cards of its suit. If
each of some cards waits for these from under the others, none of them can be the first to move.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from advisor.advice.solve.solution import StuckCard
from advisor.game.cards import DECK, KING, Card
from advisor.game.position import Position

FEW = 3  # No smaller proof is looked for among more cards than this.
_PARENTS = {card: tuple(other for other in DECK if card.fits_on(other)) for card in DECK}

Beneath = dict[Card, tuple[Card, ...]]


def stuck_cards(position: Position) -> tuple[StuckCard, ...]:
    """The fewest cards that prove it, if any do."""
    beneath: Beneath = {
        card: tuple(filter(None, down[:depth]))
        for down, up in position.columns
        for depth, card in enumerate(down + up[:1])
        if card and card.rank != KING
    }
    cards = list(beneath)
    while (waiting := _waiting(cards, beneath)) != cards:
        cards = waiting
    few = (list(some) for size in range(1, FEW + 1) for some in combinations(cards, size))
    proof = next((some for some in few if _waiting(some, beneath) == some), None) or _pared(cards, beneath)
    needs = {
        card: (*_PARENTS[card], _lower(card, beneath[card]) or _lower(card, _held(proof, beneath))) for card in proof
    }
    needed = {other for others in needs.values() for other in others}
    return tuple(
        StuckCard(card, _PARENTS[card], lower, tuple(other for other in beneath[card] if other in needed))
        for card, (*_, lower) in needs.items()
        if lower
    )


def _held(cards: Sequence[Card], beneath: Beneath) -> list[Card]:
    return [other for card in cards for other in (*beneath[card], card)]


def _lower(card: Card, others: Sequence[Card]) -> Card | None:
    return next((other for other in others if other.suit == card.suit and other.rank < card.rank), None)


def _waiting(cards: Sequence[Card], beneath: Beneath) -> list[Card]:
    """Those that cannot move before one of these has."""
    covered, held = {other for card in cards for other in beneath[card]}, _held(cards, beneath)
    return [card for card in cards if covered.issuperset(_PARENTS[card]) and _lower(card, held)]


def _pared(cards: list[Card], beneath: Beneath) -> list[Card]:
    for card in list(cards):
        rest = [other for other in cards if other != card]
        while (waiting := _waiting(rest, beneath)) != rest:
            rest = waiting
        cards = rest or cards
    return cards
