"""A player's answer to a doubt: a suit, a card, a count, or the pile typed out."""

from __future__ import annotations

from dataclasses import replace

from advisor.formats.card_text import as_card, tidy
from advisor.formats.sighting_text import with_pile
from advisor.game.assumptions import Doubt
from advisor.game.cards import SUITS, Card
from advisor.game.checks import check
from advisor.game.places import swapped
from advisor.game.position import Position
from advisor.game.sightings import SeenColumn, Sighting


def settled(position: Position, doubt: Doubt, answer: str) -> Position:
    """The position with the answer in it, and without the doubts that this settles."""
    answered, sure = _answered(position, doubt, answer)
    left = position.assumptions.without_doubts(lambda other: other == doubt or other.card in sure)
    is_counted = doubt.pile == "stock" and tidy(answer).isdecimal()
    return answered.assuming(replace(left, waste="known") if is_counted or not answered.waste else left)


def _answered(position: Position, doubt: Doubt, answer: str) -> tuple[Position, set[Card]]:
    """With the cards that are now beyond doubt."""
    typed = tidy(answer)
    if typed in ("Y", "YES", "はい"):
        return position, {doubt.card} if doubt.card else set()
    card = doubt.card and (as_card(typed) or as_card(doubt.card.rank_name + typed))
    if doubt.card and card and doubt.pile != "foundations":
        sure = {doubt.card, card, card.twin} if card.twin == doubt.card or card == doubt.card else {doubt.card, card}
        return check(swapped(position, {doubt.card: card, card: doubt.card})), sure
    seen = _all_of(position)
    if doubt.card and card:
        heights = dict(zip(SUITS, position.foundations, strict=True))
        heights |= {doubt.card.suit: heights[card.suit]} | {card.suit: card.rank}
        seen = replace(seen, foundations=tuple(heights.values()))
    elif doubt.face_down is not None and typed.isdecimal():
        up = position.columns[int(doubt.pile) - 1].up
        seen = with_pile(seen, doubt.pile, f"?x{typed} {' '.join(map(str, up))}")
        seen = replace(
            seen, columns=tuple(column and column._replace(down=column.down or 0) for column in seen.columns)
        )
    else:
        seen = with_pile(seen, doubt.pile, answer)
        seen = replace(seen, foundations=tuple(height or 0 for height in seen.foundations))
    return seen.correcting(position)[0], {card} if card else set()


def _all_of(position: Position) -> Sighting:
    return Sighting(
        tuple(SeenColumn(len(down), tuple((card,) for card in up)) for down, up in position.columns),
        position.foundations,
        tuple((card,) for card in position.waste if card),
        range(bool(position.stock), 25 if position.stock else 1),
    )
