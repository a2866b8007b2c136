"""What each line is worth, from what the player knows: its chance of winning, or the cards that it will send home."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, takewhile
from typing import NamedTuple

from advisor.board.bits import lowest
from advisor.board.deal import column_to_turn
from advisor.board.packing import pack, pack_move, unpack
from advisor.board.spot import BLIND_DRAW, DRAW_TO, Spot, play, waste_top
from advisor.board.stock import DRAWS_KNOWN, DRAWS_NEW, STOPS, UNCOVERS, draw_once, top_is_unknown
from advisor.engine.native.runtime import NATIVE
from advisor.engine.net.exact import OutOfWorkError, mean
from advisor.engine.net.lookahead import Candidate, Lookahead
from advisor.engine.net.net import Net
from advisor.engine.net.replies import REPLY_BUDGET
from advisor.engine.planner.planner import Plan, Planner
from advisor.engine.solver.routes import Route
from advisor.game.cards import Card
from advisor.game.goals import least_gap
from advisor.game.moves import DRAW, CardMove, Line, Move, moves_a_card
from advisor.game.places import deduce_last_card
from advisor.game.position import Position

STOCK_SAMPLES = 32
LINES_PER_MOVE = 3
MOVE_COST = 0.0003  # In worth, for each move. It only orders lines that are about equal.
UNDECIDED = 0.5
MUCH_SHORTER = 3  # Moves.


class Recall(NamedTuple):
    """A plan that turns these remembered `cards`, and then an unknown one in `column`, unless it needs none.

    After it, the solver `won` so many of the guesses at the unknown cards that it `tried`.
    """

    cards: tuple[Card, ...]
    column: int | None
    won: int
    tried: int


class Rated(NamedTuple):
    """A line and its figures, calibrated unless they are exact. An exact chance of 1 is a proof, as is a worth of 0.

    `worth` is the chance, or in play for score the share of the deck that will go home. `if_turned` has the worth for
    each card that the line may turn up, where the engine has looked.
    """

    line: Line
    worth: float
    chance: float
    exact: bool = False
    if_turned: Mapping[Card, float] | None = None
    recall: Recall | None = None

    @property
    def rank(self) -> float:
        """Lower is better: the higher worth, or among near equals the shorter line."""
        return len(self.line) * (MOVE_COST / 1000 if self.exact else MOVE_COST * min(3 * self.worth, 1)) - self.worth


class Chances(ABC):
    """Rates the lines of one position, which names no face-down card. Its `plan` says whether there are any."""

    remembers = False  # Whether it plans with face-down cards that the player has seen.
    is_loose = False  # Whether the figures are for a player who will know more than this one does.

    def __init__(self, position: Position, plan: Plan, planner: Planner, net: Net, ahead: Lookahead) -> None:
        self.position, self.plan, self.planner, self.net, self.ahead = position, plan, planner, net, ahead
        self.goal = planner.goal
        self._by_outcome: dict[object, Rated] = {}

    def best_lines(self) -> Iterator[Rated]:
        """The lines worth suggesting, best first."""
        return map(self._one_truth, self._best_lines())

    @cached_property
    def best(self) -> Rated:
        return next(self.best_lines(), None) or self.of_line(self.plan.lines[0])

    @cached_property
    def advised(self) -> Rated:
        """The best line, or the tips' own if that is about as good and not much longer."""
        best, line = self.best, self.plan.lines[0]
        if best.line[: len(line)] == line or len(line) >= len(best.line) + MUCH_SHORTER:
            return best
        theirs = self.of_line(line)
        if best.exact and (theirs.worth < best.worth or not theirs.exact or len(line) > len(best.line)):
            return best
        return theirs if best.worth - theirs.worth < least_gap(self.goal) and self._is_kept_to(line) else best

    def _is_kept_to(self, line: Line) -> bool:
        """Whether a player who asks after each move is kept to the tips' line, up to one that cannot be undone.

        Otherwise the two advisers could undo each other's moves for ever. Until then the best line's end is the
        same, and a click brings it no nearer than it brings the end of this one.
        """
        position = self.position
        for made, move in enumerate(line, 1):
            if not position.can_be_undone(move) or position.shows_new_card(move):
                return True
            position, rest = position.play(move), line[made:]
            if isinstance(move, CardMove):
                if self.planner.plan(position).lines[:1] != [rest]:
                    return False
                if len(rest) > MUCH_SHORTER and len(rest) >= self._best_length_after(line[:made]) + MUCH_SHORTER:
                    return False
        return False

    def _best_length_after(self, opening: Line) -> int:
        """Of the line that would be the best after these moves, all of which can be undone."""
        return 1

    def what_if(self, position: Position, last: Line = ()) -> float:
        """The worth of some other position under these rules, after a `last` move that shows a card, if one is given.

        It looks one card ahead. Compare it only with its like.
        """
        other = copy(self)
        other.position, other.plan = position, Plan("playable")
        try:
            return other._glance(last)
        finally:
            pack(self.position, self.ahead.table)

    def _glance(self, last: Line) -> float:
        return self._of_line(last).worth

    def after(self, opening: Line) -> Rated:
        """The best line that starts with these legal moves."""
        return self._one_truth(self._after(opening))

    def of_line(self, line: Line) -> Rated:
        """A line that goes no further than a new card."""
        return self._one_truth(self._of_line(line))

    def second_look(self, line: Line) -> float:
        """A surer worth than `of_line` gives, where more work can buy one. Compare it only with its like."""
        return self.of_line(line).worth

    def rough_worth(self, opening: Line) -> float:
        """The net's own word for the best line after moves that show no card. Compare it only with its like."""
        start = self.ahead.starting_point(self._spot_after(opening)[0])
        return max((line.own for line in self.ahead.candidates(start, 1, REPLY_BUDGET)), default=0.0)

    def played_out(self, line: Line, games: int, seed: int = 0) -> float:
        """The share of games won after a line that turns a card. The stock must be known, and the redeals free."""
        return self.ahead.played_out(*self._end_of(line), self.position.unknown_cards, games, seed)

    def _one_truth(self, rated: Rated) -> Rated:
        """Lines that end in the same position get the same figures, however they were found."""
        *before, end = accumulate(rated.line, Position.play, initial=self.position)
        # The search does not use a card that the player can see, but has not named.
        overlooked = [*before, end] if before[-1].turns_card(rated.line[-1]) else before
        if rated.exact and rated.chance < 1 and any(position.waste[-1:] == (None,) for position in overlooked):
            rated = rated._replace(exact=False)
        return self._by_outcome.setdefault(end.outcome(), rated)._replace(line=rated.line)

    def _estimate(self, line: Line, worth: float, chance: float) -> Rated:
        if self.goal != "win":
            chance = self.net.calibrated_chance(chance, self.position, self.goal)
            return Rated(line, self.net.calibrated_share(worth, self.position), chance)
        chance = self.net.calibrated_chance(worth, self.position, self.goal)
        return Rated(line, chance, chance)

    def _by_plan(self, line: Line, rest: Plan) -> Rated:
        """For a line after which the planner's search has the last word."""
        chance = UNDECIDED if rest.wins is None and rest.lines else float(bool(rest.wins))
        if self.goal == "win" or rest.wins:
            return Rated(line, chance, chance, exact=rest.wins is not None)
        home = rest.most_home or sum(self.position.after(line).foundations)
        return Rated(line, home / 52, 0.0, exact=rest.most_home is not None)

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

    def _end_of(self, line: Line) -> tuple[Spot, int]:
        """A line's end as the engine has it, just before its new card. The ending is -1 if it shows none."""
        if line[-1] == DRAW and self.position.after(line[:-1]).shows_new_card(DRAW):
            return self._spot_after(line[:-1])[0], DRAWS_NEW
        spot, column = self._spot_after(line)
        uncovers = isinstance(line[-1], CardMove) and top_is_unknown(self.ahead.table, spot)
        return spot, UNCOVERS if column < 0 and uncovers else column


