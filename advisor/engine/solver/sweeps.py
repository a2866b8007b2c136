"""A sweep for short wins: breadth first, a card move at a time, keeping only the most promising spots of each layer.

Every spot has a bound: the moves so far, and the fewest that could follow. No win is shorter than the least bound
among the spots that a sweep dropped. Of the solver's pruning it keeps only what costs no win a move.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count, lowest
from advisor.board.cardsets import ALL, has, parents, provably_safe
from advisor.board.deal import Deal, column_to_turn, reveal
from advisor.board.kernels import entry, kernel, small_kernel
from advisor.board.memory import Ints, Row, Rows
from advisor.board.spot import (
    CARD,
    SPOT_FIELDS,
    UNLIMITED,
    UP,
    Spot,
    Table,
    in_reach,
    in_reach_this_pass,
    in_talon,
    key,
    layout,
    legal_moves,
    load,
    pile_size,
    play,
    scatter,
    store,
)
from advisor.engine.solver.counting import (
    Detours,
    clicks_to,
    draws_through,
    hops_behind,
    reseat,
    talon_detours,
)
from advisor.engine.solver.doom import Doom, forget, is_doomed
from advisor.engine.solver.steps import MOVE, MOVE_BITS

LONGEST = (1 << 12) - 1
# A layer's row is a spot, and then these. The node is its place among all that have been kept.
SEATS, MADE, BOUND, NODE, LAYER_FIELDS = range(SPOT_FIELDS, SPOT_FIELDS + 5)
# A node is three numbers: its name, its seats, and its way: parent << PARENT | moves made << MOVE_BITS | last move.
NAME, ITS_SEATS, WAY, NODE_FIELDS = range(4)
PARENT = MOVE_BITS + 12
# An offer is one number, so that sorting ranks them: rank << RANK | bound << OFFER_BOUND | row << MOVE_BITS | move.
OFFER_BOUND = MOVE_BITS + 24
RANK = OFFER_BOUND + 12
MOST_MOVES_FROM_A_SPOT = 128
FACE_DOWN = 0x6666666  # The bits of `piles` that mean two cards or more.
ACES_TO_FOURS = 0xFFFF
GUIDE_PLACES = LONGEST + 1


class Sweep(Protocol):
    wanted: int  # The cards to send home. With fewer than all, that counts as the win.
    most: int  # Longer wins are of no interest.
    proving: int  # Whether to rank spots by their bounds, rather than by their promise.
    offers: int
    kept: int  # In the next layer.
    nodes: int
    # The best win so far ends with this way, and then only sends cards up.
    length: int
    way: int
    guide: Annotated[Ints, "i8", GUIDE_PLACES]  # The names of the spots along a known win. They are never dropped.
    deal: Deal
    doom: Doom
    detours: Detours


@small_kernel
def _name(table: Table, spot: Spot) -> int:
    """Unlike `key`, it tells apart spots that differ only by free draws."""
    up, anchors, home, piles, talon, waste, redeals = spot
    return key(table, Spot(up, anchors, home, piles, talon, waste, 24 if redeals == UNLIMITED else redeals))


@small_kernel
def _step(table: Table, deal: Deal, spot: Spot, seats: int, move: int, this_pass: int) -> tuple[Spot, int, int]:
    """The spot and the seats after a move, and how many real moves it takes."""
    after, hops = reseat(spot, seats, move)
    clicks = clicks_to(table, spot, move & CARD, this_pass) if has(in_talon(table, spot), move & CARD) else 0
    return reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move)), after, 1 + hops + clicks


@kernel
def _fewest_to_some(table: Table, sweep: Sweep, spot: Spot) -> int:
    """A move for each wanted card, and for each dealt card that lies on one, and the draws to the last in the stock."""
    missing = sweep.wanted & ~spot.home
    moving, slots, stock, needed = missing, spot.talon ^ spot.waste, 0, 0
    for column in range(7):
        pile = sweep.detours.dealt[8 * column + pile_size(spot.piles, column)]
        size = 0
        while pile & missing and not sweep.detours.dealt[8 * column + size + 1] & missing:
            size += 1
        moving |= pile & ~sweep.detours.dealt[8 * column + size] if pile & missing else 0
    while slots:
        stock += 1
        needed = stock if has(missing, table.card_in[lowest(slots)]) else needed
        slots &= slots - 1
    return count(moving) + (needed + table.draw - 1) // table.draw


@small_kernel
def _fewest_left(table: Table, sweep: Sweep, spot: Spot, in_the_talon: int) -> int:
    if sweep.wanted != ALL:
        return _fewest_to_some(table, sweep, spot)
    detours = sweep.detours.fewest[layout(spot.piles)] + in_the_talon
    return 52 - count(spot.home) + draws_through(table, spot.talon ^ spot.waste) + detours


@small_kernel
def _trouble(table: Table, sweep: Sweep, spot: Spot) -> int:
    """A guess at the moves beyond the bound, in sixteenths. The figures were fitted on deals 5001 to 5150."""
    talon, low_cards = count(spot.talon), count(in_talon(table, spot) & ACES_TO_FOURS)
    dealt = 52 - count(spot.up | spot.home) - talon
    in_the_talon = talon * talon // 2 + 4 * count(spot.waste) + 16 * low_cards
    return in_the_talon + 16 * dealt + 10 * sweep.detours.fewest[layout(spot.piles)]


@small_kernel
def _guide_place(sweep: Sweep, name: int) -> int:
    place = scatter(name) % GUIDE_PLACES
    while sweep.guide[place] and sweep.guide[place] != name:
        place = (place + 1) % GUIDE_PLACES
    return place


@entry
def follow_guide(table: Table, sweep: Sweep, start: Spot, seats: int, moves: Row) -> int:
    """Make this win the guide, and return its length. With no moves, there is none."""
    for place in range(GUIDE_PLACES):
        sweep.guide[place] = 0
    spot, length, held = start, 0, seats
    for index in range(len(moves)):
        sweep.guide[_guide_place(sweep, _name(table, spot))] = _name(table, spot)
        spot, held, cost = _step(table, sweep.deal, spot, held, moves[index], in_reach_this_pass(table, spot))
        length += cost
    return length


@entry
def start_sweep(table: Table, sweep: Sweep, spot: Spot, seats: int, layer: Rows) -> int:
    """Returns the spot's bound."""
    forget(sweep.doom, in_talon(table, spot))
    store(layer, 0, spot)
    bound = _fewest_left(table, sweep, spot, talon_detours(table, spot))
    layer[0, SEATS], layer[0, MADE], layer[0, BOUND], layer[0, NODE] = seats, 0, bound, -1
    sweep.kept, sweep.nodes, sweep.length = 1, 0, 0
    return bound


