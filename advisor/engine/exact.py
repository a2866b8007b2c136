"""Running the solver within limits, and reading off its win."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from advisor.engine import solver
from advisor.engine.cardsets import ALL
from advisor.engine.packing import pack, pack_deal
from advisor.engine.records import Array
from advisor.engine.routes import Route
from advisor.engine.spot import UNLIMITED, Spot
from advisor.engine.steps import ALL_PRUNING, EASIER_RULES
from advisor.engine.workspace import WORKSPACE
from advisor.game.position import Position, Rules

BATCH = 200_000  # States between looks at the clock: about a tenth of a second.
QUICK_TRY, EASIER_TRY, ENDLESS = 20_000, 4_000_000, 1 << 62  # States.
EASIEST = Rules(draw=1)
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


class _Effort:
    """The limits of one call to `solve`, and the states that its finished searches have used."""

    def __init__(self, seconds: float, memory: int, most_states: int, progress: Callable[[int], None] | None) -> None:
        self.seconds, self.memory, self.most_states, self.progress = seconds, memory, most_states, progress
        self.deadline: float | None = None
        self.spent = 0

    def search(self, position: Position, pruning: int, most_states: int) -> tuple[int, str | None]:
        """The verdict, and the limit that was reached if there is none."""
        table, search = WORKSPACE.table, WORKSPACE.search
        pack_deal(position, search.deal)
        solver.begin(table, _pack(position), search, pruning)
        sizes = _table_sizes(self.memory)
        seen = np.zeros(sizes.pop(0), np.int64)
        verdict, states, limit = solver.advance(table, search, seen, 0), 0, None
        self.deadline = self.deadline or time.monotonic() + self.seconds  # From now: compiling does not count.
        most_states = min(most_states, self.most_states - self.spent)
        while verdict == solver.PAUSED and not limit:
            room = len(seen) // 2 if sizes else len(seen) * 3 // 4
            if states >= room and sizes:
                seen = _moved(seen, sizes.pop(0))
            elif states >= room or states >= most_states or time.monotonic() > self.deadline:
                limit = "memory" if states >= room else "time"
            else:
                verdict = solver.advance(table, search, seen, min(room, most_states, states + BATCH))
                states = int(search.states)
                if self.progress:
                    self.progress(self.spent + states)
        self.spent += states
        return verdict, limit


def _moved(seen: Array, size: int) -> Array:
    larger = np.zeros(size, np.int64)
    solver.move_table(seen, larger)
    return larger


def _pack(position: Position) -> Spot:
    spot = pack(position, WORKSPACE.table)
    # No talon card needs more than one redeal.
    return spot._replace(redeals=UNLIMITED) if spot.redeals >= len(position.talon) else spot


def solve(
    position: Position,
    seconds: float,
    memory: int,
    progress: Callable[[int], None] | None = None,
    most_states: int = ENDLESS,
    pruning: int = ALL_PRUNING,
    with_line: bool = True,
    quick_try: int = QUICK_TRY,
) -> Outcome:
    """Solve a fully known position. `memory` is in bytes; `progress` is told the states searched."""
    start, effort = _pack(position), _Effort(seconds, memory, most_states, progress)
    verdict, limit = solver.PAUSED, None
    if pruning & EASIER_RULES and position.rules != EASIEST:
        verdict, limit = effort.search(position, pruning, quick_try)
        # Any win under other rules is also one with draw 1, free redeals and take-back, where every talon card
        # can be had at any time. That game has far fewer states, and most hard losses are lost in it too.
        if limit and effort.search(replace(position, rules=EASIEST), pruning, EASIER_TRY)[0] == solver.UNWINNABLE:
            verdict, limit = solver.UNWINNABLE, None
    if verdict == solver.PAUSED:
        verdict, limit = effort.search(position, pruning, ENDLESS)
    moves = _winning_moves(start) if verdict == solver.WINNABLE and with_line else []
    return Outcome(verdict, moves, effort.spent, limit)
