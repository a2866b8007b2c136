"""The chance of winning after each line, from what the player knows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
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
from advisor.game.cards import Card
from advisor.game.moves import Line, moves_a_card
from advisor.game.position import Position
from advisor.game.records import deduce_last_card

STOCK_SAMPLES = 32
LINES_PER_MOVE = 3
MOVE_COST = 0.0003  # In chance, for each move. It only orders lines that are about equal.
UNDECIDED = 0.5


class Rated(NamedTuple):
    """A line and its chance, calibrated unless it is exact. An exact 0 or 1 is a proof.

    `if_turned` has the chance for each card that the line may turn up, where the engine has looked.
    """

    line: Line
    chance: float
    exact: bool = False
    if_turned: Mapping[Card, float] | None = None

    @property
    def rank(self) -> float:
        """Lower is better: the higher chance, or among near equals the shorter line."""
        return len(self.line) * (MOVE_COST / 1000 if self.exact else MOVE_COST) - self.chance


class Chances(ABC):
    """Rates the lines of one position, which names no face-down card. Its `plan` says whether there are any."""

    follows_tips = False

    def __init__(self, position: Position, plan: Plan, planner: Planner, net: Net, ahead: Lookahead) -> None:
        self.position, self.plan, self.planner, self.net, self.ahead = position, plan, planner, net, ahead
        self._by_outcome: dict[object, Rated] = {}

    def best_lines(self) -> Iterator[Rated]:
        """The lines worth suggesting, best first."""
        return map(self._one_truth, self._best_lines())

    @cached_property
    def best(self) -> Rated:
        return next(self.best_lines(), None) or self.of_line(self.plan.lines[0])

    def after(self, opening: Line) -> Rated:
        """The best line that starts with these legal moves."""
        return self._one_truth(self._after(opening))

    def of_line(self, line: Line) -> Rated:
        """A line up to a new card."""
        return self._one_truth(self._of_line(line))

    def second_look(self, line: Line) -> float:
        """A surer chance than `of_line` gives, where more work can buy one. Compare it only with its like."""
        return self.of_line(line).chance

    def _one_truth(self, rated: Rated) -> Rated:
        """Lines that end in the same position get the same chance, however they were found."""
        first = self._by_outcome.setdefault(self.position.after(rated.line).outcome(), rated)
        return first._replace(line=rated.line)

    @abstractmethod
    def _best_lines(self) -> Iterator[Rated]: ...

    @abstractmethod
    def _after(self, opening: Line) -> Rated: ...

    @abstractmethod
    def _of_line(self, line: Line) -> Rated: ...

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

    def _best_lines(self) -> Iterator[Rated]:
        return map(self._of_line, self.plan.lines)

    def _of_line(self, line: Line) -> Rated:
        wins = self.plan.wins
        if wins is not False and not (wins and line in self.plan.lines):
            wins = self.planner.plan(deduce_last_card(self.position).after(line)).wins
        return Rated(line, UNDECIDED if wins is None else float(wins), exact=wins is not None)

    def _after(self, opening: Line) -> Rated:
        return self._of_line(self.planner.plan_after(self.position, opening)[0])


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

    def _chance(self, candidate: Candidate) -> float:
        return candidate.chance if self.ahead.is_exact(candidate.end) else self.net.calibrated(candidate.chance)

    def _rated(self, line: Line, candidate: Candidate) -> Rated:
        return Rated(line, self._chance(candidate), self.ahead.is_exact(candidate.end), candidate.if_turned)

    def _real_line(self, opening: Line, candidate: Candidate) -> Line:
        """The opening, and the moves from there to the candidate's end."""
        route = Route(NATIVE, self.ahead.table, self.ahead.lines.search.deal, self._spot_after(opening)[0], False)
        for step in candidate.steps:
            route.take(step)
        route.drop_detours()
        # A proof is told in the fewest moves. Cards left in the columns can still go up, so it holds.
        route.leave_for_later(even_if_safe=self.ahead.is_exact(candidate.end))
        position = self.position.after(opening)
        return opening + self.planner.tidy(position, unpack(position, route.moves))

    def _best_lines(self) -> Iterator[Rated]:
        """Candidates come by chance. Each line waits until no shorter one of nearly its chance can follow."""
        waiting: list[Rated] = []
        for candidate in self.candidates:
            while waiting and waiting[0].rank <= -self._chance(candidate):
                yield waiting.pop(0)
            weighed = self._compared(candidate) if candidate.glance is None else candidate
            waiting.append(self._rated(self._real_line((), candidate), weighed))
            waiting.sort(key=lambda rated: rated.rank)
        yield from waiting

    def _compared(self, line: Candidate) -> Candidate:
        """The line with a chance on the same footing as the best line's, and not above it unless exact."""
        if known := self._by_end.get(self.ahead.name(line.end)):
            return replace(line, chance=known.chance, if_turned=known.if_turned)
        chance = self.ahead.look(line, 1)
        if self.candidates and not self.ahead.is_exact(line.end):
            best = self.candidates[0]
            chance = max(best.chance - max((best.glance or 0.0) - chance, 0.0), 0.0)
        return replace(line, chance=chance)

    def _of_line(self, line: Line) -> Rated:
        return self._rated(line, self._compared(self.ahead.ending(*self._spot_after(line))))

    def _after(self, opening: Line) -> Rated:
        spot, column = self._spot_after(opening)
        if column >= 0:
            return self._of_line(opening)
        found = self.ahead.candidates(self.ahead.starting_point(spot), 1000)
        if not found:
            line, rest = self.planner.plan_after(self.position, opening)
            if rest and rest.lines:
                return self._of_line(line)
            return Rated(line, 0.0, exact=rest is not None and rest.status == "dead")
        # A line already weighed counts wherever the net ranks it now: the order of moves must not matter.
        weighed = [line for line in found[LINES_PER_MOVE:] if self.ahead.name(line.end) in self._by_end]
        compared = sorted(map(self._compared, found[:LINES_PER_MOVE] + weighed), key=lambda line: -line.chance)
        close = [line for line in compared if line.chance >= compared[0].chance - 20 * MOVE_COST]
        rated = min((self._rated(self._real_line(opening, line), line) for line in close), key=lambda rated: rated.rank)
        return rated._replace(exact=rated.exact and rated.chance == 1)  # Other lines went unproved.


