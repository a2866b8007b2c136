"""Shows a line to every tip. The same code ranks a hint, explains it and plays the benchmark."""

from __future__ import annotations

from functools import reduce

from advisor.board.bits import lowest
from advisor.board.cardsets import ACES_AND_TWOS, KINGS, children, ready, safe_by_tip
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.spot import (
    CARD,
    UP,
    Spot,
    Table,
    cards_under,
    exposed,
    in_reach,
    in_talon,
    liftable,
    unseen,
    with_a_place,
)
from advisor.tips.catalogue import ENDING_SCORERS, MOVE_SCORERS
from advisor.tips.sheet import Outlook, Play, Sheet
from advisor.tips.tip import EndingScorer, MoveScorer

# In points, for each draw or redeal. It only orders lines that are about equal, and is no part of a score.
CLICK_COST = 0.15


# Compiled code cannot loop over functions, so the tips' scorers are joined two at a time.
def _both_on_moves(first: MoveScorer, second: MoveScorer) -> MoveScorer:
    @small_kernel
    def both(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
        first(sheet, table, spot, play)
        second(sheet, table, spot, play)

    return both


def _both_on_endings(first: EndingScorer, second: EndingScorer) -> EndingScorer:
    @small_kernel
    def both(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
        first(sheet, start, end, turns_card)
        second(sheet, start, end, turns_card)

    return both


_show_move = reduce(_both_on_moves, MOVE_SCORERS)
_show_ending = reduce(_both_on_endings, ENDING_SCORERS)


@large_kernel
def score_move(sheet: Sheet, table: Table, spot: Spot, move: int, reach: int) -> None:
    """Add the points of one move. `reach` is the talon cards on offer in the spot."""
    card = 1 << (move & CARD)
    play = Play(
        card,
        move & UP != 0,
        card & (spot.up | spot.home) == 0,
        card & spot.home != 0,
        card & (safe_by_tip(spot.home) | ACES_AND_TWOS) != 0,
        cards_under(table, spot, move & CARD) if card & spot.anchors else -1,
        reach,
    )
    _show_move(sheet, table, spot, play)


@large_kernel
def outlook(table: Table, spot: Spot) -> Outlook:
    reach, fits, goes_up = in_reach(table, spot), with_a_place(spot), ready(spot.home)
    turn_ups = spot.anchors & (fits | liftable(spot))
    near = spot.anchors & ~turn_ups & (children(reach & fits) | (exposed(spot) & ready(spot.home | (reach & goes_up))))
    anchors = turn_ups | near
    while anchors:
        if not cards_under(table, spot, lowest(anchors)):
            turn_ups &= ~(anchors & -anchors)
            near &= ~(anchors & -anchors)
        anchors &= anchors - 1
    buried = in_talon(table, spot) & ~reach
    with_move = unseen(table, spot) & (fits | goes_up) & ~KINGS
    return Outlook(reach, reach & (fits | goes_up), reach & goes_up, buried, with_move, turn_ups, near)


@large_kernel
def score_ending(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    """Add the points for what a line leaves behind."""
    _show_ending(sheet, start, end, turns_card)
