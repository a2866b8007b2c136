"""The chance of winning after each line, from what the player knows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from advisor.board.deal import column_to_turn
from advisor.board.packing import pack, pack_move, unpack
from advisor.board.spot import Spot, play
from advisor.engine.native.runtime import NATIVE
from advisor.engine.net.lookahead import Candidate, Lookahead
from advisor.engine.net.net import Net
from advisor.engine.planner.planner import Plan, Planner
from advisor.engine.solver.routes import Route
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.records import deduce_last_card

STOCK_SAMPLES = 32
LINES_PER_MOVE = 3


class Rated(NamedTuple):
    """A line and its chance, calibrated unless it is exact. An exact 0 or 1 is a proof."""

    line: Line
    chance: float
    exact: bool = False


class Chances(ABC):
    """Rates the lines of one position, which names no face-down card. Its `plan` says whether there are any."""

    follows_tips = False

    def __init__(self, position: Position, plan: Plan, planner: Planner, net: Net, ahead: Lookahead) -> None:
        self.position, self.plan, self.planner, self.net, self.ahead = position, plan, planner, net, ahead

    @abstractmethod
    def best_lines(self) -> Iterator[Rated]:
        """The lines worth suggesting, best first."""

    def best(self) -> Rated:
        return next(self.best_lines(), None) or Rated(self.plan.lines[0], 0.0)

    @abstractmethod
    def after(self, move: Move) -> Rated:
        """The best line that starts with a legal move."""

    @abstractmethod
    def of_line(self, line: Line) -> Rated:
        """One of the planner's lines."""

    def second_look(self, line: Line) -> Rated:
        """A surer figure than `of_line` gives, where more work can buy one."""
        return self.of_line(line)

    def _spot_after(self, line: Line) -> tuple[Spot, int]:
        """Where a line ends, on this position's table, and the column in which a card waits to turn, or -1."""
        table, position = self.ahead.table, self.position
        spot, column = pack(position, table), -1
        for move in line:
            if (packed := pack_move(position, move)) is not None:
                column = int(column_to_turn(table, spot, packed))
                spot = Spot(*map(int, play(table, spot, packed)))
            position = position.play(move)
            stock = spot.talon
            for _ in position.waste:
                stock &= stock - 1
            redeals = position.rules.redeals
            spot = spot._replace(waste=spot.talon ^ stock, redeals=spot.redeals if redeals is None else redeals)
        return spot, column


class Decided(Chances):
    """Every card is known or can be deduced, so the solver says."""

    def best_lines(self) -> Iterator[Rated]:
        return map(self.of_line, self.plan.lines)

    def of_line(self, line: Line) -> Rated:
        return _verdict(line, self.plan.wins)

    def after(self, move: Move) -> Rated:
        line, rest = self.planner.plan_after(self.position, move)
        if self.plan.wins is False:
            return _verdict(line, False)
        if rest is None:
            rest = self.planner.plan(deduce_last_card(self.position).play(move))
        return _verdict(line, rest.wins)


def _verdict(line: Line, wins: bool | None) -> Rated:
    return Rated(line, 0.5 if wins is None else float(wins), exact=wins is not None)


