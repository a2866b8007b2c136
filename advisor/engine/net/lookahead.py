"""Choosing among lines by looking past the cards that they show."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from advisor.board.bits import count
from advisor.board.cardsets import NUMBER_OF
from advisor.board.packing import cards_in
from advisor.board.pool import CAPACITY
from advisor.board.spot import NO_MOVE, UNLIMITED, Spot, Table, key, unseen
from advisor.board.stock import DRAWS_KNOWN, DRAWS_NEW, STOPS
from advisor.engine.cancelling import stop_if_cancelled
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import array, new
from advisor.engine.net.exact import CLOSE, MOST_UNKNOWN, ExactSearch, OutOfWorkError, mean
from advisor.engine.net.layers import Layers
from advisor.engine.net.lines import EVERY_DRAW, MOST_LINES, Lines, rank_lines, starting_point, value_ending
from advisor.engine.net.playouts import play_out
from advisor.engine.net.replies import (
    PATIENCE,
    REPLY_BUDGET,
    REPLY_DRAWS,
    look_past,
    mean_over_stocks,
    show_one_way,
    ways_to_show,
)
from advisor.engine.solver.depth_first import ENDGAME_TABLE
from advisor.game.cards import Card
from advisor.game.goals import Goal

ROOT_BUDGET = 1500
ROOT_DRAWS = 100  # Known draws followed, under a limit on redeals.
# How much of a line's own value is mixed into the look past its card, under a limit. With free redeals none is best.
OWN_SHARE = 0.25
DAWDLING = 0.1  # Held against a line that shows no new card, when lines are tried for a proof.
SHORTER_TRIED = 6  # Lines with fewer steps, once one is proved as good as any.


class Look(NamedTuple):
    """Look `depth` cards ahead for the best `lines`, as far as they are within `margin` of the leader.

    That is the margin in an even game. It shrinks as the result becomes surer. The look is left out while more than
    `unknown` cards are unknown, since its cost grows with their number to the power of its depth.
    """

    depth: int
    lines: int
    margin: float
    unknown: int = 52


LOOKS = (Look(1, 12, 0.15), Look(2, 4, 0.04, unknown=14))
LOOKS_WITH_A_LIMIT = (Look(1, 6, 0.08),)
LOOKS_WITH_TIME = (Look(1, 32, 0.3), Look(2, 8, 0.05), *(Look(depth, 3, 0.03) for depth in range(3, 8)))


@dataclass(slots=True)
class Candidate:
    """A line of steps. Its worth is its chance of winning, or in play for score the share of the deck that goes home.

    `own` is the net's word for it, `glance` its worth one card ahead, and `worth` the best estimate so far.
    """

    steps: list[int]
    end: Spot
    ending: int
    own: float
    chance: float  # Of winning, by the net alone unless the line is exact.
    worth: float
    glance: float | None = None
    is_exact: bool = False
    is_best: bool = False  # Whether it is proved that no line is better.
    if_turned: dict[Card, float] = field(default_factory=dict)  # Filled by a look one card ahead.


class _OutOfTimeError(Exception):
    """Abandons a look ahead."""


class Lookahead:
    """Values spots of its own table with one net, for one goal."""

    def __init__(self, net: Layers, goal: Goal, hides_covered: bool = False) -> None:
        self.net, self.table, self.lines = net, new(Table), new(Lines)
        self.table.hides_covered = hides_covered
        self.lines.for_score = self.for_score = goal != "win"
        self.seen = NATIVE.zeros(ENDGAME_TABLE)
        self.deadline = float("inf")

    def starting_point(self, spot: Spot) -> Spot:
        return NATIVE(starting_point)(self.table, spot, self.lines)

    def name(self, line: Candidate) -> object:
        """The same for lines that end alike."""
        return int(key(self.table, line.end)), line.ending

    def has_few_unknown(self, spot: Spot) -> bool:
        return count(int(unseen(self.table, spot))) <= MOST_UNKNOWN

    def exact_search(self) -> ExactSearch:
        return ExactSearch(self.net, self.table, self.lines, self.seen)

    def candidates(
        self, spot: Spot, most: int, budget: int = ROOT_BUDGET, limit: int = CAPACITY, draws: int = ROOT_DRAWS
    ) -> list[Candidate]:
        """The lines that the net likes best, best first. Stopping is one only in play for score under a limit."""
        lines = self.lines
        NATIVE(rank_lines)(self.net, self.table, spot, lines, budget, limit, draws)
        worths = array(lines.worth)[: lines.size - (not self.for_score or spot.redeals == UNLIMITED)]
        return [self._read(line) for line in np.argsort(-worths, kind="stable")[:most].tolist() if worths[line] >= 0]

    def _read(self, line: int) -> Candidate:
        lines, pool = self.lines, self.lines.pool
        steps, node, parent, arrived_by = [int(lines.step[line])], lines.node[line], pool.parent, pool.arrived_by
        while node:
            steps, node = [int(arrived_by[node]), *steps], parent[node]
        end, ending, worth = Spot(*lines.ends[line].tolist()), int(lines.ending[line]), float(lines.worth[line])
        return Candidate(
            [step for step in steps if step != NO_MOVE], end, ending, worth, float(lines.chance[line]), worth
        )

    def candidate_at(self, end: Spot, ending: int) -> Candidate:
        """For a line that was found some other way."""
        end, chance, share = NATIVE(value_ending)(self.net, self.table, end, ending, self.lines)
        own = share if self.for_score else chance
        return Candidate([], end, ending, own, chance, own)

    def weigh(self, line: Candidate) -> float:
        """The line's worth: exact if that is within reach, else one card ahead."""
        if self.has_few_unknown(line.end):
            with suppress(OutOfWorkError):
                return self._settle(line, self.exact_search())
        return self._look(line, 1)

    def _settle(self, line: Candidate, search: ExactSearch) -> float:
        if line.ending != STOPS:
            ways = search.by_outcome(line.end, line.ending)
            line.worth, line.chance = mean(ways)
            self._note_cards(line, [way.worth for way in ways.values()])
        line.glance, line.is_exact = line.worth, True
        return line.worth

    def _note_cards(self, line: Candidate, worths: list[float]) -> None:
        if line.ending < DRAWS_NEW:
            line.if_turned = dict(zip(cards_in(unseen(self.table, line.end)), worths, strict=False))

    def _look(self, line: Candidate, depth: int) -> float:
        """The line's worth, averaged over every card that it could show, and so on `depth` cards deep."""
        stop_if_cancelled()
        if time.monotonic() > self.deadline:
            raise _OutOfTimeError
        if line.ending == STOPS:
            return line.own
        if depth == 1:
            ahead = NATIVE(look_past)(self.net, self.table, line.end, line.ending, self.lines, self.seen, REPLY_DRAWS)
            self._note_cards(line, array(self.lines.if_shown).tolist())
        else:
            ahead = fmean(self._best_replies(line, depth - 1))
        return ahead if line.end.redeals == UNLIMITED else OWN_SHARE * line.own + (1 - OWN_SHARE) * ahead

    def _best_replies(self, line: Candidate, depth: int) -> Iterator[float]:
        """For each card, the worth of the reply that the net likes best. Following more of them chose no better."""
        table = self.table
        known = int(table.unknown_slots), int(table.talon_cards)
        for way in range(NATIVE(ways_to_show)(table, line.end, line.ending)):
            try:
                spot = NATIVE(show_one_way)(table, line.end, line.ending, way)
                replies = self.candidates(spot, 1, REPLY_BUDGET, PATIENCE * REPLY_BUDGET, REPLY_DRAWS)
                stopping = float(self.lines.worth[self.lines.size - 1])
                depth = min(depth, max(count(int(unseen(table, spot))) - 1, 1))  # The solver takes the last card.
                best = self._look(replies[0], depth) if replies else stopping
            finally:
                table.unknown_slots, table.talon_cards = known
            yield best

    def rank(self, spot: Spot, seconds: float | None = None) -> list[Candidate]:
        """The best lines from a spot with at least two unknown cards, best first."""
        looks = LOOKS_WITH_TIME if seconds else LOOKS if spot.redeals == UNLIMITED else LOOKS_WITH_A_LIMIT
        effort = 8 if seconds else 1
        if self.has_few_unknown(spot) and (lines := self._rank_exactly(spot, effort)):
            return lines
        lines = self.candidates(spot, 2 * looks[0].lines, effort * ROOT_BUDGET, draws=effort * ROOT_DRAWS)
        started, unknown = time.monotonic(), count(int(unseen(self.table, spot)))
        for look in looks if lines else ():
            least = lines[0].worth - look.margin * self._doubt(spot, lines[0].worth)
            contenders = [line for line in lines[: look.lines] if line.worth >= least]
            if look.depth > 1 and (len(contenders) < 2 or not MOST_UNKNOWN < unknown <= look.unknown):
                break
            try:
                self.deadline = started + seconds if seconds and look.depth > 1 else float("inf")
                self._refine(lines, contenders, look.depth)
            except _OutOfTimeError:
                break
            finally:
                self.deadline = float("inf")
        return lines

    def _doubt(self, spot: Spot, worth: float) -> float:
        """1 in an even game, falling to 0 as the result becomes sure."""
        sure = count(spot.home) / 52 if self.for_score else 0
        return 2 * math.sqrt(max((worth - sure) * (1 - worth), 0))

    def _refine(self, lines: list[Candidate], contenders: list[Candidate], depth: int) -> None:
        """Look deeper at the contenders. The others keep their distance from the old leader."""
        worths = [self._look(line, depth) for line in contenders]
        for line in lines[len(contenders) :]:
            line.worth = line.worth if line.ending == STOPS else max(line.worth + worths[0] - lines[0].worth, 0.0)
        for line, worth in zip(contenders, worths, strict=True):
            line.worth = worth
            line.glance = worth if depth == 1 else line.glance
        lines.sort(key=lambda line: -line.worth)

    def _rank_exactly(self, spot: Spot, effort: int) -> list[Candidate]:
        """Lines are settled in the net's order until one does as well as hindsight, or the work runs out."""
        search, settled = self.exact_search(), dict[object, Candidate]()
        search.work *= effort
        found, every_line, is_proved = self.candidates(spot, 40), list[Candidate](), False
        found.sort(key=lambda line: DAWDLING * (line.ending == DRAWS_KNOWN) - line.own)

        def settle(line: Candidate) -> float:
            if self.name(line) not in settled:
                self._settle(line, search)
                settled[self.name(line)] = line
            return settled[self.name(line)].worth

        with suppress(OutOfWorkError):
            ceiling = cache(lambda: search.ceiling(spot))
            is_proved = any(settle(line) == 1 or settle(line) >= ceiling() - CLOSE for line in found)
            if not is_proved:
                every_line = self.candidates(spot, MOST_LINES, CAPACITY, draws=EVERY_DRAW)
                is_complete = bool(self.lines.is_complete)
                is_proved = any(settle(line) >= ceiling() - CLOSE for line in every_line) or is_complete
            steps = len(max(settled.values(), key=lambda line: line.worth).steps) if settled else 0
            shorter = [line for line in every_line or found if len(line.steps) < steps and line.ending < DRAWS_NEW]
            for line in sorted(shorter, key=lambda line: len(line.steps))[:SHORTER_TRIED]:
                settle(line)
        if not settled:
            return []
        best, *others = sorted(settled.values(), key=lambda line: -line.worth)
        # The rest are weighed if they are ever shown.
        rest = [replace(line, worth=0.0) for line in found if self.name(line) not in settled]
        return [replace(best, is_best=is_proved), *others, *rest]

    def over_stocks(
        self, spot: Spot, column: int, unknown: tuple[Card, ...], samples: int, look: bool
    ) -> tuple[float, float]:
        """The mean worth and chance over stocks that fit what is known. Every line meets the same stocks."""
        shuffles = _shuffles(unknown, samples, 0)
        return NATIVE(mean_over_stocks)(self.net, self.table, spot, column, shuffles, self.lines, self.seen, look)

    def played_out(self, end: Spot, column: int, unknown: tuple[Card, ...], games: int, seed: int) -> float:
        """The share of games that the net wins from here. One seed turns the same cards up after any line."""
        stop_if_cancelled()
        shuffles = _shuffles(unknown, games, seed)
        return NATIVE(play_out)(self.net, self.table, end, column, self.lines, self.seen, shuffles) / games


def _shuffles(cards: tuple[Card, ...], count: int, seed: int) -> Any:
    return np.random.default_rng(seed).permuted(np.tile([NUMBER_OF[card] for card in cards], (count, 1)), axis=1)
