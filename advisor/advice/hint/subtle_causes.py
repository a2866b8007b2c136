"""Differences that the tips give no points for. Only the engine can tell whether they matter."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.advice.hint.causes import MOST_CARDS_NAMED, STOCK_ORDER, order_cause
from advisor.advice.hint.endings import Ending
from advisor.game.cards import KING
from advisor.tips import tip1_look_before_you_draw as tip1
from advisor.tips import tip4_mobility as tip4
from advisor.tips import tip9_delay_emptying_a_column as tip9
from advisor.tips.reasons import Cause


def subtle_differences(better: Ending, other: Ending) -> Iterator[Cause]:
    """They favour `better`. The most telling come first."""
    yield from _hidden_by_the_order(better, other)
    top = better.start.waste_top
    if top and better.turning and not other.moved and top in better.reach and other.buries(top):
        yield Cause("buries", (top,), weights=(tip1.PLACE_NOW,))
    yield from _places_for_the_stock(better, other)
    yield from _more_of_the_stock(better, other)
    yield from _emptied(better, other)
    yield from _needless_moves(better, other)
    extra = tuple(card for card in other.moved if card not in better.moved)
    is_alike = all((card in better.sent_up) == (card in other.sent_up) for card in other.moved if card not in extra)
    if 0 < len(extra) <= MOST_CARDS_NAMED and is_alike and better.turning and better.leaves_open(other):
        yield Cause("can_follow", extra, weights=(tip1.EACH_MOVE,), is_by_the_book=False)


def _hidden_by_the_order(better: Ending, other: Ending) -> Iterator[Cause]:
    """Stock cards with no move yet that only `better` keeps in reach."""
    lost = [card for card in better.reach if card in other.position.talon and card not in other.reach]
    causes = (order_cause(better, other, (card,)) for card in sorted(lost) if card not in better.stock_plays)
    return filter(None, causes)


def _places_for_the_stock(better: Ending, other: Ending) -> Iterator[Cause]:
    for card, parent in other.placed.items():
        twin = card.twin
        is_spent = (
            card not in (*better.start.talon, *other.sent_up)
            and twin not in other.moved
            and not other.has_a_column(twin)
        )
        if is_spent and twin in better.reach and any(up[-1:] == (parent,) for _, up in better.position.columns):
            yield Cause("stock_place", (twin,), card, parent, weights=(tip4.BY_SHARED_PLACE,), is_by_the_book=False)


def _more_of_the_stock(better: Ending, other: Ending) -> Iterator[Cause]:
    """The useful stock cards that only `better` gets at, whichever of its moves does that."""
    if not (other.moved and better.start.rules.redeals is None and all(better.start.talon)):
        return
    again = better.caught_up(other)
    lost = [card for card in again.position.talon if card and card not in other.reach + again.reach]
    useful = [card for card in lost if card in better.stock_plays or (card in better.reach and card.rank <= 3)]
    useful = sorted(card for card in useful if not other.soon_gets_at(card))
    if useful[1:]:
        yield Cause("reaches", tuple(useful[:MOST_CARDS_NAMED]), weights=STOCK_ORDER)


def _emptied(better: Ending, other: Ending) -> Iterator[Cause]:
    columns = other.position.columns
    kings = [up[0] for down, up in columns if down and up] + other.reach
    if any(card.rank == KING for card in kings):
        return
    for number, (down, up) in enumerate(better.start.columns, 1):
        if up and not (down or columns[number - 1].up) and up[0] in other.placed and up[0] not in better.moved:
            yield Cause("empties", up[:1], numbers=(number,), weights=(tip9.EMPTY_NO_KING,))


def _needless_moves(better: Ending, other: Ending) -> Iterator[Cause]:
    """The moves of `other` that neither its own turn nor `better` needs."""
    extra = tuple(card for card in other.moved if card not in better.moved and card != other.turner)
    for cards in dict.fromkeys([*((card,) for card in extra), extra]) if other.turning and extra else ():
        if other.without(cards):
            yield Cause("needless", cards, weights=(tip1.EACH_MOVE,))
