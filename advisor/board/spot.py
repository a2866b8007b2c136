"""The compact position, its moves, and what each move does.

Runs are not stored. A run can hop to its parent's twin whenever that is uncovered, so only the set of
face-up cards matters. Drawing is not a move either: any waste card that draws can reach is playable.
`unpack` puts the draws and hops back.

Neither `Table` nor `Spot` has a place for a face-down card, so code that takes only these cannot peek.
"""

from __future__ import annotations

from typing import Annotated, NamedTuple, Protocol

from advisor.board.bits import count, highest, lowest
from advisor.board.cardsets import (
    ALL,
    FIRST_TWINS,
    KINGS,
    class_sizes,
    foundation_tops,
    heights,
    ready,
)
from advisor.board.kernels import kernel, small_kernel
from advisor.board.memory import Ints, Rows

# A move is a card's number, plus UP if it goes to its foundation. The spot tells where it comes from.
CARD = 63
UP = 64
BLIND_DRAW = 128  # Draw until an unknown card is on top.
DRAW_TO = 256  # Plus a card: draw until it is on top.
NO_MOVE = -1
UNLIMITED = -1
SPOT_FIELDS = 7


class Table(Protocol):
    """What stays fixed during a search. The talon is the waste and the stock, as slots in drawing order."""

    draw: int
    takeback: int
    talon_cards: int  # The known cards that have a slot, whether or not they are still in it.
    unknown_slots: int
    hides_covered: int  # Whether a draw shows only its top card, as in an app with no fanned waste.
    guesses_depth: int  # Whether the size of the waste is only assumed.
    card_in: Annotated[Ints, "i8", 24]
    slot_of: Annotated[Ints, "i8", 52]
    column_of: Annotated[Ints, "i8", 52]  # Valid for anchors.


class Spot(NamedTuple):
    up: int  # Cards face up in the columns.
    anchors: int  # Face-up cards still where they were dealt. A king at a column's foot is not one.
    home: int  # Cards on the foundations.
    piles: int  # Four bits a column: its face-down cards plus its anchor.
    talon: int  # Slots that still hold a card.
    waste: int  # Those of them that have been drawn.
    redeals: int


@small_kernel
def store(rows: Rows, row: int, spot: Spot) -> None:
    rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3], rows[row, 4], rows[row, 5], rows[row, 6] = spot


@small_kernel
def load(rows: Rows, row: int) -> Spot:
    return Spot(rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3], rows[row, 4], rows[row, 5], rows[row, 6])


@small_kernel
def pile_size(piles: int, column: int) -> int:
    return (piles >> (4 * column)) & 7


@small_kernel
def cards_under(table: Table, spot: Spot, anchor: int) -> int:
    return pile_size(spot.piles, table.column_of[anchor]) - 1


@small_kernel
def covering(table: Table, spot: Spot) -> int:
    """The anchors that lie on a face-down card."""
    found, anchors = 0, spot.anchors
    while anchors:
        found |= anchors & -anchors if cards_under(table, spot, lowest(anchors)) else 0
        anchors &= anchors - 1
    return found


@small_kernel
def piles_left(piles: int) -> int:
    return count((piles | (piles >> 1) | (piles >> 2)) & 0x1111111)


@small_kernel
def empty_columns(spot: Spot) -> int:
    return 7 - piles_left(spot.piles) - count(spot.up & ~spot.anchors & KINGS)


@small_kernel
def in_talon(table: Table, spot: Spot) -> int:
    """The known cards of the waste and the stock."""
    return table.talon_cards & ~(spot.up | spot.home)


@small_kernel
def unseen(table: Table, spot: Spot) -> int:
    return ALL & ~(spot.up | spot.home | table.talon_cards)


@small_kernel
def exposed(spot: Spot) -> int:
    """Both twins of each class that has a card with nothing on it."""
    uncovered = class_sizes(spot.up) - class_sizes((spot.up & ~spot.anchors) << 4)
    return ((uncovered | (uncovered >> 1)) & FIRST_TWINS) * 3


@small_kernel
def with_a_place(spot: Spot) -> int:
    """The cards, wherever they are, that some column would take now."""
    return (exposed(spot) >> 4) | (KINGS if empty_columns(spot) else 0)


@small_kernel
def liftable(spot: Spot) -> int:
    """The column cards that can go up now."""
    return spot.up & exposed(spot) & ready(spot.home)


@small_kernel
def next_draw(stock: int, draw: int) -> int:
    """The slots that one draw turns."""
    rest = stock & (stock - 1)
    if draw == 3:
        rest &= rest - 1
        rest &= rest - 1
    return stock ^ rest


