"""Choosing among lines by looking past the cards that they turn up."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from advisor.board.bits import count, each
from advisor.board.cardsets import CARD_OF, NUMBER_OF
from advisor.board.pool import CAPACITY
from advisor.board.spot import CARD, Spot, Table, key, turn_up, unseen
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import array, new
from advisor.engine.net.layers import Layers
from advisor.engine.net.lines import (
    Lines,
    line_end,
    look_past,
    mean_over_stocks,
    rank_lines,
    starting_point,
    value_ending,
)
from advisor.engine.solver.depth_first import ENDGAME_TABLE
from advisor.game.cards import Card

ROOT_BUDGET = 1500
REPLY_BUDGET = 150
OWN_SHARE = 0.25  # How much of a line's own value is kept when it is mixed with the look past its card.
REPLIES = 3  # Replies followed further, at most, when looking more than one card ahead.
REPLY_MARGIN = 0.02


class Sweep(NamedTuple):
    """Look `depth` cards ahead for the best `lines`, as far as they are within `margin` of the leader."""

    depth: int
    lines: int
    margin: float


SWEEPS = (Sweep(1, 12, 0.15),)  # A second card ahead takes eight times as long, so it waits for more time.
SWEEPS_WITH_TIME = (Sweep(1, 32, 0.3), Sweep(2, 8, 0.05), *(Sweep(depth, 3, 0.03) for depth in range(3, 8)))


@dataclass(slots=True)
class Candidate:
    """A line of steps. `glance` is its value one card ahead, and `chance` the best estimate so far."""

    steps: list[int]
    end: Spot
    column: int
    chance: float
    own: float
    glance: float | None = None
    if_turned: dict[Card, float] = field(default_factory=dict)  # Filled by a look one card ahead.


class _OutOfTimeError(Exception):
    """Abandons a sweep of the look ahead."""


class Lookahead:
    """Values spots of its own table with one net."""

    def __init__(self, net: Layers) -> None:
        self.net, self.table, self.lines = net, new(Table), new(Lines)
        self.seen = NATIVE.zeros(ENDGAME_TABLE)
        self.deadline = float("inf")

    def starting_point(self, spot: Spot) -> Spot:
        return NATIVE(starting_point)(self.table, spot, self.lines)

    def name(self, end: Spot) -> int:
        return int(key(self.table, end))

    def is_exact(self, end: Spot) -> bool:
        """Whether every card is known once this line's card has turned up, so that the solver decides."""
        return count(unseen(self.table, end)) <= 2

    def candidates(
        self, spot: Spot, most: int, budget: int = ROOT_BUDGET, limit: int = CAPACITY, nearest: int = 0
    ) -> list[Candidate]:
        """The lines that the net likes best, best first, and then any others of the `nearest` that it found."""
        lines, pool = self.lines, self.lines.pool
        NATIVE(rank_lines)(self.net, self.table, spot, lines, budget, limit)
        chances, parent, arrived_by = array(lines.chance)[: lines.size], pool.parent, pool.arrived_by
        found = []
        best = np.argsort(-chances, kind="stable")[:most].tolist()
        for line in best + [line for line in range(min(nearest, len(chances))) if line not in best]:
            steps, node = [int(lines.step[line])], lines.node[line]
            column = int(self.table.column_of[steps[0] & CARD])
            while node:
                steps, node = [int(arrived_by[node]), *steps], parent[node]
            chance = float(chances[line])
            found.append(Candidate(steps, NATIVE(line_end)(self.table, lines, line), column, chance, chance))
        return found

    def ending(self, end: Spot, column: int) -> Candidate:
        """A candidate for a line that was found some other way."""
        end, own = NATIVE(value_ending)(self.net, self.table, end, self.lines)
        return Candidate([], end, column, own, own)

    def look(self, line: Candidate, depth: int) -> float:
        """The line's chance, averaged over every card that it could turn, and so on `depth` cards deep."""
        if time.monotonic() > self.deadline:
            raise _OutOfTimeError
        exact = self.is_exact(line.end)
        if depth == 1 or exact:
            ahead = NATIVE(look_past)(self.net, self.table, line.end, line.column, self.lines, self.seen, REPLY_BUDGET)
            chances = array(self.lines.if_turned).tolist()
            line.if_turned = {CARD_OF[card]: chances[card] for card in each(int(unseen(self.table, line.end)))}
        else:
            ahead = float(np.mean(list(self._best_replies(line, depth - 1))))
        return ahead if exact else OWN_SHARE * line.own + (1 - OWN_SHARE) * ahead

    def _best_replies(self, line: Candidate, depth: int) -> Iterator[float]:
        for card in each(int(unseen(self.table, line.end))):
            spot = turn_up(self.table, line.end, line.column, card)
            replies = self.candidates(spot, REPLIES, REPLY_BUDGET, 20 * REPLY_BUDGET)
            close = [reply for reply in replies if reply.own >= replies[0].own - REPLY_MARGIN]
            yield max((self.look(reply, depth) for reply in close), default=0.0)

    def rank(self, spot: Spot, seconds: float | None = None) -> list[Candidate]:
        """The best lines from a spot with a known talon and at least two face-down cards, best first."""
        sweeps = SWEEPS if seconds is None else SWEEPS_WITH_TIME
        budget = ROOT_BUDGET if seconds is None else 8 * ROOT_BUDGET
        # With few cards hidden the solver decides, cheaply, so no line need be left to the net.
        most = sweeps[0].lines
        lines = (
            self.candidates(spot, 3 * most, budget, nearest=most)
            if self.is_exact(spot)
            else self.candidates(spot, most, budget)
        )
        started = time.monotonic()
        for sweep in sweeps:
            contenders = [line for line in lines[: sweep.lines] if line.chance >= lines[0].chance - sweep.margin]
            if lines and self.is_exact(lines[0].end):
                contenders = lines if sweep.depth == 1 else []
            if sweep.depth > 1 and len(contenders) < 2:
                break
            try:
                self.deadline = started + seconds if seconds and sweep.depth > 1 else float("inf")
                self._refine(lines, contenders, sweep.depth)
            except _OutOfTimeError:
                break
            finally:
                self.deadline = float("inf")
        return lines

    def _refine(self, lines: list[Candidate], contenders: list[Candidate], depth: int) -> None:
        """Look deeper at the contenders. The others keep their distance from the old leader."""
        chances = [self.look(line, depth) for line in contenders]
        for line in lines[len(contenders) :]:
            line.chance = max(line.chance + chances[0] - lines[0].chance, 0.0)
        for line, chance in zip(contenders, chances, strict=True):
            line.chance = chance
            line.glance = chance if depth == 1 else line.glance
        lines.sort(key=lambda line: -line.chance)

    def over_stocks(self, spot: Spot, column: int, unknown: tuple[Card, ...], samples: int, look: bool) -> float:
        """The mean chance over stocks that fit what is known. Every line meets the same stocks."""
        cards = np.tile([NUMBER_OF[card] for card in unknown], (samples, 1))
        shuffles = np.random.default_rng(0).permuted(cards, axis=1)
        return NATIVE(mean_over_stocks)(
            self.net, self.table, spot, column, shuffles, self.lines, self.seen, REPLY_BUDGET, look
        )