class Decided(Chances):
    """No card that matters is unknown, so the solver says."""

    def _best_lines(self) -> Iterator[Rated]:
        return map(self._of_line, self.plan.lines)

    def _of_line(self, line: Line) -> Rated:
        plan = self.plan
        is_proved = line in plan.lines and (plan.wins or plan.most_home is not None)
        if not (is_proved or (plan.wins is False and self.goal == "win")):
            plan = self.planner.plan(deduce_last_card(self.position).after(line))
        return self._by_plan(line, plan)

    def _after(self, opening: Line) -> Rated:
        return self._of_line(self.planner.plan_after(self.position, opening)[0])


class NetLines(Chances):
    """The net's best lines, compared by looking past the cards that they show."""

    def __init__(
        self, position: Position, plan: Plan, planner: Planner, net: Net, ahead: Lookahead, candidates: list[Candidate]
    ) -> None:
        super().__init__(position, plan, planner, net, ahead)
        self.candidates = candidates

    @cached_property
    def _by_end(self) -> dict[object, Candidate]:
        return {self.ahead.name(line): line for line in self.candidates if line.glance is not None}

    def _rated(self, line: Line, candidate: Candidate) -> Rated:
        if candidate.is_exact or candidate.ending == STOPS:
            return Rated(line, candidate.worth, candidate.chance, candidate.is_exact, candidate.if_turned)
        return self._estimate(line, candidate.worth, candidate.chance)._replace(if_turned=candidate.if_turned)

    def _real_line(self, opening: Line, candidate: Candidate) -> Line:
        """The opening, and the moves from there to the candidate's end. A last draw is left out if a card moves."""
        table, position, ending = self.ahead.table, self.position.after(opening), candidate.ending
        route = Route(NATIVE, table, self.ahead.lines.search.deal, self._spot_after(opening)[0], False)
        for step in candidate.steps:
            route.take(step)
        # Moves that can be undone are no line by themselves, or advice could go in circles. They can wait.
        if ending == STOPS or (candidate.steps and ending in (DRAWS_NEW, DRAWS_KNOWN)):
            route.walk_to(candidate.end.home)
        route.drop_detours()
        if ending == STOPS:
            route.drop_unscoring()
        else:
            # A proof is told in the fewest moves. Cards left in the columns can still go up, so it holds.
            route.leave_for_later(even_if_safe=candidate.is_exact)
        if route.moves or ending == STOPS or moves_a_card(opening):
            return opening + (self.planner.tidy(position, unpack(position, route.moves)) if route.moves else ())
        if ending == DRAWS_NEW:
            return opening + unpack(position, [BLIND_DRAW])
        return opening + unpack(position, [DRAW_TO | lowest(waste_top(table, draw_once(table, candidate.end)))])

    def _best_lines(self) -> Iterator[Rated]:
        """Candidates come by worth. Each line waits until no shorter one of nearly its worth can follow."""
        waiting: list[Rated] = []
        for candidate in self.candidates:
            while waiting and waiting[0].rank <= -self._rated((), candidate).worth:
                yield waiting.pop(0)
            only_sends_up = candidate.ending == STOPS and not candidate.steps
            if not (only_sends_up and self.candidates[1:]) and (line := self._real_line((), candidate)):
                waiting.append(self._rated(line, self._compared(candidate) if candidate.glance is None else candidate))
                waiting.sort(key=lambda rated: rated.rank)
        yield from waiting

    def _best_length_after(self, opening: Line) -> int:
        later = NetLines(self.position.after(opening), self.plan, self.planner, self.net, self.ahead, self.candidates)
        try:
            return len(later.best.line)
        finally:
            pack(self.position, self.ahead.table)

    def _glance(self, last: Line) -> float:
        if last:
            lines = [self.ahead.candidate_at(*self._end_of(last))]
        elif self.position.face_down <= 1 and all(self.position.talon):
            return self._by_plan((), self.planner.plan(self.position)).worth
        else:
            start = self.ahead.starting_point(pack(self.position, self.ahead.table))
            lines = self.ahead.candidates(start, LINES_PER_MOVE)
        for line in lines:
            line.worth = self.ahead.weigh(line)
        lost = sum(self.position.foundations) / 52 * (self.goal != "win")
        return max((self._rated((), line).worth for line in lines), default=lost)

    def _compared(self, line: Candidate) -> Candidate:
        """The line with a worth on the same footing as the best line's, and not above it unless exact."""
        if known := self._by_end.get(self.ahead.name(line)):
            return replace(known, steps=line.steps, end=line.end)
        line = replace(line)
        line.worth = self.ahead.weigh(line)
        if self.candidates and not line.is_exact and line.ending != STOPS:
            best = self.candidates[0]
            line.worth = max(best.worth - max((best.glance or 0.0) - line.worth, 0.0), 0.0)
        return line

    def _of_line(self, line: Line) -> Rated:
        end, ending = self._end_of(line)
        if ending < 0:
            return self._after(line)._replace(line=line)
        return self._rated(line, self._compared(self.ahead.candidate_at(end, ending)))

    def _after(self, opening: Line) -> Rated:
        spot, ending = self._end_of(opening)
        if ending >= 0:
            return self._of_line(opening)
        start = self.ahead.starting_point(spot)
        found = self.ahead.rank(start)[:1] if self.ahead.has_few_unknown(start) else self.ahead.candidates(start, 1000)
        if not found:
            line, rest = self.planner.plan_after(self.position, opening)
            assert rest
            return (
                self._of_line(line) if self._end_of(line)[1] >= 0 else self._by_plan(opening, replace(rest, lines=[]))
            )
        # A line already weighed counts wherever the net ranks it now: the order of moves must not matter.
        weighed = [line for line in found[LINES_PER_MOVE:] if self.ahead.name(line) in self._by_end]
        compared = [line if line.is_exact else self._compared(line) for line in found[:LINES_PER_MOVE] + weighed]
        close = [line for line in compared if line.worth >= max(line.worth for line in compared) - 20 * MOVE_COST]
        rated = min((self._rated(self._real_line(opening, line), line) for line in close), key=lambda rated: rated.rank)
        return rated._replace(exact=rated.exact and (rated.chance == 1 or found[0].is_best))


