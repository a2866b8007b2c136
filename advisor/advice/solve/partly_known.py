"""Solving a position with unknown cards, by solving the ways that they can lie."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, permutations
from random import Random

from advisor.advice.solve.blockades import stuck_cards
from advisor.advice.solve.solution import Solution, Ways
from advisor.advice.solve.solving import Progress, SolveRequest, minding_assumptions, solve_known
from advisor.engine import Planner, Solver, Verdict
from advisor.formats.weights_text import load_weights
from advisor.game.cards import Card
from advisor.game.checks import check
from advisor.game.errors import Message, UnknownCardsError
from advisor.game.moves import DRAW, CardMove, Line
from advisor.game.places import Place, card_at, places_in, with_card
from advisor.game.position import Position

SAMPLE = 200
ALWAYS_COUNTED, COUNTED_FOR_A_PROOF = 6, 7  # Unknown cards. The ways of seven are counted only while all agree.
EFFORTS = (50_000, 1_000_000, 1 << 62)  # States for a way: first for all, then for the hard ones. A sample gets two.
DIG_STATES = 300_000
OPENINGS, WAYS_CHECKED = 8, 40
SHARE_FOR_WAYS = 0.75  # Of the time. The rest is for the opening.

Way = tuple[Card, ...]


def solve_any(position: Position, request: SolveRequest, progress: Progress | None = None) -> Solution:
    unknown = check(position).unknown_cards
    if len(unknown) <= 1:
        return solve_known(position, request, progress)
    if request.counts_moves or request.goal != "win" or request.target:
        raise UnknownCardsError(
            Message(
                "a shortest win, a win within some moves, a target and a best score need every card, but "
                "{count} are unknown: {cards}. Name them, face-down ones in [brackets], or leave out --shortest, "
                "--within, --target, --goal and --vegas.",
                count=len(unknown),
                cards=unknown,
            )
        )
    report = progress or (lambda states: None)
    return minding_assumptions(lambda start, asked: _Survey(start, asked, report).solution(), position, request)


class _Survey:
    def __init__(self, position: Position, request: SolveRequest, progress: Progress) -> None:
        self.position, self.request, self.progress = position, request, progress
        self.cards = position.unknown_cards
        self.places = [place for place in places_in(position) if not card_at(position, place)]
        self.verdicts: dict[Way, Verdict] = {}
        self.solver, self.states = Solver(), 0
        self.solver.load()
        self.deadline = time.monotonic() + SHARE_FOR_WAYS * request.seconds
        self.limit: str | None = None

    def solution(self) -> Solution:
        if (stuck := stuck_cards(self.position)) or self._reaches_no_unknown_card():
            return Solution(self.position, "unwinnable", (), self.states, stuck_cards=stuck, ways=Ways(0, 0, False))
        opening: Line = ()
        try:
            self._solve_ways()
        except KeyboardInterrupt:
            self.limit = "interrupted"
        verdicts = list(self.verdicts.values())
        is_sample = len(verdicts) < math.factorial(len(self.cards))
        ways = Ways(verdicts.count("winnable"), len(verdicts), is_sample, verdicts.count("unknown"))
        if ways.won and self.request.with_line and self.limit != "interrupted":
            self.deadline += (1 - SHARE_FOR_WAYS) * self.request.seconds
            try:
                opening, ways = self._with_an_opening(ways)
            except KeyboardInterrupt:
                self.limit = "interrupted"
        verdict = verdicts[0] if len(set(verdicts)) == 1 and not is_sample else "unknown"
        limit = self.limit if verdict == "unknown" or self.limit == "interrupted" else None
        return Solution(self.position, verdict, (), self.states, limit, ways=ways, opening=opening)

    def _reaches_no_unknown_card(self) -> bool:
        position = self.position
        if all(position.talon):
            dug = self.solver.dig(position, DIG_STATES, self.request.memory, with_line=False)
            self.states += dug.states
            return dug.verdict == "unwinnable"
        return Planner(load_weights(None, position.rules), 1).plan(position).status == "dead"

    def _filled(self, way: Way) -> Position:
        position = self.position
        for place, card in zip(self.places, way, strict=True):
            position = with_card(position, place, card)
        return position

    def _verdict(self, position: Position, most_states: int) -> Verdict:
        seconds = max(self.deadline - time.monotonic(), 0.001)
        outcome = self.solver.solve(position, seconds, self.request.memory, most_states=most_states, with_line=False)
        self.states += outcome.states
        self.limit = "memory" if outcome.limit == "memory" else self.limit
        self.progress(self.states)
        return outcome.verdict

    def _ways(self) -> Iterator[Way]:
        """In a random order, so that wherever the time runs out, those so far are a fair sample."""
        random, cards = Random(0), self.cards
        if len(cards) > COUNTED_FOR_A_PROOF:
            fresh = (tuple(random.sample(cards, len(cards))) for _ in count())
            yield from islice((way for way in fresh if way not in self.verdicts), SAMPLE)
            return
        found = set[Verdict]()
        for tried, way in enumerate(random.sample(list(permutations(cards)), math.factorial(len(cards)))):
            if len(cards) > ALWAYS_COUNTED and tried >= SAMPLE and len(found) > 1:
                return
            yield way
            found |= {self.verdicts[way]} - {"unknown"}

    def _solve_ways(self) -> None:
        ways = self._ways()
        for most_states in EFFORTS[: 2 if len(self.cards) > COUNTED_FOR_A_PROOF else None]:
            for way in ways:
                self.verdicts[way] = self._verdict(self._filled(way), most_states)
                if time.monotonic() > self.deadline:
                    self.limit = "time"
                    return
            ways = iter([way for way, verdict in self.verdicts.items() if verdict == "unknown"])

    def _with_an_opening(self, ways: Ways) -> tuple[Line, Ways]:
        """Of the short wins of a few ways, the start that leaves the most ways winnable."""
        won = [
            self._filled(way) for way in islice((w for w, v in self.verdicts.items() if v == "winnable"), WAYS_CHECKED)
        ]
        openings: dict[Line, Place] = {}
        for position in won[:OPENINGS]:
            shortener = self.solver.shortener(position, self._verdict(position, EFFORTS[1]))
            shortener.search_quickly()
            openings.update(islice(self._up_to_an_unknown_card(shortener.line), 1))
        kept: dict[Line, int] = {}
        for opening in sorted(openings, key=len):
            if len(won) not in kept.values() and (not kept or time.monotonic() < self.deadline):
                kept[opening] = sum(self._verdict(way.after(opening), EFFORTS[0]) == "winnable" for way in won)
        if not kept:
            return (), ways
        best = max(kept, key=lambda opening: kept[opening])
        telling = self._most_telling(openings[best], ways.sampled)
        return best, replace(
            ways, kept=kept[best], checked=len(won), find_out=telling or openings[best], tells=bool(telling)
        )

    def _up_to_an_unknown_card(self, line: Line) -> Iterator[tuple[Line, Place]]:
        """The line's start, and the place of the unknown card that it shows."""
        position, depths = self.position, list(range(len(self.position.talon)))
        if position.waste[-1:] == (None,):
            yield (), Place(0, len(position.waste) - 1)
            return
        for made, move in enumerate(line, 1):
            before, position = position, position.play(move)
            if isinstance(move, CardMove) and move.card == before.waste_top:
                del depths[len(position.waste)]
            shown = range(len(before.waste) if move == DRAW else max(len(position.waste) - 1, 0), len(position.waste))
            places = [Place(0, depths[at]) for at in reversed(shown) if not position.waste[at]]
            if (number := before.turns_card(move)) and not position.columns[number - 1].up:
                places = [Place(number, len(position.columns[number - 1].down) - 1)]
            if places:
                yield line[:made], places[0]
                return

    def _most_telling(self, shown: Place, is_sample: bool) -> Place | None:
        """Of the cards that come next in their piles, the one whose name best separates the wins from the losses."""
        decided = {way: verdict == "winnable" for way, verdict in self.verdicts.items() if verdict != "unknown"}
        share = sum(decided.values()) / len(decided)
        if share == 1:
            return None

        def chi_squared(place: Place) -> float:
            results, at = defaultdict(list), self.places.index(place)
            for way, is_won in decided.items():
                results[way[at]].append(is_won)
            spread = sum((sum(group) - share * len(group)) ** 2 / len(group) for group in results.values())
            return round(spread / (share * (1 - share)), 6)

        in_columns = {place.column: place for place in sorted(self.places) if place.column}
        best = max([shown, *in_columns.values()], key=chi_squared)
        freedom = len(self.cards) - 1
        by_chance = freedom + 4 * math.sqrt(2 * freedom) if is_sample else 0
        return best if chi_squared(best) > by_chance else None
