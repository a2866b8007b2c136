"""Tuning by counting wins, with CMA-ES."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from cmaes import CMA

from advisor.lab.blocks import Entrant
from advisor.lab.checkpoints import Generation
from advisor.lab.players import Conditions
from advisor.lab.searching import Key, WeightSearch
from advisor.lab.workers import Workers

POPULATION = 24
MOST_GENERATIONS = 5000
FIRST_STEP = 0.08  # As a share of each weight's range.


class Evolution(WeightSearch):
    entrants = POPULATION + 1

    def __init__(self, start: Entrant, free: list[Key], seed: int, history: list[Generation]) -> None:
        super().__init__(start, free, seed, history)
        # No bounds here: candidates are clipped instead, so that a weight can settle on its range's edge.
        self.optimiser = CMA(self.centres[0], FIRST_STEP, population_size=POPULATION)
        for generation in history:
            self._tell(generation)

    def _tell(self, generation: Generation) -> None:
        points = np.array(generation.candidates)
        overshoot = ((points - np.clip(points, 0, 1)) ** 2).sum(axis=1)
        shares = np.array(generation.wins) / generation.games / (1 if self.start.goal == "win" else 52)
        self.optimiser.tell(list(zip(points, overshoot - shares, strict=True)))
        self.centres.append(self.optimiser.mean.copy())

    def advance(self, workers: Workers, conditions: Conditions, games: int) -> None:
        self.optimiser.reseed_rng((self.seed * MOST_GENERATIONS + len(self.history)) % 2**32)
        points = [self.optimiser.ask().round(4).tolist() for _ in range(POPULATION)]
        candidates = [replace(self.start, weights=self.weights_at(point)) for point in points]
        start, *results = self.play(workers, conditions, games, candidates)
        generation = Generation(points, [result.achieved for result in results], start.achieved, games)
        self._tell(generation)
        self.history.append(generation)
