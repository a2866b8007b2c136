"""The planner: a breadth-first search for the line, up to the next new card, that the tips like best.

A player may ask again after every move, and must not be sent in circles. So moves are tried in card order,
a spot keeps the best score among its shortest paths, and the budget is checked only between layers. After
one move the rest of the plan is then still within the search, and since the tips make every circle of moves
a loss, none can be advised. Each click costs a little too, so a draw only makes the line that it serves look better.

With few redeals a draw cannot be undone, so lines end there, and only the card on top of the waste is on offer.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count, highest, lowest
from advisor.board.cardsets import ACES_AND_TWOS, provably_safe, ready, safe_by_tip
from advisor.board.deal import column_to_turn
from advisor.board.kernels import entry, kernel, large_kernel, small_kernel
from advisor.board.memory import Floats, Grid, Ints, Row
from advisor.board.pool import CAPACITY, Pool, add, empty
from advisor.board.spot import (
    BLIND_DRAW,
    DRAW_TO,
    NO_MOVE,
    UP,
    Spot,
    Table,
    covering,
    in_reach,
    legal_moves,
    liftable,
    load,
    play,
    shows_new_card,
    waste_top,
    with_a_place,
)
from advisor.board.stock import DRAWS_KNOWN, DRAWS_NEW, draw_on, draw_once
from advisor.engine.planner.shortcuts import Orders, reorder
from advisor.engine.solver.steps import worth_placing
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.effort import effort_in
from advisor.tips.scoring import outlook, score_ending, score_move
from advisor.tips.sheet import Sheet
from advisor.tips.tip import FEW_REDEALS
from advisor.tips.tip2_aces_and_twos_go_up import LOW_FROM_COLUMN
from advisor.tips.tip3_safe_foundation_plays import SAFE_FROM_COLUMN

FOUND, DEAD, OUT_OF_ROOM = 0, 1, 2
WEIGHT_COUNT = len(WEIGHTS)
MOST_LINKS = 16 * CAPACITY
END = NOT_KNOWN = -1
OPENINGS = BLIND_DRAW + 1
NO_SCORE = -1e18


class Notepad(Protocol):
    budget: int
    room: int  # The most spots that a search may meet.
    patience: int  # It also gives up after the layer in which it has met this many, if it has found no line.
    met: int  # How many the last plan did meet, in all its searches.
    weights: Annotated[Grid, "f8", 3, WEIGHT_COUNT]  # For a known stock, an unknown one, and few redeals.
    move_cost: float  # The `Effort` of the last plan.
    click_cost: float
    whole_lines: int  # Whether to plan through the draws even with few redeals, for lines that the solver will check.
    draw_by_draw: int
    drawing: int  # The move that draws on, or NO_MOVE if that can bring nothing.
    forced: int  # The cards that had to go up first.
    covering: int  # The cards that lie on face-down ones.
    examined: int
    took_a_risk: int  # Whether a forced card was safe only by the tips' test, which proves nothing.
    # The first moves whose lines have not been read yet.
    unread: int
    openings: Annotated[Ints, "i8", OPENINGS]
    is_costed: Annotated[Ints, "i8", OPENINGS]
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
    is_forced: Annotated[Ints, "i8", CAPACITY]
    leads_to_an_end: Annotated[Ints, "i8", CAPACITY]
    # Each move met, from a node to a node of the next layer, or to the END of a line.
    links: int
    endings: int
    link: Annotated[Grid, "i4", MOST_LINKS, 3]
    orders: Orders
    sheet: Sheet
    pool: Pool


@small_kernel
def _counts_passes(spot: Spot) -> bool:
    return 0 <= spot.redeals <= FEW_REDEALS


@small_kernel
def is_looking(table: Table, spot: Spot) -> bool:
    """Whether the player seems to be noting the stock on a first pass, and can afford to finish it.

    Seeing it all before touching it is worth more than any waste card. A player who keeps no notes knows
    only the top of the waste. One whose app has no fan knows the top card of each draw.
    """
    stock, covered = spot.talon ^ spot.waste, spot.waste & table.unknown_slots
    if stock == 0 or stock & ~table.unknown_slots or _counts_passes(spot):
        return False
    if covered and (count(spot.waste) % table.draw or shows_new_card(table, spot.waste)):
        return False
    return count(spot.waste) > table.draw or count(spot.talon) == 24


@small_kernel
def can_draw_blind(table: Table, spot: Spot) -> bool:
    return shows_new_card(table, spot.talon ^ spot.waste) or (spot.redeals != 0 and shows_new_card(table, spot.talon))


@kernel
def _choose_weights(table: Table, spot: Spot, pad: Notepad) -> None:
    blind = 1 if spot.talon & table.unknown_slots and not is_looking(table, spot) else 0
    for index in range(WEIGHT_COUNT):
        pad.sheet.weights[index] = pad.weights[2 if _counts_passes(spot) else blind, index]


@small_kernel
def _always_up(sheet: Sheet, home: int) -> int:
    """The column cards that tips 2 and 3 send up without a second thought."""
    low = ACES_AND_TWOS if sheet.weights[LOW_FROM_COLUMN] > 0 else 0
    return low | (safe_by_tip(home) & ~ACES_AND_TWOS if sheet.weights[SAFE_FROM_COLUMN] > 0 else 0)


@kernel
def _offer(pad: Notepad, node: int, ending: int, score: float) -> None:
    opening = pad.opening[node] if node else BLIND_DRAW if ending == NO_MOVE else ending
    if pad.line_score[opening] == NO_SCORE:
        pad.openings[pad.unread], pad.is_costed[opening] = opening, 0
        pad.unread += 1
    if score > pad.line_score[opening]:
        pad.line_score[opening], pad.line_node[opening], pad.line_ending[opening] = score, node, ending


@small_kernel
def _list_column_moves(table: Table, pad: Notepad, node: int, forcing: bool) -> int:
    """Note the node's moves but for the talon's, which most nodes never need. Returns the cards that are forced up."""
    spot = load(pad.pool.spots, node)
    always_up = _always_up(pad.sheet, spot.home) if forcing else 0
    # With draw 1 there are no threes to shift, so a low card on the waste is as safe as one in a column.
    at_hand = (
        waste_top(table, spot) & always_up & ACES_AND_TWOS & ready(spot.home) if table.draw == 1 and not node else 0
    )
    placed, lifted = legal_moves(table, spot, at_hand)
    placed &= ~at_hand
    forced = lifted & always_up
    pad.took_a_risk |= (forced | (placed & spot.home & always_up)) & ~provably_safe(spot.home)
    pad.placed[node] = 0 if forced else placed & ~(spot.home & always_up)
    pad.lifted[node], pad.is_forced[node], pad.reach[node] = forced if forced else lifted, forced != 0, NOT_KNOWN
    return forced


@small_kernel
def _reach_at(table: Table, pad: Notepad, node: int) -> int:
    if pad.reach[node] == NOT_KNOWN:
        spot, parent = load(pad.pool.spots, node), pad.pool.parent[node]
        is_same = node > 0 and load(pad.pool.spots, parent).talon == spot.talon
        pad.reach[node] = pad.reach[parent] if is_same else in_reach(table, spot)
    return pad.reach[node]


@small_kernel
def _list_talon_moves(table: Table, pad: Notepad, node: int, looking: bool) -> None:
    spot, reach = load(pad.pool.spots, node), _reach_at(table, pad, node)
    if not (looking or pad.is_forced[node]):
        on_offer = waste_top(table, spot) if pad.draw_by_draw else reach
        pad.placed[node] |= on_offer & with_a_place(spot) & worth_placing(table, spot, reach)
        pad.lifted[node] |= on_offer & ready(spot.home)


@small_kernel
def _link(pad: Notepad, node: int, move: int, target: int) -> None:
    if pad.links == MOST_LINKS:
        pad.pool.overflowed = 1
        return
    pad.link[pad.links, 0], pad.link[pad.links, 1], pad.link[pad.links, 2] = node, move, target
    pad.links += 1
    pad.endings += target == END


@kernel
def _link_turn_ups(table: Table, pad: Notepad, node: int) -> None:
    pool = pad.pool
    spot = load(pool.spots, node)
    for destination in range(0, 2 * UP, UP):
        if destination:
            anchors = pad.lifted[node] & spot.anchors & ~pool.lifted_earlier[node]
        else:
            anchors = pad.placed[node] & spot.anchors & ~pool.placed_earlier[node]
        while anchors:
            move = lowest(anchors) | destination
            anchors &= anchors - 1
            if column_to_turn(table, spot, move) >= 0:
                _link(pad, node, move, END)


@kernel
def _add_children(table: Table, pad: Notepad, node: int, next_layer: int, budget: int) -> None:
    """Past the budget their layer is the last, and a child matters only if a card can move off its pile there."""
    pool = pad.pool
    spot = load(pool.spots, node)
    for destination in range(0, 2 * UP, UP):
        cards = pad.lifted[node] if destination else pad.placed[node]
        while cards:
            move = lowest(cards) | destination
            cards &= cards - 1
            if column_to_turn(table, spot, move) >= 0:
                continue
            after = play(table, spot, move)
            if pool.size >= budget and pad.endings and not pad.covering & (with_a_place(after) | liftable(after)):
                continue
            child = add(pool, table, after, node, move)
            if child >= next_layer:
                _link(pad, node, move, child)
                pool.placed_earlier[child] |= pad.placed[node]
                pool.lifted_earlier[child] |= pad.lifted[node]


@large_kernel
def _search(table: Table, root: Spot, pad: Notepad, forcing: bool, budget: int) -> None:
    """Find the lines, as links."""
    pool = pad.pool
    empty(pool, pad.room)
    add(pool, table, root, -1, NO_MOVE)
    pad.took_a_risk = pad.links = pad.endings = 0
    layer, looking, pad.covering = 0, is_looking(table, root), covering(table, root)
    ends_by_turning = not (pad.draw_by_draw or root.talon & table.unknown_slots)
    while layer < pool.size:
        next_layer = pad.examined = pool.size
        for node in range(layer, next_layer):
            forced = _list_column_moves(table, pad, node, forcing)
            pad.leads_to_an_end[node], pad.score[node] = 0, NO_SCORE
            _link_turn_ups(table, pad, node)
            spot = load(pool.spots, node)
            if node == 0:
                pad.forced = forced
                may_end = not forced and (pad.drawing != NO_MOVE if pad.draw_by_draw else can_draw_blind(table, spot))
            elif pad.draw_by_draw:
                may_end = pad.drawing != NO_MOVE or spot.talon != root.talon
            elif looking:
                may_end = pool.parent[node] == 0 and pad.forced != 0
            else:
                uncovered = spot.waste != root.waste and spot.waste != 0
                uncovered = uncovered and (table.unknown_slots >> highest(spot.waste)) & 1 != 0
                may_end = uncovered or can_draw_blind(table, spot)
            if may_end:
                _link(pad, node, NO_MOVE, END)
        pool.overflowed |= not pad.endings and next_layer > pad.patience
        if pool.overflowed or (pad.endings and next_layer >= budget):
            return
        for node in range(layer, next_layer):
            _list_talon_moves(table, pad, node, looking)
            _add_children(table, pad, node, next_layer, budget if ends_by_turning else CAPACITY)
        layer = next_layer


@large_kernel
def _score_lines(table: Table, pad: Notepad) -> None:
    """Keep the best line for each first move. Most links lead to no line, and are never shown to the tips."""
    pool, sheet = pad.pool, pad.sheet
    for link in range(pad.links - 1, -1, -1):
        if pad.link[link, 2] == END or pad.leads_to_an_end[pad.link[link, 2]]:
            pad.leads_to_an_end[pad.link[link, 0]] = 1
    pad.unread, pad.score[0], sheet.explaining = 0, 0.0, 0
    for opening in range(OPENINGS):
        pad.line_score[opening] = NO_SCORE
    start = outlook(table, load(pool.spots, 0))
    for link in range(pad.links):
        node, move, child = pad.link[link, 0], pad.link[link, 1], pad.link[link, 2]
        if child != END and not pad.leads_to_an_end[child]:
            continue
        spot, sheet.score = load(pool.spots, node), pad.score[node]
        if move != NO_MOVE:
            sheet.score -= pad.move_cost
            score_move(sheet, table, spot, move, _reach_at(table, pad, node))
        if child == END:
            end = spot if move == NO_MOVE else play(table, spot, move)
            score_ending(sheet, start, outlook(table, end), move != NO_MOVE)
            _offer(pad, node, move, sheet.score)
        elif sheet.score > pad.score[child]:
            pad.score[child], pool.parent[child], pool.arrived_by[child] = sheet.score, node, move
            pad.opening[child] = pad.opening[node] if node else move


@large_kernel
def _find(table: Table, spot: Spot, pad: Notepad, forcing: bool, budget: int) -> int:
    while True:
        _search(table, spot, pad, forcing, budget)
        pad.met += pad.pool.size
        if pad.endings:
            return FOUND
        if not pad.took_a_risk or (pad.pool.overflowed and not spot.talon & table.unknown_slots):  # The solver is next.
            return OUT_OF_ROOM if pad.pool.overflowed else DEAD
        forcing = False


@kernel
def _next_draw_worth_making(table: Table, root: Spot, pad: Notepad) -> int:
    """Up to an unknown card, or one that has a move in a spot of the last search that took no waste card."""
    wanted = 0
    for node in range(pad.pool.size):
        spot = load(pad.pool.spots, node)
        wanted |= with_a_place(spot) | ready(spot.home) if spot.talon == root.talon else 0
    before, ending = draw_on(table, root, wanted & ~waste_top(table, root))
    if ending == DRAWS_KNOWN:
        return DRAW_TO | lowest(waste_top(table, draw_once(table, before)))
    return BLIND_DRAW if ending == DRAWS_NEW else NO_MOVE


@entry
def plan(table: Table, spot: Spot, pad: Notepad, forcing: bool) -> int:
    """Find the best line for each first move. With `forcing`, safe column cards go up before all else."""
    _choose_weights(table, spot, pad)
    pad.move_cost, pad.click_cost = effort_in(pad.sheet, table, spot, _counts_passes(spot))
    pad.met, pad.draw_by_draw, pad.drawing, found = 0, 0, BLIND_DRAW, DEAD
    if _counts_passes(spot) and not pad.whole_lines:
        if _find(table, spot, pad, forcing, 1) == DEAD:
            return DEAD
        pad.draw_by_draw = 1
        found = _find(table, spot, pad, forcing, pad.budget)
        pad.drawing = _next_draw_worth_making(table, spot, pad)
        if pad.drawing == NO_MOVE:
            found = _find(table, spot, pad, forcing, pad.budget)
    if found != FOUND:
        pad.draw_by_draw, pad.drawing = 0, BLIND_DRAW
        found = _find(table, spot, pad, forcing, pad.budget)
    if found == FOUND:
        _score_lines(table, pad)
    return found


@kernel
def read_line(pad: Notepad, last: int, ending: int, moves: Row) -> int:
    """Write the moves to the `last` node, and any `ending` move from there, and return how many they are."""
    pool = pad.pool
    length, node = 0, last
    while node:
        length, node = length + 1, pool.parent[node]
    node = last
    for index in range(length - 1, -1, -1):
        moves[index], node = pool.arrived_by[node], pool.parent[node]
    moves[length] = ending
    return length + (ending != NO_MOVE)


@large_kernel
def score_line(table: Table, root: Spot, spot: Spot, sheet: Sheet, moves: Row, length: int) -> None:
    sheet.score, sheet.entries = 0.0, 0
    start, turns_card = outlook(table, root), False
    for index in range(length):
        sheet.move = index
        score_move(sheet, table, spot, moves[index], in_reach(table, spot))
        turns_card = column_to_turn(table, spot, moves[index]) >= 0
        spot = play(table, spot, moves[index])
    sheet.move = length
    score_ending(sheet, start, outlook(table, spot), turns_card)


@entry
def next_line(table: Table, pad: Notepad, moves: Row) -> int:
    """Write the best unread line of the last plan into `moves`, and return its length: 0 if none is left.

    Lines are compared in their quickest order, less the cost of their clicks. That is worked out only for a line
    that would lead without it.
    """
    root, written, length = load(pad.pool.spots, 0), NO_MOVE, 0
    while pad.unread:
        leader = 0
        for other in range(1, pad.unread):
            if pad.line_score[pad.openings[other]] > pad.line_score[pad.openings[leader]]:
                leader = other
        opening = pad.openings[leader]
        if opening == written:
            pad.unread -= 1
            pad.openings[leader] = pad.openings[pad.unread]
            return length
        written, length = opening, 1
        if opening == BLIND_DRAW:
            moves[0] = pad.drawing
            continue
        length = read_line(pad, pad.line_node[opening], pad.line_ending[opening], moves)
        clicks = reorder(table, root, pad.orders, moves, length)
        if clicks and not pad.is_costed[opening]:
            score_line(table, root, root, pad.sheet, moves, length)
            pad.line_score[opening] = pad.sheet.score - pad.move_cost * length - pad.click_cost * clicks
            pad.is_costed[opening] = 1
    return 0


@entry
def explain(table: Table, root: Spot, drawn: Spot, pad: Notepad, moves: Row) -> None:
    """Score draws from `root` to `drawn`, then any legal card moves, leaving the reasons on the sheet."""
    _choose_weights(table, root, pad)
    pad.sheet.explaining = 1
    score_line(table, root, drawn, pad.sheet, moves, len(moves))
