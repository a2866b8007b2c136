"""A quick, hopeful guess at how far the cards in view can get in the next three passes.

Every card that fits is taken to move, and no two compete for a place. It gives the net what it cannot add up from
facts about single cards: which moves lead to which, and whether the stock offers them in that order.
"""

from __future__ import annotations

from typing import NamedTuple

from advisor.board.bits import count, highest
from advisor.board.cardsets import KINGS, built_up, children, ready, twins
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.spot import Spot, Table, covering, is_aligned, with_a_place


class Prospects(NamedTuple):
    # The talon cards and anchors that could move in this pass, by the end of the next, and by the end of the third.
    now: int
    soon: int
    ever: int
    home: int
    places: int  # The cards that some column would take by then.


@small_kernel
def _follow_on(spot: Spot, alone: int, moved: int, home: int, places: int) -> tuple[int, int]:
    """The foundations and places that the talon cards moved so far lead to. `alone` are anchors on no other card."""
    home = built_up(home, spot.up | moved)
    places |= twins(home & spot.up & ~spot.anchors)
    return home, places | (KINGS if alone & (places | home) else 0)


@large_kernel
def prospects(table: Table, spot: Spot) -> Prospects:
    alone = spot.anchors & ~covering(table, spot)
    home, places = _follow_on(spot, alone, 0, spot.home, with_a_place(spot))
    moved = played = now = soon = 0
    waste = 0 if is_aligned(table, spot) else spot.waste
    for number in range(min(spot.redeals, 2) + 1 if spot.redeals >= 0 else 3):
        earlier, stock, place, is_on_top = played, spot.talon ^ waste, 0, True
        while True:
            pile = waste & ~played if is_on_top else 0
            while pile and not (table.unknown_slots >> highest(pile)) & 1:
                card = 1 << table.card_in[highest(pile)]
                if not card & (places | ready(home)):
                    break
                moved, played = moved | card, played | (1 << highest(pile))
                pile &= ~played
                home, places = _follow_on(spot, alone, moved, home, places | children(card & places))
            if not stock:
                break
            # Each card before it that an earlier pass could play lets it surface one place sooner.
            place, shifts = place + 1, count(earlier & waste)
            waste, stock = waste | (stock & -stock), stock & (stock - 1)
            is_on_top = table.draw == 1 or not stock or place % 3 <= shifts
        waste, freed = 0, moved | (spot.anchors & (places | home))
        now, soon = freed if number == 0 else now, freed if number <= 1 else soon
    return Prospects(now, soon, moved | (spot.anchors & (places | home)), home, places)
