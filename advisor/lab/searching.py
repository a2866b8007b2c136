"""What the two methods of tuning share: a search that moves the free weights, a generation at a time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection

import numpy as np

from advisor.lab.blocks import Entrant
from advisor.lab.checkpoints import Generation
from advisor.lab.measuring import Bench, play_all
from advisor.lab.players import Conditions
from advisor.lab.workers import Workers
from advisor.tips.weights import KEYS, Weights

TRAINING_DEALS, DEALS_PER_SEED = 10**17, 10**10  # Far above any deal that bench plays.
DEALS_PER_GENERATION = 5000

Key = tuple[str, str]


class WeightSearch(ABC):
    """A point has each free weight scaled to 0..1. A search is rebuilt from a checkpoint by its `history`."""

    entrants: int  # How many sets of weights play each generation's deals.

    def __init__(self, start: Entrant, free: list[Key], seed: int, history: list[Generation]) -> None:
        self.start, self.free, self.seed, self.history = start, free, seed, history
        self.low = np.array([KEYS[key].low for key in free], float)
        self.span = np.array([KEYS[key].high for key in free], float) - self.low
        self.centres = [(np.array([start.weights.values[key] for key in free]) - self.low) / self.span]

    @abstractmethod
    def advance(self, workers: Workers, conditions: Conditions, games: int) -> None: ...

    def weights_at(self, point: Collection[float]) -> Weights:
        values = self.low + np.clip(np.array(point), 0, 1) * self.span
        rounded = np.clip(values.round(2) + 0.0, self.low, [KEYS[key].high for key in self.free])
        return self.start.weights.with_values(dict(zip(self.free, rounded.tolist(), strict=True)))

    def best(self) -> Weights:
        """The mean of the last quarter's centres, which is steadier than any one noisy winner."""
        if not self.history:
            return self.start.weights
        return self.weights_at(np.mean(self.centres[-max(len(self.history) // 4, 1) :], axis=0))

    @property
    def games_played(self) -> int:
        return sum(generation.games for generation in self.history) * self.entrants

    @property
    def curve(self) -> tuple[float, ...]:
        return tuple((sum(row.wins) / len(row.wins) - row.start_wins) / row.games for row in self.history)

    def next_deals(self, games: int) -> range:
        first = TRAINING_DEALS + self.seed * DEALS_PER_SEED + len(self.history) * DEALS_PER_GENERATION
        return range(first, first + games)

    def play(self, workers: Workers, conditions: Conditions, games: int, others: list[Entrant]) -> list[Bench]:
        """The first weights, and then the others, on the next generation's deals."""
        results = play_all(workers, (self.start, *others), conditions, self.next_deals(games))
        if results[0].interrupted:
            raise results[0].fault or KeyboardInterrupt
        return results
