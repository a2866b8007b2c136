"""The search for lines: the moves up to the next new card, each valued by the net.

Where redeals are limited, a draw cannot be undone. So a line also ends at each draw that puts a playable card on
top, and only the most promising of those are followed further.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count
from advisor.board.cardsets import ALL, has
from advisor.board.deal import column_to_turn
from advisor.board.kernels import entry, kernel, large_kernel, small_kernel
from advisor.board.memory import Floats, Grid, Ints
from advisor.board.pool import CAPACITY, Pool, add, empty
from advisor.board.spot import (
    CARD,
    NO_MOVE,
    SPOT_FIELDS,
    UNLIMITED,
    UP,
    Spot,
    Table,
    in_reach,
    is_aligned,
    key,
    legal_moves,
    load,
    play,
    store,
    waste_top,
)
from advisor.board.stock import DRAWS_KNOWN, STOPS, UNCOVERS, draw_on, draw_once, top_is_unknown
from advisor.engine.net.layers import Activity, Layers, start_afresh, value
from advisor.engine.solver.depth_first import Search
from advisor.engine.solver.steps import (
    ALL_PRUNING,
    MOVE,
    MOVE_BITS,
    cashed,
    fullest_home,
    push_steps,
    settle,
    take_step,
    usual_form,
    with_home,
)

MOST_LINES = 4096
EVERY_DRAW = -1  # In place of how many known draws to follow: go through all of them, which makes far more lines.
FOLLOWED = -1.0  # In place of the worth of a line that has given way to those that go on from it.
FOLLOWING_MARGIN = 0.15  # A draw is followed if it is within this share of what the best whole line has to gain.
# Marks in a node's `lifted_earlier`: its last move can wait until after a draw; a safe card has to go up next.
CAN_WAIT, IS_FORCED = 1 << 52, 1 << 53


class Lines(Protocol):
    """Each line is a node of the pool, perhaps one more step from it, and an ending."""

    activity: Activity  # First, so that its rows start on a cache line.
    for_score: int
    is_thorough: int  # Whether this search follows every draw, and leaves out no line on a guess.
    size: int
    best: int  # -1 if the last reply was the solver's.
    is_complete: int  # Whether the search met every line.
    best_chance: float  # The best of any line for each goal.
    best_share: float
    stop_node: int  # Where stopping leaves the most cards home.
    stop_home: int
    most_home: int
    node: Annotated[Ints, "i8", MOST_LINES]
    step: Annotated[Ints, "i8", MOST_LINES]
    ending: Annotated[Ints, "i8", MOST_LINES]
    ends: Annotated[Grid, "i8", MOST_LINES, SPOT_FIELDS]
    chance: Annotated[Floats, "f8", MOST_LINES]
    share: Annotated[Floats, "f8", MOST_LINES]
    worth: Annotated[Floats, "f8", MOST_LINES]  # One of those two, by the goal.
    # For each node: the anchors that it can place or lift off a face-down card, and the talon cards with a move.
    placed: Annotated[Ints, "i8", CAPACITY]
    lifted: Annotated[Ints, "i8", CAPACITY]
    playable: Annotated[Ints, "i8", CAPACITY]
    pool: Pool
    search: Search
    if_shown: Annotated[Floats, "f8", 52]  # For each way, the worth that the last `look_past` found.


@small_kernel
def _is_draw_by_draw(spot: Spot, lines: Lines) -> bool:
    return spot.redeals != UNLIMITED and not lines.is_thorough


@kernel
def _note(lines: Lines, node: int, step: int, end: Spot, ending: int) -> None:
    line = lines.size
    if line >= MOST_LINES - (ending != STOPS):
        lines.is_complete = 0
        return
    lines.node[line], lines.step[line], lines.ending[line] = node, step, ending
    store(lines.ends, line, end)
    lines.size += 1


@small_kernel
def _add_child(table: Table, lines: Lines, node: int, step: int, spot: Spot, marks: int) -> None:
    pool = lines.pool
    child = add(pool, table, spot, node, step)
    if child > node:
        pool.placed_earlier[child] |= lines.placed[node]
        pool.lifted_earlier[child] |= lines.lifted[node] | marks


@kernel
def _is_legal(table: Table, spot: Spot, move: int) -> bool:
    placed, lifted = legal_moves(table, spot, in_reach(table, spot))
    return has(lifted if move & UP else placed, move & CARD) != 0


@large_kernel
def _could_turn_first(table: Table, pool: Pool, node: int, step: int) -> bool:
    """Whether the step that led to a node could as well follow this one, which turns a card.

    It nearly always can, if the card could turn before it. But a card that goes up covers those under it on its
    foundation, and the earlier step may have needed one of them back.
    """
    earlier = pool.arrived_by[node]
    before = with_home(load(pool.spots, pool.parent[node]), earlier >> MOVE_BITS)
    if not _is_legal(table, before, step & MOVE):
        return False
    turned = play(table, before, step & MOVE)
    if not _is_legal(table, turned, earlier & MOVE):
        return False
    end = settle(table, take_step(table, load(pool.spots, node), step))
    return key(table, settle(table, play(table, turned, earlier & MOVE))) == key(table, end)


@large_kernel
def _expand(table: Table, lines: Lines, node: int) -> None:
    pool, steps = lines.pool, lines.search.steps
    spot = load(pool.spots, node)
    steps.size = lines.placed[node] = lines.lifted[node] = lines.playable[node] = 0
    push_steps(table, spot, steps)
    home = fullest_home(table, spot, steps)
    if count(cashed(table, spot, home)) > lines.most_home:
        lines.most_home, lines.stop_node, lines.stop_home = count(cashed(table, spot, home)), node, home
    for index in range(steps.size):
        step = steps.stack[index]
        column = column_to_turn(table, spot, step)
        if column >= 0:
            anchor = 1 << (step & CARD)
            lines.placed[node] |= 0 if step & UP else anchor
            lines.lifted[node] |= anchor if step & UP else 0
            is_new = not anchor & (pool.lifted_earlier[node] if step & UP else pool.placed_earlier[node])
            if is_new or (lines.is_thorough and not _could_turn_first(table, pool, node, step)):
                _note(lines, node, step, settle(table, take_step(table, spot, step)), column)
    at_hand = waste_top(table, spot) if _is_draw_by_draw(spot, lines) else ALL
    waits = pool.lifted_earlier[node] & CAN_WAIT if steps.forced else CAN_WAIT
    pool.lifted_earlier[node] |= IS_FORCED if steps.forced else 0
    for index in range(steps.size):
        step = steps.stack[index]
        drawn = (1 << (step & CARD)) & ~(spot.up | spot.home)
        lines.playable[node] |= drawn
        if column_to_turn(table, spot, step) < 0 and not drawn & ~at_hand:
            after = settle(table, take_step(table, spot, step))
            if drawn and top_is_unknown(table, after):
                _note(lines, node, step, after, UNCOVERS)
            else:
                _add_child(table, lines, node, step, after, 0 if drawn else waits)


@large_kernel
def _note_draws(table: Table, lines: Lines, first: int, last: int) -> None:
    """End a line with a draw at each of these nodes, unless its last move could as well come after the draw."""
    pool = lines.pool
    for node in range(first, last):
        spot = load(pool.spots, node)
        if not pool.lifted_earlier[node] & (CAN_WAIT | IS_FORCED):
            wanted = 0
            for other in range(node, last if _is_draw_by_draw(spot, lines) else 0):
                if load(pool.spots, other).talon == spot.talon:  # A move that waits may give a stock card its place.
                    wanted |= lines.playable[other] & ~waste_top(table, spot)
            end, ending = draw_on(table, spot, wanted)
            if ending != STOPS:
                _note(lines, node, NO_MOVE, end, ending)


@kernel
def _search_from(net: Layers, table: Table, lines: Lines, first: int, budget: int, limit: int) -> None:
    """Find and value the lines from the newest node. It looks at `budget` spots, or `limit` while it has found none."""
    pool, node, known = lines.pool, first, lines.size
    spot = load(pool.spots, first)
    if _is_draw_by_draw(spot, lines):
        budget = limit = budget // 4  # Nearly every spot then ends a line, and so costs more.
    while node < pool.size and node - first < (budget if lines.size > known else limit):
        _expand(table, lines, node)
        node += 1
    if node < pool.size or pool.overflowed:
        lines.is_complete = 0
    if _is_draw_by_draw(spot, lines) or spot.talon & table.unknown_slots:
        _note_draws(table, lines, first, node)
    for line in range(known, lines.size):
        value(net, lines.activity, table, load(lines.ends, line), lines.ending[line])
        lines.chance[line], lines.share[line] = lines.activity.chance, lines.activity.share
        lines.worth[line] = lines.share[line] if lines.for_score else lines.chance[line]


@kernel
def _draw_to_follow(lines: Lines, least: float) -> int:
    """The best line that ends with a known draw, if it is near enough to the best that does not. Otherwise -1."""
    best, whole = -1, least
    for line in range(lines.size):
        if lines.ending[line] != DRAWS_KNOWN:
            whole = max(whole, lines.worth[line])
        elif lines.worth[line] > (lines.worth[best] if best >= 0 else FOLLOWED):
            best = line
    margin = FOLLOWING_MARGIN * min(whole - least, 1 - whole)
    return best if best >= 0 and lines.worth[best] >= whole - margin else -1


@large_kernel
def find_lines(net: Layers, table: Table, spot: Spot, lines: Lines, budget: int, limit: int, draws: int) -> float:
    """Find and value the lines from a spot, following up to `draws` known draws, and return the best one's worth.

    The last line is always the one that stops with the most cards home.
    """
    pool = lines.pool
    empty(pool, CAPACITY)
    add(pool, table, settle(table, spot), -1, NO_MOVE)
    lines.size, lines.is_complete, lines.most_home, lines.search.steps.pruning = 0, 1, -1, ALL_PRUNING
    lines.is_thorough = draws == EVERY_DRAW
    _search_from(net, table, lines, 0, budget, limit)
    for _ in range(draws):
        line = _draw_to_follow(lines, lines.most_home / 52 if lines.for_score else 0.0)
        if line < 0 or lines.size >= MOST_LINES // 2:
            break
        lines.worth[line] = lines.chance[line] = lines.share[line] = FOLLOWED
        first = pool.size
        _add_child(table, lines, lines.node[line], NO_MOVE, draw_once(table, load(lines.ends, line)), 0)
        if pool.size > first:
            _search_from(net, table, lines, first, budget, limit)
    last = lines.size
    _note(lines, lines.stop_node, NO_MOVE, with_home(load(pool.spots, lines.stop_node), lines.stop_home), STOPS)
    lines.chance[last], lines.share[last] = lines.most_home // 52, lines.most_home / 52
    lines.worth[last] = lines.share[last] if lines.for_score else lines.chance[last]
    lines.best, lines.best_chance, lines.best_share = last, lines.chance[last], lines.share[last]
    for line in range(last):
        lines.best = line if lines.worth[line] > lines.worth[lines.best] else lines.best
        lines.best_chance = max(lines.best_chance, lines.chance[line])
        lines.best_share = max(lines.best_share, lines.share[line])
    return lines.worth[lines.best]


@entry
def rank_lines(net: Layers, table: Table, spot: Spot, lines: Lines, budget: int, limit: int, draws: int) -> float:
    start_afresh(lines.activity)
    return find_lines(net, table, spot, lines, budget, limit, draws)


@entry
def value_ending(net: Layers, table: Table, end: Spot, ending: int, lines: Lines) -> tuple[Spot, float, float]:
    """A line's end in the form that the net knows, its chance of winning, and its share of cards home."""
    start_afresh(lines.activity)
    end = settle(table, end)
    value(net, lines.activity, table, end, ending)
    return end, lines.activity.chance, lines.activity.share


@entry
def starting_point(table: Table, spot: Spot, lines: Lines) -> Spot:
    """One spot for all that differ by moves that can be undone, so that advice cannot go in circles."""
    lines.search.steps.pruning = ALL_PRUNING
    up, anchors, home, piles, talon, waste, redeals = usual_form(table, spot, lines.search.steps)
    return Spot(up, anchors, home, piles, talon, 0 if is_aligned(table, spot) else waste, redeals)
