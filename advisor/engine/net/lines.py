"""The lines that turn up a card, each valued by the net, and the look past that card."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count, lowest
from advisor.board.deal import column_to_turn, is_open
from advisor.board.kernels import entry, kernel, large_kernel
from advisor.board.memory import Floats, Ints, Row, Rows
from advisor.board.pool import CAPACITY, Pool, add, empty
from advisor.board.spot import CARD, UP, Spot, Table, is_aligned, load, turn_up, unseen
from advisor.engine.net.layers import Activity, Layers, start_afresh, value
from advisor.engine.solver.depth_first import ENDGAME_STATES, PAUSED, WINNABLE, Search, solve_endgame
from advisor.engine.solver.steps import ALL_PRUNING, push_steps, settle, take_step, usual_form

MOST_LINES = 4096
PATIENCE = 20  # With no line found, search this many times the budget before taking the game for lost.


class Lines(Protocol):
    """Each line is a node of the pool and one more step from it."""

    activity: Activity  # First, so that its rows start on a cache line.
    size: int
    best: int
    node: Annotated[Ints, "i8", MOST_LINES]
    step: Annotated[Ints, "i8", MOST_LINES]
    chance: Annotated[Floats, "f8", MOST_LINES]
    pool: Pool
    search: Search
    if_turned: Annotated[Floats, "f8", 52]  # For each card, the chance that the last `look_past` found.


@large_kernel
def _expand(table: Table, lines: Lines, node: int) -> None:
    pool, steps = lines.pool, lines.search.steps
    spot = load(pool.spots, node)
    steps.size = 0
    push_steps(table, spot, steps)
    placed = lifted = 0
    for index in range(steps.size):
        step = steps.stack[index]
        if column_to_turn(table, spot, step) >= 0:
            anchor = 1 << (step & CARD)
            placed |= 0 if step & UP else anchor
            lifted |= anchor if step & UP else 0
            padded = anchor & (pool.lifted_earlier[node] if step & UP else pool.placed_earlier[node])
            if not padded and lines.size < MOST_LINES:
                lines.node[lines.size], lines.step[lines.size] = node, step
                lines.size += 1
    for index in range(steps.size):
        step = steps.stack[index]
        if column_to_turn(table, spot, step) < 0:
            child = add(pool, table, settle(table, take_step(table, spot, step)), node, step)
            if child > node:
                pool.placed_earlier[child] |= placed
                pool.lifted_earlier[child] |= lifted


@entry
def line_end(table: Table, lines: Lines, line: int) -> Spot:
    return settle(table, take_step(table, load(lines.pool.spots, lines.node[line]), lines.step[line]))


@kernel
def line_column(table: Table, lines: Lines, line: int) -> int:
    return table.column_of[lines.step[line] & CARD]


@large_kernel
def _rank_lines(net: Layers, table: Table, spot: Spot, lines: Lines, budget: int, limit: int) -> float:
    """Find and value the lines from a spot whose talon is known, and return the best chance.

    It looks at `budget` spots, or up to `limit` while it has found no line.
    """
    pool = lines.pool
    empty(pool, CAPACITY)
    add(pool, table, settle(table, spot), -1, 0)
    lines.size, lines.search.steps.pruning = 0, ALL_PRUNING
    node = 0
    while node < pool.size and node < (budget if lines.size else limit):
        _expand(table, lines, node)
        node += 1
    lines.best, best = -1, 0.0
    for line in range(lines.size):
        lines.chance[line] = value(net, lines.activity, table, line_end(table, lines, line))
        if lines.best < 0 or lines.chance[line] > best:
            lines.best, best = line, lines.chance[line]
    return best


@large_kernel
def best_reply(net: Layers, table: Table, spot: Spot, lines: Lines, seen: Row, budget: int) -> float:
    """The chance from a spot with no card waiting to turn: exact if it is open, else the net's best line."""
    if is_open(table, spot):
        verdict = solve_endgame(table, spot, lines.search, seen, ENDGAME_STATES)
        lines.best = -1
        return 0.5 if verdict == PAUSED else 1.0 if verdict == WINNABLE else 0.0
    return _rank_lines(net, table, spot, lines, budget, PATIENCE * budget)


@entry
def rank_lines(net: Layers, table: Table, spot: Spot, lines: Lines, budget: int, limit: int) -> float:
    start_afresh(lines.activity)
    return _rank_lines(net, table, spot, lines, budget, limit)


@entry
def value_ending(net: Layers, table: Table, end: Spot, lines: Lines) -> tuple[Spot, float]:
    """A line's end in the form that the net knows, and its value."""
    start_afresh(lines.activity)
    end = settle(table, end)
    return end, value(net, lines.activity, table, end)


@entry
def look_past(net: Layers, table: Table, end: Spot, column: int, lines: Lines, seen: Row, budget: int) -> float:
    """The mean chance of the best reply, over every card that could turn up in the column."""
    start_afresh(lines.activity)
    total, cards = 0.0, unseen(table, end)
    while cards:
        card = lowest(cards)
        lines.if_turned[card] = best_reply(net, table, turn_up(table, end, column, card), lines, seen, budget)
        total += lines.if_turned[card]
        cards &= cards - 1
    return total / count(unseen(table, end))


@entry
def starting_point(table: Table, spot: Spot, lines: Lines) -> Spot:
    """One spot for all that differ by moves that can be undone, so that advice cannot go in circles."""
    lines.search.steps.pruning = ALL_PRUNING
    up, anchors, home, piles, talon, waste, redeals = usual_form(table, spot, lines.search.steps)
    return Spot(up, anchors, home, piles, talon, 0 if is_aligned(table, spot) else waste, redeals)


@entry
def mean_over_stocks(
    net: Layers, table: Table, spot: Spot, column: int, shuffles: Rows, lines: Lines, seen: Row, budget: int, look: bool
) -> float:
    """The mean chance at a line's end, over ways to fill the talon's unknown slots from shuffles of the unseen.

    A card waits to turn in `column`, unless that is -1. With `look`, each stock's line is valued past its card.
    """
    start_afresh(lines.activity)
    unknown_slots, talon_cards, total = table.unknown_slots, table.talon_cards, 0.0
    for shuffle in range(len(shuffles)):
        table.unknown_slots, table.talon_cards = 0, talon_cards
        slots = unknown_slots
        for place in range(count(unknown_slots)):
            card = shuffles[shuffle, place]
            table.card_in[lowest(slots)], table.slot_of[card] = card, lowest(slots)
            table.talon_cards |= 1 << card
            slots &= slots - 1
        end, turning = settle(table, spot), column
        if column >= 0:
            chance = value(net, lines.activity, table, end)
        else:
            chance = best_reply(net, table, spot, lines, seen, budget)
            if lines.best >= 0:
                end, turning = line_end(table, lines, lines.best), line_column(table, lines, lines.best)
        total += look_past(net, table, end, turning, lines, seen, budget) if look and turning >= 0 else chance
    table.unknown_slots, table.talon_cards = unknown_slots, talon_cards
    return total / len(shuffles)
