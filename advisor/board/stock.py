"""Drawing, where a draw cannot be undone or shows unknown cards."""

from __future__ import annotations

from advisor.board.bits import count, highest, lowest
from advisor.board.kernels import kernel, small_kernel
from advisor.board.spot import Spot, Table, next_draw, turn_up, unseen

# What a line ends with. A number below these is the column in which it turns a card.
DRAWS_NEW = 7  # A draw that puts an unknown card on top.
UNCOVERS = 8  # A waste play that leaves an unknown card on top.
DRAWS_KNOWN = 9  # A draw that puts a known card on top.
STOPS = 10


@small_kernel
def draw_once(table: Table, spot: Spot) -> Spot:
    up, anchors, home, piles, talon, waste, redeals = spot
    return Spot(up, anchors, home, piles, talon, waste | next_draw(talon ^ waste, table.draw), redeals)


@kernel
def draw_on(table: Table, spot: Spot, wanted: int) -> tuple[Spot, int]:
    """Draw and redeal up to the draw that puts an unknown card or a wanted one on top, and say which it does."""
    up, anchors, home, piles, talon, waste, redeals = spot
    has_redealt = False
    while talon:
        if waste == talon:
            if redeals == 0 or has_redealt:
                break
            waste, redeals, has_redealt = 0, redeals - (redeals > 0), True
        drawn = next_draw(talon ^ waste, table.draw)
        is_new = (table.unknown_slots >> highest(drawn)) & 1
        if is_new or (wanted >> table.card_in[highest(drawn)]) & 1:
            before = Spot(up, anchors, home, piles, talon, waste, redeals)
            return before, DRAWS_NEW if is_new else DRAWS_KNOWN
        waste |= drawn
    return spot, STOPS


@small_kernel
def top_is_unknown(table: Table, spot: Spot) -> bool:
    return spot.waste != 0 and (table.unknown_slots >> highest(spot.waste)) & 1 != 0


@small_kernel
def slots_shown(table: Table, end: Spot, ending: int) -> int:
    """The unknown talon slots that a line's ending shows."""
    if ending == DRAWS_NEW:
        drawn = next_draw(end.talon ^ end.waste, table.draw)
        return 1 << highest(drawn) if table.hides_covered else drawn & table.unknown_slots
    return 1 << highest(end.waste) if ending == UNCOVERS else 0


@small_kernel
def name_slot(table: Table, slot: int, card: int) -> None:
    """To take this back, put back the table's `unknown_slots` and `talon_cards`."""
    table.card_in[slot], table.slot_of[card] = card, slot
    table.unknown_slots &= ~(1 << slot)
    table.talon_cards |= 1 << card


@kernel
def show(table: Table, end: Spot, ending: int, top: int, second: int, third: int) -> Spot:
    """The spot once a line's ending has shown as many of these unseen cards as it takes. It changes the table."""
    slots = slots_shown(table, end, ending)
    while slots:
        name_slot(table, highest(slots), top)
        slots, top, second = slots ^ (1 << highest(slots)), second, third
    spot = end
    if ending < DRAWS_NEW:
        spot = turn_up(table, end, ending, top)
    elif ending != UNCOVERS:
        spot = draw_once(table, end)
    if spot.talon & table.unknown_slots and count(unseen(table, spot)) == 1:
        name_slot(table, lowest(spot.talon & table.unknown_slots), lowest(unseen(table, spot)))
    return spot
