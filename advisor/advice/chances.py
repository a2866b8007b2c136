"""The chance of winning after each line, from what the player knows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from advisor.advice.planning import Line, Plan, make_plan, plan_after
from advisor.engine.deal import column_to_turn
from advisor.engine.lookahead import Candidate, Thinker
from advisor.engine.netfiles import Model
from advisor.engine.packing import pack, pack_move, unpack
from advisor.engine.routes import Route
from advisor.engine.spot import Spot, play
from advisor.engine.workspace import WORKSPACE
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.game.records import deduce_last_card

STOCK_SAMPLES = 32
LINES_PER_MOVE = 3


class Rated(NamedTuple):
    """A line and its chance, calibrated unless it is exact. An exact 0 or 1 is a proof."""

    line: Line
    chance: float
    exact: bool = False


Memo = dict[object, list[Candidate]]


class Chances(ABC):
    """Rates the lines of one position, which names no face-down card."""

    def __init__(self, position: Position, plan: Plan, model: Model) -> None:
        self.position, self.plan, self.model = position, plan, model
        self.thinker = Thinker(model.net)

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

    def _spot_after(self, line: Line) -> tuple[Spot, int]:
        """Where a line ends, on this position's table, and the column in which a card waits to turn, or -1."""
        table, position = WORKSPACE.table, self.position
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
        line, rest = plan_after(self.position, move)
        if self.plan.wins is False:
            return _verdict(line, False)
        if rest is None:
            rest = make_plan(deduce_last_card(self.position).play(move))
        return _verdict(line, rest.wins)


def _verdict(line: Line, wins: bool | None) -> Rated:
    return Rated(line, 0.5 if wins is None else float(wins), exact=wins is not None)


class KnownStock(Chances):
    """The net's best lines, compared by looking past the cards that they turn."""

    def __init__(self, position: Position, plan: Plan, model: Model, seconds: float | None, memo: Memo) -> None:
        super().__init__(position, plan, model)
        table = WORKSPACE.table
        start = self.thinker.starting_point(pack(position, table))
        # Draws, hops and moves that can be undone leave the same choice, so a game need not think again.
        name = start, position.talon, tuple(up[:1] for _, up in position.columns)
        if name not in memo:
            memo.clear()
            memo[name] = self.thinker.rank(start, seconds)
        self.candidates = memo[name]

    @cached_property
    def _by_end(self) -> dict[int, Candidate]:
        return {self.thinker.name(line.end): line for line in self.candidates if line.glance is not None}

    def _rated(self, line: Line, candidate: Candidate) -> Rated:
        exact = self.thinker.is_exact(candidate.end)
        return Rated(line, candidate.chance if exact else self.model.calibrated(candidate.chance), exact)

    def _real_line(self, position: Position, spot: Spot, candidate: Candidate) -> Line:
        route = Route(WORKSPACE.table, WORKSPACE.dealer, spot, turning=False)
        for step in candidate.steps:
            route.take(step)
        route.drop_detours()
        route.leave_for_later()
        return unpack(position, route.moves)

    def best_lines(self) -> Iterator[Rated]:
        for line in self.candidates:
            spot = pack(self.position, WORKSPACE.table)
            yield self._rated(self._real_line(self.position, spot, line), line)

    def _compared(self, line: Candidate) -> Candidate:
        """The line with a chance on the same footing as the best line's, and not above it unless exact."""
        if self.thinker.is_exact(line.end):
            return replace(line, chance=self.thinker.look(line, 1))
        if not self.candidates:
            return replace(line, chance=0.0)
        if known := self._by_end.get(self.thinker.name(line.end)):
            return replace(line, chance=known.chance)
        best = self.candidates[0]
        behind = max((best.glance or 0.0) - self.thinker.look(line, 1), 0.0)
        return replace(line, chance=max(best.chance - behind, 0.0))

    def of_line(self, line: Line) -> Rated:
        return self._rated(line, self._compared(self.thinker.ending(*self._spot_after(line))))

    def after(self, move: Move) -> Rated:
        if self.position.turns_card(move):
            return self.of_line((move,))
        spot, _ = self._spot_after((move,))
        found = self.thinker.candidates(self.thinker.starting_point(spot), 1000)
        # A line already weighed counts wherever the net ranks it now: the order of moves must not matter.
        weighed = [line for line in found[LINES_PER_MOVE:] if self.thinker.name(line.end) in self._by_end]
        if not found:
            line, rest = plan_after(self.position, move)
            return Rated(line, 0.0, exact=rest is not None and rest.status == "dead")
        best = max(map(self._compared, found[:LINES_PER_MOVE] + weighed), key=lambda line: line.chance)
        rated = self._rated((move, *self._real_line(self.position.play(move), spot, best)), best)
        return rated._replace(exact=rated.exact and rated.chance == 1)  # Other lines went unproved.


class LimitedRedeals(KnownStock):
    """The net would spend redeals as if they were free, so the tips choose, and the net only gives the chances."""

    def best_lines(self) -> Iterator[Rated]:
        first, *others = map(self.of_line, self.plan.lines)
        return iter([first, *sorted(others, key=lambda rated: -rated.chance)])


class UnknownStock(Chances):
    """The planner's lines, each averaged over what the unknown stock cards could be.

    A line is chosen once for all those stocks, so it never leans on a card that has not been seen. Its
    chance is that of a player who notes the stock from then on.
    """

    def of_line(self, line: Line, look: bool = False) -> Rated:
        """With `look`, it also looks past the next column card: surer, and ten times the work."""
        spot, column = self._spot_after(line)
        chance = self.thinker.over_stocks(spot, column, self.position.unknown_cards, STOCK_SAMPLES, look)
        return Rated(line, self.model.calibrated(chance))

    def after(self, move: Move) -> Rated:
        return self.of_line((move,))._replace(line=plan_after(self.position, move)[0])

    def best_lines(self) -> Iterator[Rated]:
        # A player who keeps no notes meets a card passed over again on every pass, unchanged. So unless a
        # look through the stock is under way and free, draw only when the tips see nothing better.
        lines = self.plan.lines
        if not (self.plan.looking and self.position.rules.redeals is None):
            lines = list(takewhile(_moves_a_card, lines)) or lines[:1]
        return iter(sorted(map(self.of_line, lines), key=lambda rated: -round(rated.chance, 4)))


def _moves_a_card(line: Line) -> bool:
    return any(isinstance(move, CardMove) for move in line)


def lines_to_weigh(position: Position) -> int:
    """How many of the planner's lines `chances` wants in its plan."""
    return 6 if None in position.talon or position.rules.redeals is not None else 1


def chances(
    position: Position, plan: Plan, model: Model, seconds: float | None = None, memo: Memo | None = None
) -> Chances:
    """The way to rate this position's lines. A game that passes one `memo` throughout saves some thinking."""
    if None in position.talon:
        return UnknownStock(position, plan, model)
    if position.face_down <= 1:
        return Decided(position, plan, model)
    rater = KnownStock if position.rules.redeals is None else LimitedRedeals
    return rater(position, plan, model, seconds, {} if memo is None else memo)
