"""Tuning by the engine: the weights are fitted to its values of the lines that the tips choose among."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from advisor.engine import Net, second_opinions
from advisor.game.position import Rules
from advisor.lab.blocks import Entrant
from advisor.lab.checkpoints import Generation
from advisor.lab.choosing import POINTS_FOR_E, Rivals, Slope, step_within
from advisor.lab.players import Conditions
from advisor.lab.searching import Key, WeightSearch
from advisor.lab.workers import Workers
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.weights import KEYS

BLOCK_GAMES = 50
WORTH_FOR_E = 0.02  # A line worth this much more should become e times as likely as it is.
# For each game. The first draws the weights towards the textbook's, and the second keeps each step short.
SHRINKING, CAUTION = 0.003, 0.02


def _slope_in(entrant: Entrant, net: Net, rules: Rules, free: list[int], deals: range) -> Slope:
    """Only the lines that the tips might choose count for much, so no weight is spent on ranking the poor ones."""
    counts, scores, worths, sizes = second_opinions(entrant.planner(), net, rules, deals)
    choices = Rivals(counts[:, free].astype(float), sizes)
    return choices.slope(scores, choices.shares(scores / POINTS_FOR_E + worths / WORTH_FOR_E))


class Fitting(WeightSearch):
    """A generation's one candidate is where its step led. Its wins are those of the weights before the step."""

    entrants = 2

    def __init__(self, start: Entrant, free: list[Key], seed: int, history: list[Generation]) -> None:
        super().__init__(start, free, seed, history)
        self.centres += [np.array(generation.candidates[0]) for generation in history]

    def advance(self, workers: Workers, conditions: Conditions, games: int) -> None:
        now, deals = replace(self.start, weights=self.weights_at(self.centres[-1])), self.next_deals(games)
        start, played = self.play(workers, conditions, games, [now])
        places = [WEIGHTS.index(KEYS[key]) for key in self.free]
        slope_in = partial(_slope_in, now, Net.for_rules(conditions.rules), conditions.rules, places)
        slopes = list(workers.map(slope_in, (deals[at : at + BLOCK_GAMES] for at in range(0, games, BLOCK_GAMES))))
        values = np.array([now.weights.values[key] for key in self.free])
        textbook = np.array([KEYS[key].defaults[key[0]] for key in self.free])
        slope = Slope(
            sum((one.gradient for one in slopes), games * SHRINKING * (values - textbook)),
            sum((one.curvature for one in slopes), games * (SHRINKING + CAUTION) * np.eye(len(values))),
        )
        step = step_within(slope, self.low - values, self.low + self.span - values)
        self.centres.append(((values + step - self.low) / self.span).round(4))
        self.history.append(Generation([self.centres[-1].tolist()], [played.achieved], start.achieved, games))