class UnknownStock(Chances):
    """With free redeals: the planner's lines, each averaged over what the unknown stock cards could be.

    A line is chosen once for all those stocks, so it never leans on a card that has not been seen. Its
    figures are those of a player who notes the stock from then on.
    """

    is_loose = True

    def _glance(self, last: Line) -> float:
        return self._over_stocks(last, look=False).worth

    def _is_kept_to(self, line: Line) -> bool:
        return True  # No other line may start with a move that can be undone.

    def _of_line(self, line: Line) -> Rated:
        end, ending = self._end_of(line)
        if self.ahead.has_few_unknown(end):
            with suppress(OutOfWorkError):
                search = self.ahead.exact_search()
                exact = search.of_spot(end) if ending < 0 else mean(search.by_outcome(end, ending))
                return Rated(line, *exact, exact=True)
        return self._over_stocks(line, look=False)

    def second_look(self, line: Line) -> float:
        """It also looks past the next column card, which is ten times the work."""
        rated = self.of_line(line)
        return (rated if rated.exact else self._over_stocks(line, look=True)).worth

    def _over_stocks(self, line: Line, look: bool) -> Rated:
        spot, column = self._spot_after(line)
        return self._estimate(
            line, *self.ahead.over_stocks(spot, column, self.position.unknown_cards, STOCK_SAMPLES, look)
        )

    def _after(self, opening: Line) -> Rated:
        line, rest = self.planner.plan_after(self.position, opening)
        return self._by_plan(line, rest) if rest and rest.wins is False else self._of_line(line)

    def _best_lines(self) -> Iterator[Rated]:
        # A player who keeps no notes meets a card passed over again on every pass, unchanged. So unless a
        # look through the stock is under way, draw only when the tips see nothing better.
        lines = self.plan.lines
        if not self.plan.looking:
            lines = list(takewhile(moves_a_card, lines)) or lines[:1]
        # These figures are too noisy to keep out of circles, so only the tips may start with a move that can be undone.
        lines = [line for line in lines if line[0] == lines[0][0] or self._makes_progress(line[0])]
        return iter(sorted(map(self._of_line, lines), key=lambda rated: round(rated.rank, 4)))

    def _makes_progress(self, move: Move) -> bool:
        """A click does, since it brings an unknown card nearer."""
        return not isinstance(move, CardMove) or not self.position.can_be_undone(move)