@kernel
def surfacing(table: Table, stock: int) -> int:
    """The cards that come on top while drawing through these slots, until an unknown one does."""
    cards = 0
    while stock:
        drawn = next_draw(stock, table.draw)
        if (table.unknown_slots >> highest(drawn)) & 1:
            break
        cards |= 1 << table.card_in[highest(drawn)]
        stock ^= drawn
    return cards


@kernel
def _unknown_surfaces(table: Table, stock: int) -> bool:
    while stock:
        drawn = next_draw(stock, table.draw)
        if (table.unknown_slots >> highest(drawn)) & 1:
            return True
        stock ^= drawn
    return False


@small_kernel
def shows_new_card(table: Table, stock: int) -> bool:
    """Whether drawing through these slots puts an unknown card on top. One that stays covered changes no plan."""
    return stock & table.unknown_slots != 0 and _unknown_surfaces(table, stock)


@small_kernel
def waste_top(table: Table, spot: Spot) -> int:
    """The playable waste card as a set: empty if there is none, or it is unknown."""
    if spot.waste == 0 or (table.unknown_slots >> highest(spot.waste)) & 1:
        return 0
    return 1 << table.card_in[highest(spot.waste)]


@small_kernel
def in_reach_this_pass(table: Table, spot: Spot) -> int:
    return waste_top(table, spot) | surfacing(table, spot.talon ^ spot.waste)


@small_kernel
def is_aligned(table: Table, spot: Spot) -> bool:
    """Whether drawing and redealing lose nothing, because every pass offers the same cards."""
    if spot.redeals != UNLIMITED or shows_new_card(table, spot.talon):
        return False
    return table.draw == 1 or spot.waste == spot.talon or count(spot.waste) % 3 == 0


@kernel
def in_reach(table: Table, spot: Spot) -> int:
    """The talon cards that can be played after some draws and at most one redeal."""
    if is_aligned(table, spot):
        return in_talon(table, spot) if table.draw == 1 else surfacing(table, spot.talon)
    cards = in_reach_this_pass(table, spot)
    if spot.redeals != 0 and not shows_new_card(table, spot.talon ^ spot.waste):
        cards |= surfacing(table, spot.talon)
    return cards


@small_kernel
def legal_moves(table: Table, spot: Spot, reach: int) -> tuple[int, int]:
    """The cards that can go to a column, and those that can go up. `reach` is the talon cards on offer."""
    movable = spot.anchors | reach
    if table.takeback:
        movable |= foundation_tops(spot.home)
    return movable & with_a_place(spot), liftable(spot) | (reach & ready(spot.home))


@small_kernel
def play(table: Table, spot: Spot, move: int) -> Spot:
    """The spot after a legal move. A card that the move uncovers waits for `turn_up`."""
    up, anchors, home, piles, talon, waste, redeals = spot
    card = move & CARD
    moved = 1 << card
    if anchors & moved:
        anchors ^= moved
        piles -= 1 << (4 * table.column_of[card])
    elif not (up | home) & moved:
        if redeals > 0 and not in_reach_this_pass(table, spot) & moved:
            redeals -= 1
        slot = 1 << table.slot_of[card]
        talon ^= slot
        waste = talon & (slot - 1)
    if move & UP:
        return Spot(up & ~moved, anchors, home | moved, piles, talon, waste, redeals)
    return Spot(up | moved, anchors, home & ~moved, piles, talon, waste, redeals)


@small_kernel
def turn_up(table: Table, spot: Spot, column: int, card: int) -> Spot:
    up, anchors, home, piles, talon, waste, redeals = spot
    turned = 1 << card
    if turned & KINGS and pile_size(piles, column) == 1:
        return Spot(up | turned, anchors, home, piles - (1 << (4 * column)), talon, waste, redeals)
    table.column_of[card] = column
    return Spot(up | turned, anchors | turned, home, piles, talon, waste, redeals)


@small_kernel
def layout(piles: int) -> int:
    """The seven pile sizes as one number below 8!."""
    number = 0
    for column in range(6, -1, -1):
        number = number * (column + 2) + pile_size(piles, column)
    return number


@small_kernel
def key(table: Table, spot: Spot) -> int:
    """An exact, non-zero name for the spot among those of one table. It uses all 64 bits."""
    drawn = 0 if is_aligned(table, spot) else count(spot.waste)
    redeals = spot.redeals if 0 <= spot.redeals < 24 else 24  # Each talon card needs one redeal at most.
    columns = layout(spot.piles) * 14**4 + heights(spot.home)
    return (((columns * 25 + drawn) * 25 + redeals + 1) << 24) | spot.talon


@small_kernel
def scatter(name: int) -> int:
    """A key's bits mixed, for hash tables of up to 2 ** 32 entries."""
    mixed = (name ^ (name >> 29)) * -0x61C8864680B583EB
    return (mixed >> 32) & 0xFFFFFFFF