class KnownStock(Chances):
    """The net's best lines, compared by looking past the cards that they turn."""

    def __init__(
        self, position: Position, plan: Plan, planner: Planner, net: Net, ahead: Lookahead, candidates: list[Candidate]
    ) -> None:
        super().__init__(position, plan, planner, net, ahead)
        self.candidates = candidates

    @cached_property
    def _by_end(self) -> dict[int, Candidate]:
        return {self.ahead.name(line.end): line for line in self.candidates if line.glance is not None}

    def _rated(self, line: Line, candidate: Candidate) -> Rated:
        exact = self.ahead.is_exact(candidate.end)
        return Rated(line, candidate.chance if exact else self.net.calibrated(candidate.chance), exact)

    def _real_line(self, position: Position, spot: Spot, candidate: Candidate) -> Line:
        route = Route(NATIVE, self.ahead.table, self.ahead.lines.search.deal, spot, turning=False)
        for step in candidate.steps:
            route.take(step)
        route.drop_detours()
        route.leave_for_later()
        return unpack(position, route.moves)

    def best_lines(self) -> Iterator[Rated]:
        for line in self.candidates:
            spot = pack(self.position, self.ahead.table)
            yield self._rated(self._real_line(self.position, spot, line), line)

    def _compared(self, line: Candidate) -> Candidate:
        """The line with a chance on the same footing as the best line's, and not above it unless exact."""
        if self.ahead.is_exact(line.end):
            return replace(line, chance=self.ahead.look(line, 1))
        if not self.candidates:
            return replace(line, chance=0.0)
        if known := self._by_end.get(self.ahead.name(line.end)):
            return replace(line, chance=known.chance)
        best = self.candidates[0]
        behind = max((best.glance or 0.0) - self.ahead.look(line, 1), 0.0)
        return replace(line, chance=max(best.chance - behind, 0.0))

    def of_line(self, line: Line) -> Rated:
        return self._rated(line, self._compared(self.ahead.ending(*self._spot_after(line))))

    def after(self, move: Move) -> Rated:
        if self.position.turns_card(move):
            return self.of_line((move,))
        spot, _ = self._spot_after((move,))
        found = self.ahead.candidates(self.ahead.starting_point(spot), 1000)
        # A line already weighed counts wherever the net ranks it now: the order of moves must not matter.
        weighed = [line for line in found[LINES_PER_MOVE:] if self.ahead.name(line.end) in self._by_end]
        if not found:
            line, rest = self.planner.plan_after(self.position, move)
            return Rated(line, 0.0, exact=rest is not None and rest.status == "dead")
        best = max(map(self._compared, found[:LINES_PER_MOVE] + weighed), key=lambda line: line.chance)
        rated = self._rated((move, *self._real_line(self.position.play(move), spot, best)), best)
        return rated._replace(exact=rated.exact and rated.chance == 1)  # Other lines went unproved.


class LimitedRedeals(KnownStock):
    """The net would spend redeals as if they were free, so the tips choose, and the net only gives the chances."""

    follows_tips = True

    def best_lines(self) -> Iterator[Rated]:
        first, *others = map(self.of_line, self.plan.lines)
        return iter([first, *sorted(others, key=lambda rated: -rated.chance)])


class UnknownStock(Chances):
    """The planner's lines, each averaged over what the unknown stock cards could be.

    A line is chosen once for all those stocks, so it never leans on a card that has not been seen. Its
    chance is that of a player who notes the stock from then on.
    """

    def of_line(self, line: Line) -> Rated:
        return self._over_stocks(line, look=False)

    def second_look(self, line: Line) -> Rated:
        """It also looks past the next column card, which is ten times the work."""
        return self._over_stocks(line, look=True)

    def _over_stocks(self, line: Line, look: bool) -> Rated:
        spot, column = self._spot_after(line)
        chance = self.ahead.over_stocks(spot, column, self.position.unknown_cards, STOCK_SAMPLES, look)
        return Rated(line, self.net.calibrated(chance))

    def after(self, move: Move) -> Rated:
        return self.of_line((move,))._replace(line=self.planner.plan_after(self.position, move)[0])

    def best_lines(self) -> Iterator[Rated]:
        # A player who keeps no notes meets a card passed over again on every pass, unchanged. So unless a
        # look through the stock is under way and free, draw only when the tips see nothing better.
        lines = self.plan.lines
        if not (self.plan.looking and self.position.rules.redeals is None):
            lines = list(takewhile(_moves_a_card, lines)) or lines[:1]
        return iter(sorted(map(self.of_line, lines), key=lambda rated: -round(rated.chance, 4)))


def _moves_a_card(line: Line) -> bool:
    return any(isinstance(move, CardMove) for move in line)
