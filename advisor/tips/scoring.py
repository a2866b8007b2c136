"""Shows a line to every tip. The same code ranks a hint, explains it and plays the benchmark."""

from __future__ import annotations

from functools import reduce

from advisor.board.bits import lowest
from advisor.board.cardsets import ACES_AND_TWOS, KINGS, children, has, ready, safe_by_tip, twins
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.spot import (
    CARD,
    UP,
    Spot,
    Table,
    cards_under,
    covering,
    exposed,
    in_reach,
    in_talon,
    liftable,
    unseen,
    with_a_place,
)
from advisor.board.spot import play as played
from advisor.tips.catalogue import ENDING_SCORERS, MOVE_SCORERS
from advisor.tips.sheet import Outlook, Play, Sheet
from advisor.tips.tip import EndingScorer, MoveScorer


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
    seen = Play(
        card,
        move & UP != 0,
        card & (spot.up | spot.home) == 0,
        card & spot.home != 0,
        card & (safe_by_tip(spot.home) | ACES_AND_TWOS) != 0,
        cards_under(table, spot, move & CARD) if card & spot.anchors else -1,
        reach,
    )
    _show_move(sheet, table, spot, seen)


@small_kernel
def _before_the_first(table: Table, spot: Spot, cards: int) -> int:
    """The talon cards that come before any of these."""
    before, slots = 0, spot.talon
    while slots and not has(cards, table.card_in[lowest(slots)]):
        before, slots = before | 1 << table.card_in[lowest(slots)], slots & (slots - 1)
    return before


@small_kernel
def _follow_ups(table: Table, spot: Spot, placed: int, lifted: int) -> int:
    """The talon cards that can be played once one of these has been."""
    found, cards = 0, placed | lifted
    while cards:
        card, cards = lowest(cards), cards & (cards - 1)
        after, with_a_move = played(table, spot, card), 0
        if has(placed, card):
            with_a_move = with_a_place(after) | ready(spot.home)
        if has(lifted, card):
            with_a_move |= with_a_place(spot) | ready(spot.home | 1 << card)
        found |= in_reach(table, after) & with_a_move
    return found


@large_kernel
def outlook(table: Table, spot: Spot) -> Outlook:
    reach, fits, goes_up = in_reach(table, spot), with_a_place(spot), ready(spot.home)
    on_face_down = covering(table, spot)
    turn_ups = on_face_down & (fits | liftable(spot))
    near = on_face_down & ~turn_ups & (children(reach & fits) | (exposed(spot) & ready(spot.home | (reach & goes_up))))
    buried = in_talon(table, spot) & ~reach
    with_move = unseen(table, spot) & (fits | goes_up) & ~KINGS
    playable, in_runs = reach & (fits | goes_up), spot.up & ~spot.anchors
    locked = follow_ups = 0
    if not spot.talon & table.unknown_slots:
        locked = buried & _before_the_first(table, spot, playable)
        follow_ups = _follow_ups(table, spot, reach & fits, reach & goes_up)
    displaced = twins(in_runs & ~KINGS) & ~(in_runs | spot.home | fits)
    return Outlook(reach, playable, reach & goes_up, buried, with_move, turn_ups, near, locked, follow_ups, displaced)


@large_kernel
def score_ending(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    """Add the points for what a line leaves behind."""
    _show_ending(sheet, start, end, turns_card)
