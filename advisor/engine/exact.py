"""Running the solver within limits, and reading off its win."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from advisor.engine import solver
from advisor.engine.cardsets import ALL
from advisor.engine.packing import pack, pack_deal
from advisor.engine.routes import Route
from advisor.engine.spot import UNLIMITED, Spot
from advisor.engine.steps import ALL_PRUNING
from advisor.engine.workspace import WORKSPACE
from advisor.game.position import Position

BATCH = 200_000  # States between looks at the clock: about a tenth of a second.
FIRST_TABLE = 1 << 12
BESIDES_THE_TABLE = 12 << 20  # Bytes set aside for the search's stacks and verdicts.


class Outcome(NamedTuple):
    verdict: int  # solver.PAUSED if a limit was reached.
    moves: list[int]
    states: int
    limit: str | None = None


def _winning_moves(spot: Spot) -> list[int]:
    search = WORKSPACE.search
    route = Route(WORKSPACE.table, search.deal, spot, turning=True)
    stack, next_step = search.steps.stack, search.next_step
    for depth in range(search.depth):
        route.take(int(stack[next_step[depth] - 1]))
    route.walk_to(ALL)
    route.drop_detours()
    return route.moves


def finish(spot: Spot) -> Outcome:
    """Solve an open spot of the workspace's table with a small, fixed effort."""
    verdict = solver.solve_endgame(WORKSPACE.table, spot, WORKSPACE.search, WORKSPACE.endgame_table)
    return Outcome(verdict, _winning_moves(spot) if verdict == solver.WINNABLE else [], int(WORKSPACE.search.states))


def _table_sizes(memory: int) -> list[int]:
    """Growing sizes, such that the last two fit in memory together while one is copied to the other."""
    sizes = [max(FIRST_TABLE, (memory - BESIDES_THE_TABLE) // 9)]
    while sizes[0] >= 8 * FIRST_TABLE:
        sizes.insert(0, sizes[0] // 8)
    return sizes


def solve(
    position: Position,
    seconds: float,
    memory: int,
    progress: Callable[[int], None] | None = None,
    most_states: int = 1 << 62,
    pruning: int = ALL_PRUNING,
    with_line: bool = True,
) -> Outcome:
    """Solve a fully known position. `memory` is in bytes; `progress` is told the states searched."""
    table, search = WORKSPACE.table, WORKSPACE.search
    spot = pack(position, table)
    if spot.redeals >= len(position.talon):
        spot = spot._replace(redeals=UNLIMITED)  # No talon card needs more than one redeal.
    pack_deal(position, search.deal)
    solver.begin(table, spot, search, pruning)
    sizes = _table_sizes(memory)
    seen = np.zeros(sizes.pop(0), np.int64)
    verdict, states = solver.advance(table, search, seen, 0), 0
    deadline = time.monotonic() + seconds  # Started only now, so that compiling does not count.
    while verdict == solver.PAUSED:
        room = len(seen) * 3 // 4 if not sizes else len(seen) // 2
        if states >= room and sizes:
            seen, smaller = np.zeros(sizes.pop(0), np.int64), seen
            solver.move_table(smaller, seen)
            del smaller
            continue
        if states >= room or states >= most_states or time.monotonic() > deadline:
            return Outcome(verdict, [], states, "memory" if states >= room else "time")
        verdict = solver.advance(table, search, seen, min(room, most_states, states + BATCH))
        states = int(search.states)
        if progress:
            progress(states)
    return Outcome(verdict, _winning_moves(spot) if verdict == solver.WINNABLE and with_line else [], states)
