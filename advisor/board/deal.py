"""The face-down cards. Only the solver, and the dealer of simulated games, are given these."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count, lowest
from advisor.board.cardsets import KINGS
from advisor.board.kernels import kernel, small_kernel
from advisor.board.memory import Ints, Row, Rows
from advisor.board.spot import CARD, Spot, Table, cards_under, pile_size, turn_up, unseen
from advisor.board.stock import name_slot


class Deal(Protocol):
    dealt: Annotated[Ints, "i8", 56]  # Eight places a column, deepest card first, anchor included.


@small_kernel
def column_to_turn(table: Table, before: Spot, move: int) -> int:
    """The column in which the move uncovers a face-down card, or -1."""
    card = move & CARD
    if (before.anchors >> card) & 1 and pile_size(before.piles, table.column_of[card]) > 1:
        return table.column_of[card]
    return -1


@small_kernel
def reveal(table: Table, deal: Deal, spot: Spot, column: int) -> Spot:
    """Turn up the card that waits in the column, if `column` is one."""
    if column < 0:
        return spot
    return turn_up(table, spot, column, deal.dealt[8 * column + pile_size(spot.piles, column) - 1])


@small_kernel
def is_open(table: Table, spot: Spot) -> bool:
    """Whether the player knows where every card is. A single face-down card is the one left over."""
    return not spot.talon & table.unknown_slots and count(unseen(table, spot)) <= 1


@kernel
def deduce(table: Table, spot: Spot, deal: Deal) -> None:
    """Fill in the deal of an open spot from what the player can see."""
    anchors = spot.anchors
    while anchors:
        anchor = lowest(anchors)
        anchors &= anchors - 1
        column = table.column_of[anchor]
        size = pile_size(spot.piles, column)
        deal.dealt[8 * column + size - 1] = anchor
        if size == 2:
            deal.dealt[8 * column] = lowest(unseen(table, spot))


@kernel
def fill_in(table: Table, spot: Spot, deal: Deal, cards: Row) -> None:
    """Put the unseen cards, in this order, into the talon's unknown slots and then under the anchors."""
    used, anchors = 0, spot.anchors
    while spot.talon & table.unknown_slots:
        name_slot(table, lowest(spot.talon & table.unknown_slots), cards[used])
        used += 1
    while anchors:
        anchor, anchors = lowest(anchors), anchors & (anchors - 1)
        foot, under = 8 * table.column_of[anchor], cards_under(table, spot, anchor)
        deal.dealt[foot + under] = anchor
        for depth in range(under):
            deal.dealt[foot + depth] = cards[used + depth]
        used += under


@kernel
def lay_out(table: Table, deal: Deal, decks: Rows, game: int, redeals: int) -> Spot:
    """Start a game from a row of 52 card numbers: the columns in turn, then the stock, all of it known."""
    up = 0
    for column in range(7):
        for depth in range(column + 1):
            deal.dealt[8 * column + depth] = decks[game, column * (column + 1) // 2 + depth]
        top = deal.dealt[9 * column]
        table.column_of[top] = column
        up |= 1 << top
    table.talon_cards = table.unknown_slots = 0
    for slot in range(24):
        card = decks[game, 28 + slot]
        table.card_in[slot], table.slot_of[card] = card, slot
        table.talon_cards |= 1 << card
    lone_king = (1 << decks[game, 0]) & KINGS
    return Spot(up, up ^ lone_king, 0, 0x7654320 if lone_king else 0x7654321, (1 << 24) - 1, 0, redeals)