class LimitedRedeals(KnownStock):
    """The net would spend redeals as if they were free, so the tips choose, and the net only gives the chances."""

    follows_tips = True

    def _best_lines(self) -> Iterator[Rated]:
        first, *others = map(self._of_line, self.plan.lines)
        return iter([first, *sorted(others, key=lambda rated: rated.rank)])


class UnknownStock(Chances):
    """The planner's lines, each averaged over what the unknown stock cards could be.

    A line is chosen once for all those stocks, so it never leans on a card that has not been seen. Its
    chance is that of a player who notes the stock from then on.
    """

    def _of_line(self, line: Line) -> Rated:
        return Rated(line, self._over_stocks(line, look=False))

    def second_look(self, line: Line) -> float:
        """It also looks past the next column card, which is ten times the work."""
        return self._over_stocks(line, look=True)

    def _over_stocks(self, line: Line, look: bool) -> float:
        spot, column = self._spot_after(line)
        return self.net.calibrated(
            self.ahead.over_stocks(spot, column, self.position.unknown_cards, STOCK_SAMPLES, look)
        )

    def _after(self, opening: Line) -> Rated:
        line, rest = self.planner.plan_after(self.position, opening)
        return Rated(line, 0.0, exact=True) if rest and rest.status == "dead" else self._of_line(line)

    def _best_lines(self) -> Iterator[Rated]:
        # A player who keeps no notes meets a card passed over again on every pass, unchanged. So unless a
        # look through the stock is under way and free, draw only when the tips see nothing better.
        lines = self.plan.lines
        if not (self.plan.looking and self.position.rules.redeals is None):
            lines = list(takewhile(moves_a_card, lines)) or lines[:1]
        return iter(sorted(map(self._of_line, lines), key=lambda rated: round(rated.rank, 4)))
