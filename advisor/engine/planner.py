"""The planner: a breadth-first search for the line, up to the next new card, that the tips like best.

A player may ask again after every move, and must not be sent in circles. So moves are tried in card order,
a spot keeps the best score among its shortest paths, and the budget is checked only between layers. After
one move the rest of the plan is then still within the search, and since the tips make every circle of moves
a loss, none can be advised.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.engine.bits import count, highest, lowest
from advisor.engine.cardsets import ACES_AND_TWOS, provably_safe, safe_by_tip
from advisor.engine.compiler import entry, kernel, small_kernel
from advisor.engine.deal import column_to_turn
from advisor.engine.pool import CAPACITY, Pool, add, empty
from advisor.engine.records import Array, Floats, Ints
from advisor.engine.spot import BLIND_DRAW, NO_MOVE, UP, Spot, Table, in_reach, legal_moves, load, play
from advisor.engine.steps import worth_placing
from advisor.engine.tips import Outlook, Sheet, outlook, score_ending, score_move
from advisor.strategy import tips as weight

FOUND, DEAD, OUT_OF_ROOM = 0, 1, 2
OPENINGS = BLIND_DRAW + 1
NO_SCORE = -1e18
FEW_REDEALS = 5
REDEALS_FOR_A_LOOK = 4  # With fewer, a whole pass spent on looking costs more than it gains.
TIE_BREAK = 1e-6  # A move costs this much even when tip 1 is off.


class Planner(Protocol):
    budget: int
    weights: Annotated[Array, "f8", 2, weight.WEIGHT_COUNT]  # For a known stock, and an unknown one.
    forced: int  # The cards that had to go up first.
    examined: int
    took_a_risk: int  # Whether a forced card was safe only by the tips' test, which proves nothing.
    best: int  # The first move of the best line.
    # For each first move, the best line: its score, last node, and the move from there that turns a card.
    line_score: Annotated[Floats, "f8", OPENINGS]
    line_node: Annotated[Ints, "i8", OPENINGS]
    line_ending: Annotated[Ints, "i8", OPENINGS]
    # For each node of the pool.
    score: Annotated[Floats, "f8", CAPACITY]
    opening: Annotated[Ints, "i8", CAPACITY]
    reach: Annotated[Ints, "i8", CAPACITY]
    placed: Annotated[Ints, "i8", CAPACITY]
    lifted: Annotated[Ints, "i8", CAPACITY]
    sheet: Sheet
    pool: Pool


@small_kernel
def is_looking(table: Table, spot: Spot) -> bool:
    """Whether the player seems to be noting the stock on a first pass, and can afford to finish it.

    Seeing it all before touching it is worth more than any waste card. A player who keeps no notes knows
    only the top of the waste.
    """
    stock = spot.talon ^ spot.waste
    if stock == 0 or spot.talon & table.unknown_slots != stock or 0 <= spot.redeals < REDEALS_FOR_A_LOOK:
        return False
    return count(spot.waste) > table.draw or count(spot.talon) == 24


@small_kernel
def can_draw_blind(table: Table, spot: Spot) -> bool:
    return (spot.talon if spot.redeals else spot.talon ^ spot.waste) & table.unknown_slots != 0


@kernel
def _choose_weights(table: Table, spot: Spot, planner: Planner) -> None:
    blind = 1 if spot.talon & table.unknown_slots and not is_looking(table, spot) else 0
    for index in range(weight.WEIGHT_COUNT):
        planner.sheet.weights[index] = planner.weights[blind, index]
    if 0 <= spot.redeals <= FEW_REDEALS:
        # A waste card passed over may not come round again, just as when the stock is unknown.
        planner.sheet.weights[weight.PLACE_NOW] = planner.weights[1, weight.PLACE_NOW]
        planner.sheet.weights[weight.WASTE_UP_NOW] = planner.weights[1, weight.WASTE_UP_NOW]


@small_kernel
def _always_up(sheet: Sheet, home: int) -> int:
    """The column cards that tips 2 and 3 send up without a second thought."""
    low = ACES_AND_TWOS if sheet.weights[weight.LOW_FROM_COLUMN] > 0 else 0
    return low | (safe_by_tip(home) & ~ACES_AND_TWOS if sheet.weights[weight.SAFE_FROM_COLUMN] > 0 else 0)


@kernel
def _offer(planner: Planner, node: int, ending: int, score: float) -> None:
    opening = planner.opening[node] if node else BLIND_DRAW if ending == NO_MOVE else ending
    if score > planner.line_score[opening]:
        planner.line_score[opening], planner.line_node[opening], planner.line_ending[opening] = (
            score,
            node,
            ending,
        )
        if planner.best == NO_MOVE or score > planner.line_score[planner.best]:
            planner.best = opening


@kernel
def _list_moves(table: Table, planner: Planner, node: int, looking: bool, forcing: bool) -> int:
    """Note the node's moves, and return the cards that are forced up."""
    spot = load(planner.pool.spots, node)
    reach = planner.reach[node] = in_reach(table, spot)
    placed, lifted = legal_moves(table, spot, 0 if looking else reach)
    placed &= ~reach | worth_placing(table, spot, reach)
    always_up = _always_up(planner.sheet, spot.home) if forcing else 0
    forced = lifted & spot.up & always_up
    planner.took_a_risk |= (forced | (placed & spot.home & always_up)) & ~provably_safe(spot.home)
    planner.placed[node] = 0 if forced else placed & ~(spot.home & always_up)
    planner.lifted[node] = forced if forced else lifted
    return forced


