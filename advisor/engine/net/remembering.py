"""Lines for a player who remembers some face-down cards, from an earlier try or before an undo.

The net knows nothing of those cards. So a *plan* goes through them, a line at a time, as far as the first card that is
really unknown, and the net values that end. The best plans are then put to the solver, on guesses at the unknown cards.
Neither will do alone: the net overlooks what lies further down, and the solver plays as if it could see.

Each choice is made from `starting_point`, and each line ends in a move that cannot be undone, so there are no circles.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from advisor.board.cardsets import CARD_OF
from advisor.board.deal import column_to_turn, reveal
from advisor.board.spot import CARD, Spot, key, pile_size, play
from advisor.board.stock import DRAWS_KNOWN, DRAWS_NEW, STOPS, draw_once
from advisor.engine.cancelling import stop_if_cancelled
from advisor.engine.native.runtime import NATIVE
from advisor.engine.net.chances import Chances, NetLines, Rated, Recall
from advisor.engine.net.guesses import Guesses
from advisor.engine.net.lookahead import Candidate
from advisor.engine.net.replies import PATIENCE, REPLY_BUDGET, REPLY_DRAWS
from advisor.engine.solver.depth_first import PAUSED, UNWINNABLE, WINNABLE
from advisor.engine.solver.routes import Route
from advisor.engine.solver.shortener import Shortener
from advisor.engine.solver.steps import MOVE_BITS, settle, take_step
from advisor.game.cards import Card
from advisor.game.moves import Line
from advisor.game.places import deduce_last_card
from advisor.game.position import Position

FIRST_LINES, NEXT_LINES, BEAM, DEEPEST = 16, 4, 10, 30
PLANS, PLANS_A_LINE, SOLVERS_PLANS = 8, 2, 4
WINNABLE_GUESSES, FEWEST_GUESSES, TOO_FAR_BEHIND = 24, 72, 5
# The effort is in states rather than seconds, so that advice repeats. While few guesses can be won, it is greater.
ROOMS, ROOM_FOR_A_WIN = (1 << 12, 1 << 15, 1 << 19), 1 << 22  # For the spots of one search.
STATES, STATES_WHILE_FEW, FEW_WON, FEW_GUESSES = 300_000, 1_500_000, 3, 24
NET_SHARE = 0.5


@dataclass(slots=True)
class _Plan:
    """It starts with the line `first`, turns the remembered cards `passed`, and ends as a line does."""

    first: Candidate
    end: Spot
    ending: int
    own: float
    passed: tuple[Card, ...] = ()
    won: int = 0
    tried: int = 0
    is_lost: bool = True  # In every guess so far, by a proof.
    is_sure: bool = False


class Remembering(NetLines):
    """`known` names the remembered cards, and `blind` has the chances of a player who has forgotten them."""

    remembers = True

    def __init__(self, known: Position, blind: Chances) -> None:
        super().__init__(blind.position, blind.plan, blind.planner, blind.net, blind.ahead, [])
        self.known, self._blind = deduce_last_card(known), blind
        self._guesses = Guesses(self.known, self.ahead.table, self.ahead.lines.search)
        self._from: dict[object, list[_Plan]] = {}
        self._given: dict[int, Line] = {}
        self._all_are_lost = False  # By the last vote.

    def choose(self, like: Remembering | None = None) -> None:
        """`like` had the same choice, so its work is taken over."""
        self._from = like._from if like else self._from
        plans = self._ranked(self._start(()), -1)
        wins = True if plans and plans[0].is_sure else False if self._is_lost(plans) else None
        self.plan = replace(self.plan, wins=like.plan.wins if like else wins)

    @cached_property
    def advised(self) -> Rated:
        return self.best

    def _start(self, opening: Line) -> Spot:
        return self.ahead.starting_point(self._spot_after(opening)[0])

    def _is_lost(self, plans: list[_Plan]) -> bool:
        if any(plan.won for plan in plans):
            return False
        if self._guesses.are_all and any(plan.tried == len(self._guesses) for plan in plans) and self._all_are_lost:
            return True
        can_dig = self.known.unknown_cards and all(self.known.talon)
        return bool(can_dig) and self._guesses.dig(self._start(()), -1, ROOMS[-1]) == UNWINNABLE

    def _best_lines(self) -> Iterator[Rated]:
        for plan in self._ranked(self._start(()), -1):
            if line := self._line_of(plan):
                yield self._told(line, plan)

    def _line_of(self, plan: _Plan, opening: Line = ()) -> Line:
        return self._given.get(id(plan.first)) or self._real_line(opening, plan.first)

    def _of_line(self, line: Line) -> Rated:
        return self._after(line)._replace(line=line)

    def _after(self, opening: Line) -> Rated:
        end, ending = self._end_of(opening)
        if ending < 0:
            plans = self._ranked(self._start(opening), -1)
            if plans:
                return self._told(self._line_of(plans[0], opening), plans[0])
            line = self._blind.after(opening)
            return self._after(line.line) if self._end_of(line.line)[1] >= 0 else line
        first = self.ahead.candidate_at(end, ending)
        known = (
            plan for plan in self._ranked(self._start(()), -1) if self.ahead.name(plan.first) == self.ahead.name(first)
        )
        return self._told(opening, next(known, None) or self._ranked(first.end, ending, first)[0])

    def _told(self, line: Line, plan: _Plan) -> Rated:
        is_lost = self.plan.wins is False or (
            plan.is_lost and self._guesses.are_all and plan.tried == len(self._guesses)
        )
        recall = Recall(
            plan.passed, plan.ending + 1 if plan.ending < DRAWS_NEW and not plan.is_sure else None, plan.won, plan.tried
        )
        if plan.is_sure or (is_lost and self.goal == "win"):
            return Rated(line, float(plan.is_sure), float(plan.is_sure), True, recall=recall)
        if self.goal != "win":
            return self._estimate(line, plan.own, plan.first.chance)._replace(recall=recall)
        chance = self._chance(plan)
        return Rated(line, chance, chance, recall=recall)

    def _chance(self, plan: _Plan) -> float:
        """No more than the share of guesses that can be won, and less as far as the net thinks it hard to find."""
        own = self.net.calibrated_chance(plan.own, self.position, "win") if 0 < plan.own < 1 else plan.own
        share = (plan.won + own / 2) / (plan.tried + 0.5)
        return (1 - NET_SHARE) * share + NET_SHARE * min(own, share) + own / 100

    def _ranked(self, spot: Spot, ending: int, first: Candidate | None = None) -> list[_Plan]:
        """The best plan for each first line from a spot, best first. With `first`, the one plan that starts so."""
        name = int(key(self.ahead.table, spot)), ending
        if name not in self._from:
            self._from[name] = self._sure_win(spot, ending, first) or self._weighed(spot, ending, first)
        return self._from[name]

    def _weighed(self, spot: Spot, ending: int, first: Candidate | None) -> list[_Plan]:
        lines = [first] if first else self._first_lines(spot)
        plans, taken = list[_Plan](), Counter[int]()
        for plan in sorted(self._through_the_known(lines), key=lambda plan: -plan.own):
            taken[id(plan.first)] += 1
            plans += [plan] * (taken[id(plan.first)] <= PLANS_A_LINE and len(plans) < PLANS)
        if not any(plan.ending < STOPS for plan in plans):
            plans[:0] = self._dug(spot, ending, first)
        if self.goal == "win":
            self._vote(plans, spot, ending, first)
            plans.sort(key=lambda plan: -self._chance(plan))
        return _first_of_each(plans)

    def _dug(self, spot: Spot, ending: int, first: Candidate | None) -> list[_Plan]:
        """Any way to an unknown card, where the net has found none."""
        can_dig = self.known.unknown_cards and all(self.known.talon)
        if not can_dig or self._guesses.dig(spot, _column(ending), ROOMS[-1]) != WINNABLE:
            return []
        return list(filter(None, [self._solvers_plan(spot, ending, first, self._guesses.winning_steps())]))

    def _first_lines(self, spot: Spot) -> list[Candidate]:
        if isinstance(self._blind, NetLines):
            return self.ahead.candidates(spot, FIRST_LINES)
        # The net cannot find lines of its own through an unknown stock.
        lines = list(islice(self._blind.best_lines(), PLANS)) if spot == self._start(()) else []
        found = [replace(self.ahead.candidate_at(*self._whole_end(line.line)), own=line.worth) for line in lines]
        self._given.update((id(first), line.line) for first, line in zip(found, lines, strict=True))
        return found

    def _whole_end(self, line: Line) -> tuple[Spot, int]:
        end, ending = self._end_of(line)
        return end, STOPS if ending < 0 else ending

    def _next_card(self, end: Spot, ending: int) -> int:
        """The remembered card that a line turns, or -1."""
        return (
            int(self._guesses.remembered.dealt[8 * ending + pile_size(end.piles, ending) - 1])
            if ending < DRAWS_NEW
            else -1
        )

    def _through_the_known(self, lines: list[Candidate]) -> Iterator[_Plan]:
        table, met = self.ahead.table, set[object]()
        layer = [_Plan(line, line.end, line.ending, line.own) for line in lines]
        for depth in range(DEEPEST + 1):
            stop_if_cancelled()
            goes_on = [
                plan
                for plan in layer
                if isinstance(self._blind, NetLines)
                if plan.ending == DRAWS_KNOWN or self._next_card(plan.end, plan.ending) >= 0
            ]
            yield from (plan for plan in layer if depth == DEEPEST or not any(plan is other for other in goes_on))
            goes_on, layer = sorted(goes_on, key=lambda plan: -plan.own)[: BEAM if depth else None], []
            for plan in goes_on:
                if plan.ending == DRAWS_KNOWN:
                    spot, passed = draw_once(table, plan.end), plan.passed
                else:
                    passed = (*plan.passed, CARD_OF[self._next_card(plan.end, plan.ending)])
                    spot = reveal(table, self._guesses.remembered, plan.end, plan.ending)
                spot = Spot(*map(int, spot))
                following = self.ahead.candidates(spot, NEXT_LINES, REPLY_BUDGET, PATIENCE * REPLY_BUDGET, REPLY_DRAWS)
                if not following:
                    yield _Plan(plan.first, spot, STOPS, spot.home.bit_count() / 52 * (self.goal != "win"), passed)
                for line in following:
                    if (name := self.ahead.name(line)) not in met:
                        met.add(name)
                        layer.append(_Plan(plan.first, line.end, line.ending, line.own, passed))

    def _vote(self, plans: list[_Plan], spot: Spot, ending: int, first: Candidate | None) -> None:
        """Where a guess can be won but by none of the plans, the solver's own way joins them."""
        guesses, winnable, added = self._guesses, list[int](), 0
        began, racing, self._all_are_lost = guesses.states, list(plans), True

        def wins(plan: _Plan, guess: int, room: int) -> bool:
            verdict = guesses.verdict(guess, plan.end, _column(plan.ending), room)
            plan.won, plan.is_lost = plan.won + (verdict == WINNABLE), plan.is_lost and verdict == UNWINNABLE
            return verdict == WINNABLE

        for tried, guess in enumerate(range(len(guesses)), 1):
            is_hard = len(winnable) < FEW_WON
            rooms = ROOMS[: 1 + is_hard + (is_hard and len(guesses) <= FEW_GUESSES)]
            verdict, room = self._decided(guess, spot, ending, rooms)
            self._all_are_lost &= verdict == UNWINNABLE
            if verdict == WINNABLE:
                steps = guesses.winning_steps()
                winnable.append(guess)
                is_missed = not sum(wins(plan, guess, room) for plan in racing) and added < SOLVERS_PLANS
                if is_missed and (plan := self._solvers_plan(spot, ending, first, steps, plans)):
                    added, plan.is_lost = added + 1, False
                    for earlier in winnable:
                        wins(plan, earlier, room)
                    plans.append(plan)
                    racing.append(plan)
            for plan in racing:
                plan.tried, plan.is_lost = tried, plan.is_lost and verdict != PAUSED
            racing = [plan for plan in racing if plan.won + TOO_FAR_BEHIND > max(one.won for one in racing)]
            is_enough = len(winnable) >= WINNABLE_GUESSES or (tried >= FEWEST_GUESSES and winnable)
            if is_enough or guesses.states - began > (STATES_WHILE_FEW if is_hard else STATES):
                break
        for plan in plans:
            if not any(plan is other for other in racing):
                plan.won, plan.is_lost, plan.tried = (
                    min(round(plan.won * tried / plan.tried), max(one.won for one in racing) - TOO_FAR_BEHIND),
                    False,
                    tried,
                )

    def _decided(self, guess: int, spot: Spot, ending: int, rooms: Sequence[int]) -> tuple[int, int]:
        """The verdict on a guess, and the room that it took."""
        for room in rooms:
            if (verdict := self._guesses.verdict(guess, spot, _column(ending), room)) != PAUSED:
                break
        return verdict, room

    def _solvers_plan(
        self, spot: Spot, ending: int, first: Candidate | None, steps: list[int], plans: Iterable[_Plan] = ()
    ) -> _Plan | None:
        """The steps of a win, as far as its first unknown card."""
        table, passed, made = self.ahead.table, list[Card](), list[int]()
        if not all(self.known.talon) or (first and self._next_card(spot, ending) < 0):
            return None
        for step in [-1] * bool(first) + steps:
            if step >= 0:
                ending = int(column_to_turn(table, spot, step))
                spot, made = Spot(*map(int, settle(table, take_step(table, spot, step)))), [*made, step]
            if ending < 0:
                continue
            line = self.ahead.candidate_at(spot, ending)
            if not first:
                same = (plan.first for plan in plans if self.ahead.name(plan.first) == self.ahead.name(line))
                first = next(same, replace(line, steps=made))
            if (card := self._next_card(spot, ending)) < 0:
                return _Plan(first, line.end, ending, line.own, tuple(passed))
            passed.append(CARD_OF[card])
            spot = Spot(*map(int, settle(table, reveal(table, self._guesses.remembered, spot, ending))))
        return _Plan(first, spot, STOPS, 1.0, tuple(passed)) if first else None

    def _sure_win(self, spot: Spot, ending: int, first: Candidate | None) -> list[_Plan]:
        """With every card known: the start of a short win, if there is a win."""
        if self.known.unknown_cards or self._decided(0, spot, ending, (*ROOMS, ROOM_FOR_A_WIN))[0] != WINNABLE:
            return []
        steps = self._guesses.winning_steps()
        plan = self._solvers_plan(spot, ending, first, steps if first else self._shortened(spot, steps))
        return [replace(plan, is_sure=True, won=1, tried=1)] if plan else []

    def _shortened(self, spot: Spot, steps: list[int]) -> list[int]:
        table = self.ahead.table
        route = Route(NATIVE, table, self._guesses.remembered, spot, turning=True)
        shortener = Shortener(self.known, lambda: route.winning(steps), spot)
        shortener.search_quickly()
        short = []
        for move in shortener.moves:
            card = 1 << (move & CARD)
            can_be_undone = table.takeback and card & (spot.home | (spot.up & ~spot.anchors))
            short += [] if can_be_undone else [spot.home << MOVE_BITS | move]
            spot = Spot(
                *map(
                    int,
                    reveal(table, self._guesses.remembered, play(table, spot, move), column_to_turn(table, spot, move)),
                )
            )
        return short


def _column(ending: int) -> int:
    return ending if ending < DRAWS_NEW else -1


def _first_of_each(plans: list[_Plan]) -> list[_Plan]:
    firsts = {id(plan.first): plan for plan in reversed(plans)}
    return [plan for plan in plans if firsts[id(plan.first)] is plan]
