"""Counting real moves on the compact position, which leaves out the clicks on the stock and the hops.

Both can wait until they are needed, at no cost. A hop is needed when a card is to go up while a rider lies on it
rather than on its twin. So `seats` has two bits for each class of riders: whether they may lie on the parents with
their own last bit, and whether on the others. Both are set while the choice is still free.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Annotated, Protocol

from advisor.board.bits import count, lowest
from advisor.board.cardsets import FIRST_TWINS, KINGS, NUMBER_OF, has, lower_in_suit, twins
from advisor.board.deal import Deal
from advisor.board.kernels import entry, kernel, small_kernel
from advisor.board.memory import Ints
from advisor.board.spot import CARD, UP, Spot, Table, next_draw, pile_size
from advisor.engine.solver.doom import LAYOUTS
from advisor.game.position import Position


class Detours(Protocol):
    """For each layout, the fewest dealt cards that must move to another column before they can go up."""

    fewest: Annotated[Ints, "i1", LAYOUTS]
    dealt: Annotated[Ints, "i8", 56]  # Eight places a column: the cards of a pile of each size.


def seats_in(position: Position) -> int:
    seats = 0
    for _, run in position.columns:
        for parent, rider in pairwise(run):
            seats |= 1 << (NUMBER_OF[rider] ^ (NUMBER_OF[parent] & 1))
    return seats


@small_kernel
def reseat(spot: Spot, seats: int, move: int) -> tuple[int, int]:
    """The seats after a move, and the hops that it needs first."""
    card, riders = move & CARD, spot.up & ~spot.anchors
    pair, is_alone = 3 << (card & ~1), not has(riders, card ^ 1)
    if not move & UP:
        parents = (spot.up >> 4) & pair
        return seats | (twins(parents) if card & 1 else parents) * is_alone, 0
    kept = seats & ~pair if is_alone else seats
    rider = riders & (pair >> 4) if has(spot.up, card) else 0
    if not rider:
        return kept, 0
    needed = rider if card & 1 else twins(rider)
    return (kept & ~(pair >> 4)) | needed, 0 if seats & needed else 1


@small_kernel
def hops_behind(seats: int, other: int) -> int:
    """The most hops that these seats could cost beyond the other ones."""
    lacking = other & ~seats
    return count((lacking | (lacking >> 1)) & FIRST_TWINS)


@small_kernel
def draws_through(table: Table, slots: int) -> int:
    return count(slots) if table.draw == 1 else (count(slots) + 2) // 3


@small_kernel
def clicks_to(table: Table, spot: Spot, card: int, this_pass: int) -> int:
    """The draws, and any redeal, that bring a talon card on top. `this_pass` is the cards that need no redeal."""
    stock, up_to = spot.talon ^ spot.waste, (2 << table.slot_of[card]) - 1
    if has(this_pass, card):
        return draws_through(table, stock & up_to)
    return draws_through(table, stock) + 1 + draws_through(table, spot.talon & up_to)


@kernel
def talon_detours(table: Table, spot: Spot) -> int:
    """The fewest extra moves for the talon cards that will lie on a lower card of their suit in this pass.

    Each must go to a column, or else wait for a redeal and be drawn again.
    """
    blocking, slots, stock = 0, spot.waste, spot.talon ^ spot.waste
    while True:
        beneath = 0
        while slots:
            card, slots = table.card_in[lowest(slots)], slots & (slots - 1)
            blocking += lower_in_suit(card) & beneath != 0
            beneath |= 1 << card
        if table.draw == 1 or not stock:
            break
        slots = next_draw(stock, 3)
        stock ^= slots
    return blocking if spot.redeals == 0 or table.draw == 1 else min(blocking, 2 + blocking // 3)


@entry
def count_detours(detours: Detours, deal: Deal, start: int) -> None:
    """In whatever order the piles are dug out, a card cannot go straight up while a lower one of its suit is left."""
    for column in range(7):
        detours.dealt[8 * column] = 0
        for size in range(1, column + 2):
            card = 1 << deal.dealt[8 * column + size - 1] if size <= pile_size(start, column) else 0
            detours.dealt[8 * column + size] = detours.dealt[8 * column + size - 1] | card
    piles = 0
    for number in range(1, LAYOUTS):
        piles, left = _next_layout(piles), 0
        for column in range(7):
            left |= detours.dealt[8 * column + pile_size(piles, column)]
        fewest, stride = 127, 1
        for column in range(7):
            size = pile_size(piles, column)
            if size:
                card = deal.dealt[8 * column + size - 1]
                stays = size == 1 and has(KINGS, card)  # A king at a column's foot waits there.
                fewest = min(fewest, detours.fewest[number - stride] + (lower_in_suit(card) & left != 0 and not stays))
            stride *= column + 2
        detours.fewest[number] = fewest


@small_kernel
def _next_layout(piles: int) -> int:
    """Counts as `layout` does."""
    column = 0
    while pile_size(piles, column) == column + 1:
        column += 1
    return (piles >> (4 * column) << (4 * column)) + (1 << (4 * column))