@kernel
def _offer_turn_ups(table: Table, planner: Planner, node: int, start: Outlook) -> None:
    pool, sheet = planner.pool, planner.sheet
    spot = load(pool.spots, node)
    for destination in range(0, 2 * UP, UP):
        if destination:
            anchors = planner.lifted[node] & spot.anchors & ~pool.lifted_earlier[node]
        else:
            anchors = planner.placed[node] & spot.anchors & ~pool.placed_earlier[node]
        while anchors:
            move = lowest(anchors) | destination
            anchors &= anchors - 1
            if column_to_turn(table, spot, move) >= 0:
                sheet.score = planner.score[node] - TIE_BREAK
                score_move(sheet, table, spot, move, planner.reach[node])
                score_ending(sheet, start, outlook(table, play(table, spot, move)), True)
                _offer(planner, node, move, sheet.score)


@kernel
def _add_children(table: Table, planner: Planner, node: int, next_layer: int) -> None:
    pool, sheet = planner.pool, planner.sheet
    spot = load(pool.spots, node)
    for destination in range(0, 2 * UP, UP):
        cards = planner.lifted[node] if destination else planner.placed[node]
        while cards:
            move = lowest(cards) | destination
            cards &= cards - 1
            if column_to_turn(table, spot, move) >= 0:
                continue
            size = pool.size
            child = add(pool, table, play(table, spot, move), node, move)
            if child < next_layer:
                continue
            sheet.score = planner.score[node] - TIE_BREAK
            score_move(sheet, table, spot, move, planner.reach[node])
            if child == size or sheet.score > planner.score[child]:
                planner.score[child], pool.parent[child], pool.arrived_by[child] = sheet.score, node, move
                planner.opening[child] = planner.opening[node] if node else move
            pool.placed_earlier[child] |= planner.placed[node]
            pool.lifted_earlier[child] |= planner.lifted[node]


@kernel
def _search(table: Table, root: Spot, planner: Planner, forcing: bool) -> None:
    pool, sheet = planner.pool, planner.sheet
    empty(pool)
    add(pool, table, root, -1, NO_MOVE)
    planner.best, planner.score[0], planner.took_a_risk, sheet.explaining = NO_MOVE, 0.0, 0, 0
    for opening in range(OPENINGS):
        planner.line_score[opening] = NO_SCORE
    start, looking = outlook(table, root), is_looking(table, root)
    layer = 0
    while layer < pool.size:
        next_layer = planner.examined = pool.size
        for node in range(layer, next_layer):
            forced = _list_moves(table, planner, node, looking, forcing)
            _offer_turn_ups(table, planner, node, start)
            spot = load(pool.spots, node)
            if node == 0:
                planner.forced = forced
                may_end = not forced and can_draw_blind(table, spot)
            elif looking:
                may_end = pool.parent[node] == 0 and planner.forced != 0
            else:
                uncovered = spot.waste != root.waste and spot.waste != 0
                uncovered = uncovered and (table.unknown_slots >> highest(spot.waste)) & 1 != 0
                may_end = uncovered or can_draw_blind(table, spot)
            if may_end:
                sheet.score = planner.score[node]
                score_ending(sheet, start, outlook(table, spot), False)
                _offer(planner, node, NO_MOVE, sheet.score)
        if pool.overflowed or (planner.best != NO_MOVE and next_layer >= planner.budget):
            return
        for node in range(layer, next_layer):
            _add_children(table, planner, node, next_layer)
        layer = next_layer


@entry
def plan(table: Table, spot: Spot, planner: Planner, forcing: bool) -> int:
    """Find the best line for each first move. With `forcing`, safe column cards go up before all else."""
    _choose_weights(table, spot, planner)
    while True:
        _search(table, spot, planner, forcing)
        if planner.best != NO_MOVE:
            return FOUND
        if not planner.took_a_risk:
            return OUT_OF_ROOM if planner.pool.overflowed else DEAD
        forcing = False


@entry
def read_line(planner: Planner, opening: int, moves: Array) -> int:
    """Write the best line that starts with `opening` into `moves`, and return its length."""
    if opening == BLIND_DRAW:
        moves[0] = BLIND_DRAW
        return 1
    pool = planner.pool
    length, node = 0, planner.line_node[opening]
    while node:
        length, node = length + 1, pool.parent[node]
    node = planner.line_node[opening]
    for index in range(length - 1, -1, -1):
        moves[index], node = pool.arrived_by[node], pool.parent[node]
    moves[length] = planner.line_ending[opening]
    return length + (planner.line_ending[opening] != NO_MOVE)


@entry
def explain(table: Table, spot: Spot, planner: Planner, moves: Array) -> None:
    """Score any legal line of card moves, leaving the reasons on the planner's sheet."""
    _choose_weights(table, spot, planner)
    sheet = planner.sheet
    sheet.score, sheet.entries, sheet.explaining = 0.0, 0, 1
    start, turns_card = outlook(table, spot), False
    for index in range(len(moves)):
        score_move(sheet, table, spot, moves[index], in_reach(table, spot))
        turns_card = column_to_turn(table, spot, moves[index]) >= 0
        spot = play(table, spot, moves[index])
    score_ending(sheet, start, outlook(table, spot), turns_card)
