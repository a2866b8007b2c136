"""The exact worth of a line when only a few cards are unknown.

Each choice is made once for all the ways that the cards can lie, as a player's must be. The solver, which would know
them, is used only as a bound: no line need be tried after one that does as well as hindsight.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from advisor.board.bits import count, each
from advisor.board.kernels import entry
from advisor.board.memory import Row
from advisor.board.pool import CAPACITY
from advisor.board.spot import Spot, Table, unseen
from advisor.board.stock import DRAWS_NEW, show, slots_shown
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import array
from advisor.engine.net.layers import Layers
from advisor.engine.net.lines import EVERY_DRAW, Lines, rank_lines
from advisor.engine.solver.depth_first import PAUSED, WINNABLE, solve_one_way

MOST_UNKNOWN = 4
WORK = 600_000  # In states of the solver: about a fifth of a second.
WORK_A_CALL, WORK_A_LINE = 100, 15
FIRST_TRY = 60  # Spots. One of the nearest lines is usually as good as any.
CLOSE = 1e-9


class Exact(NamedTuple):
    """`chance` is that of winning, in play for the goal. For the goal of winning it is the worth too."""

    worth: float
    chance: float


class OutOfWorkError(Exception):
    """The search would take too long."""


@entry
def _show(table: Table, end: Spot, ending: int, top: int, second: int, third: int) -> Spot:
    return show(table, end, ending, top, second, third)


def outcomes(table: Table, end: Spot, ending: int) -> Generator[tuple[tuple[int, ...], Spot]]:
    """Each way that the ending can turn out: the cards shown, and the spot. The table is changed meanwhile."""
    unknown_slots, talon_cards = int(table.unknown_slots), int(table.talon_cards)
    shown = 1 if ending < DRAWS_NEW else count(int(slots_shown(table, end, ending)))
    for cards in permutations(each(int(unseen(table, end))), shown):
        try:
            yield cards, NATIVE(_show)(table, end, ending, *(*cards, 0, 0, 0)[:3])
        finally:
            table.unknown_slots, table.talon_cards = unknown_slots, talon_cards


class ExactSearch:
    """One search, with a fixed amount of work. It uses `lines` as scratch space."""

    def __init__(self, net: Layers, table: Table, lines: Lines, seen: Row) -> None:
        self.net, self.table, self.lines, self.seen = net, table, lines, seen
        self.work = WORK

    def _spend(self, work: int) -> None:
        self.work -= WORK_A_CALL + work
        if self.work < 0:
            raise OutOfWorkError

    def by_outcome(self, end: Spot, ending: int) -> dict[tuple[int, ...], Exact]:
        ways = outcomes(self.table, end, ending)
        try:
            return {cards: self.of_spot(spot) for cards, spot in ways}
        finally:
            ways.close()

    def of_spot(self, spot: Spot) -> Exact:
        """With no card waiting to show."""
        if count(int(unseen(self.table, spot))) <= 1:
            verdict, solved = next(self._solved(spot))
            if verdict == PAUSED:
                raise OutOfWorkError
            return solved
        best, ceiling, tried = None, None, set()
        for budget in (FIRST_TRY, CAPACITY):
            ends, stopping, is_complete = self._ends(spot, budget)
            best = max(best or stopping, stopping)
            for line in ends:
                if line not in tried:
                    tried.add(line)
                    best = max(best, mean(self.by_outcome(*line)))
                    ceiling = (1.0 if best.worth == 1 else self.ceiling(spot)) if ceiling is None else ceiling
                    if best.worth >= ceiling - CLOSE:
                        return best
            if is_complete:
                return best
        raise OutOfWorkError

    def ceiling(self, spot: Spot) -> float:
        """What a player who knew the cards would make of the spot, or more."""
        return fmean(1.0 if verdict == PAUSED else solved.worth for verdict, solved in self._solved(spot))

    def _solved(self, spot: Spot) -> Iterator[tuple[int, Exact]]:
        search = self.lines.search
        search.scoring = self.lines.for_score
        for cards in permutations(each(int(unseen(self.table, spot)))):
            verdict = NATIVE(solve_one_way)(self.table, spot, search, self.seen, NATIVE.row(cards))
            self._spend(int(search.states))
            yield verdict, self._stopped(52 if verdict == WINNABLE else max(int(search.most_home), 0))

    def _stopped(self, home: int) -> Exact:
        return Exact(home / 52 if self.lines.for_score else float(home == 52), float(home == 52))

    def _ends(self, spot: Spot, budget: int) -> tuple[list[tuple[Spot, int]], Exact, bool]:
        """The lines' ends in the net's order, what stopping is worth, and whether those are all."""
        lines = self.lines
        NATIVE(rank_lines)(self.net, self.table, spot, lines, budget, budget, EVERY_DRAW)
        size = int(lines.size) - 1
        self._spend(int(lines.pool.size) + WORK_A_LINE * size)
        order = (-array(lines.worth)[:size]).argsort(kind="stable")
        ends, endings = array(lines.ends)[order].tolist(), array(lines.ending)[order].tolist()
        found = [(Spot(*end), ending) for end, ending in zip(ends, endings, strict=True)]
        return found, self._stopped(int(lines.most_home)), bool(lines.is_complete)


def mean(by_outcome: dict[tuple[int, ...], Exact]) -> Exact:
    return Exact(*map(fmean, zip(*by_outcome.values(), strict=True)))