@small_kernel
def _is_guide(table: Table, sweep: Sweep, spot: Spot) -> bool:
    return not sweep.proving and sweep.guide[_guide_place(sweep, _name(table, spot))] != 0


@kernel
def _offer(table: Table, sweep: Sweep, layer: Rows, row: int, offers: Row) -> None:
    spot, seats = load(layer, row), layer[row, SEATS]
    placed, lifted = legal_moves(table, spot, in_reach(table, spot))
    # A safe card has to go up at some time, and with no rider about, that is never cheaper than now.
    forced = lifted & spot.up & sweep.wanted & provably_safe(spot.home) & ~parents(spot.up & ~spot.anchors)
    if not _is_guide(table, sweep, spot):
        placed, lifted = (0, forced & -forced) if forced else (placed & ~(spot.home & provably_safe(spot.home)), lifted)
    this_pass, unchanged = in_reach_this_pass(table, spot), talon_detours(table, spot)
    while placed or lifted:
        if lifted:
            move, lifted = lowest(lifted) | UP, lifted & (lifted - 1)
        else:
            move, placed = lowest(placed), placed & (placed - 1)
        after, _, cost = _step(table, sweep.deal, spot, seats, move, this_pass)
        in_the_talon = unchanged if after.talon == spot.talon else talon_detours(table, after)
        bound = layer[row, MADE] + cost + _fewest_left(table, sweep, after, in_the_talon)
        may_be_doomed = after.piles != spot.piles and sweep.wanted == ALL
        if bound > sweep.most or (may_be_doomed and is_doomed(sweep.doom, sweep.deal, after.piles)):
            continue
        if not sweep.wanted & ~after.home or (sweep.wanted == ALL and not (after.talon or after.piles & FACE_DOWN)):
            sweep.length, sweep.most, sweep.way = bound, bound - 1, layer[row, NODE] << PARENT | move
            continue
        rank = bound if sweep.proving else 16 * bound + _trouble(table, sweep, after) * count(sweep.wanted) // 52
        rank = 0 if _is_guide(table, sweep, after) else rank
        offers[sweep.offers] = rank << RANK | bound << OFFER_BOUND | row << MOVE_BITS | move
        sweep.offers += 1


@entry
def make_offers(table: Table, sweep: Sweep, layer: Rows, first: int, last: int, offers: Row) -> int:
    """List the moves from these rows. Returns the least bound among the rows that there was no room for."""
    dropped = LONGEST
    for row in range(first, last):
        if sweep.offers + MOST_MOVES_FROM_A_SPOT > len(offers):
            dropped = min(dropped, layer[row, BOUND])
        elif layer[row, BOUND] <= sweep.most:
            _offer(table, sweep, layer, row, offers)
    return dropped


@small_kernel
def _free_node(nodes: Rows, name: int, seats: int, made: int) -> int:
    """Where a spot belongs, or -1 if it has been reached as cheaply before."""
    node = (scatter(name) * len(nodes)) >> 32
    while nodes[node, NAME]:
        made_before = (nodes[node, WAY] >> MOVE_BITS) & LONGEST
        if nodes[node, NAME] == name and made_before + hops_behind(nodes[node, ITS_SEATS], seats) <= made:
            return -1
        node = node + 1 if node + 1 < len(nodes) else 0
    return node


@entry
def take_offers(table: Table, sweep: Sweep, layer: Rows, offers: Row, following: Rows, nodes: Rows) -> int:
    """Fill the following layer from the offers, in their order. Returns the least bound among those dropped."""
    dropped = LONGEST
    for index in range(len(offers)):
        offer = offers[index]
        bound, row, move = (
            (offer >> OFFER_BOUND) & LONGEST,
            (offer & ((1 << OFFER_BOUND) - 1)) >> MOVE_BITS,
            offer & MOVE,
        )
        if sweep.kept == len(following) or 5 * sweep.nodes >= 4 * len(nodes) or bound > sweep.most:
            dropped = min(dropped, bound)
            continue
        spot = load(layer, row)
        after, seats, cost = _step(table, sweep.deal, spot, layer[row, SEATS], move, in_reach_this_pass(table, spot))
        name, made, kept = _name(table, after), layer[row, MADE] + cost, sweep.kept
        node = _free_node(nodes, name, seats, made)
        if node >= 0:
            nodes[node, NAME], nodes[node, ITS_SEATS] = name, seats
            nodes[node, WAY] = layer[row, NODE] << PARENT | made << MOVE_BITS | move
            store(following, kept, after)
            following[kept, SEATS], following[kept, MADE] = seats, made
            following[kept, BOUND], following[kept, NODE] = bound, node
            sweep.kept, sweep.nodes = kept + 1, sweep.nodes + 1
    return dropped
