"""Why a deal is lost, in words."""

from __future__ import annotations

from collections.abc import Sequence

from advisor.game.cards import Card
from advisor.words.language import say
from advisor.words.move_words import all_of, any_of, paragraph

Stuck = tuple[Card, tuple[Card, ...], Card, tuple[Card, ...]]
"""A card, the two that it fits on, a lower one of its suit, and the needed cards that it lies on."""


def stuck_words(cards: Sequence[Stuck]) -> str:
    if len(cards) == 1:
        card, parents, lower, _ = cards[0]
        both = {"card": card.symbol, "rank": _plural(card.rank + 1), "lower": lower.symbol}
        if parents[0].is_red:
            return say("{card} lies on both red {rank} and on {lower}, so it can never move.", **both)
        return say("{card} lies on both black {rank} and on {lower}, so it can never move.", **both)
    needs = [
        say(
            "{card} can move only on to {parents}, or up after {lower}.",
            card=card.symbol,
            parents=any_of(parents),
            lower=lower.symbol,
        )
        for card, parents, lower, _ in cards
    ]
    lying = [
        say("{card} lies on {cards}.", card=card.symbol, cards=all_of(covers, most=len(covers)))
        for card, *_, covers in cards
        if covers
    ]
    names = all_of([card for card, *_ in cards], most=len(cards))
    return paragraph([say("{cards} block one another, and can never move.", cards=names), *needs, *lying])


def _plural(rank: int) -> str:
    return say("threes fours fives sixes sevens eights nines tens jacks queens kings").split()[rank - 3]
