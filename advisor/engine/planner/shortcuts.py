"""The order of a line's moves that needs the fewest clicks: draws and redeals."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count
from advisor.board.deal import column_to_turn
from advisor.board.kernels import entry, kernel, large_kernel, small_kernel
from advisor.board.memory import Grid, Ints, Row
from advisor.board.spot import CARD, SPOT_FIELDS, UNLIMITED, UP, Spot, Table, in_reach, legal_moves, load, play, store

LONGEST = 24
MOST_TRIES = 3000  # Enough for every order of seven moves.


class Orders(Protocol):
    """A depth-first search. At each depth: the spot, the clicks so far, and which move of `given` is being tried."""

    given: Annotated[Ints, "i8", LONGEST]
    trying: Annotated[Ints, "i8", LONGEST + 1]
    clicks: Annotated[Ints, "i8", LONGEST + 1]
    spots: Annotated[Grid, "i8", LONGEST + 1, SPOT_FIELDS]


@kernel
def _clicks_to(table: Table, spot: Spot, move: int) -> int:
    """How many it takes to bring the card of a legal move on top."""
    if ((spot.up | spot.home) >> (move & CARD)) & 1:
        return 0
    drawn, size, draw = count(spot.waste), count(spot.talon), table.draw
    place = count(spot.talon & ((2 << table.slot_of[move & CARD]) - 1))
    if place >= drawn and ((place - drawn) % draw == 0 or place == size):
        return (place - drawn + draw - 1) // draw
    return (size - drawn + draw - 1) // draw + 1 + (place + draw - 1) // draw


@small_kernel
def _can_draw_to(table: Table, spot: Spot, goal: Spot) -> bool:
    """Whether clicks alone lead from one spot to the other, so that the first is at least as good."""
    if spot.home != goal.home or spot.up != goal.up:
        return False
    more, at_end = count(goal.waste) - count(spot.waste), goal.waste == goal.talon
    if spot.redeals >= goal.redeals and more >= 0 and (more % table.draw == 0 or at_end):
        return True
    may_redeal = spot.redeals == UNLIMITED or spot.redeals > goal.redeals
    return may_redeal and (count(goal.waste) % table.draw == 0 or at_end)


@large_kernel
def reorder(table: Table, start: Spot, orders: Orders, line: Row, length: int) -> int:
    """Put a legal line of card moves in its quickest order, and return its clicks. A turning move stays last."""
    end, fewest, turns_card = start, 0, False
    for index in range(length):
        fewest += _clicks_to(table, end, line[index])
        turns_card = column_to_turn(table, end, line[index]) >= 0
        end = play(table, end, line[index])
    if count(start.talon ^ end.talon) < 2 or start.talon & table.unknown_slots or length > LONGEST:
        return fewest
    for index in range(length):
        orders.given[index] = line[index]
    store(orders.spots, 0, start)
    orders.trying[0], orders.clicks[0] = -1, 0
    depth = made = tries = 0
    while depth >= 0 and tries < MOST_TRIES:
        index = orders.trying[depth] = orders.trying[depth] + 1
        if index >= length - (turns_card and depth < length - 1):
            depth -= 1
            made ^= 1 << orders.trying[depth] if depth >= 0 else 0
            continue
        move, spot = orders.given[index], load(orders.spots, depth)
        if (made >> index) & 1:
            continue
        placed, lifted = legal_moves(table, spot, in_reach(table, spot))
        if not ((lifted if move & UP else placed) >> (move & CARD)) & 1:
            continue
        clicks, after = orders.clicks[depth] + _clicks_to(table, spot, move), play(table, spot, move)
        if clicks < fewest and depth < length - 1:
            made, depth, tries = made | (1 << index), depth + 1, tries + 1
            store(orders.spots, depth, after)
            orders.trying[depth], orders.clicks[depth] = -1, clicks
        elif clicks < fewest and _can_draw_to(table, after, end):
            fewest = clicks
            for place in range(length):
                line[place] = orders.given[orders.trying[place]]
    return fewest


@entry
def quicken(table: Table, start: Spot, orders: Orders, line: Row) -> None:
    reorder(table, start, orders, line, len(line))
