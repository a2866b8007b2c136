"""Fitting a net's chances to how often the engine really wins."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from advisor.advice.limits import DEFAULT_BUDGET
from advisor.engine import Net, Planner, Thinker
from advisor.formats.weights_text import load_weights
from advisor.game.position import Rules
from advisor.lab.players import Conditions
from advisor.lab.playing import by_chance, play_game
from advisor.lab.workers import Workers

CALIBRATION_DEALS = 3 * 10**17  # Apart from those of bench and tune.
PRIOR_WEIGHT = 30.0  # Holds the line near "no change" when there are few games.


class Fit(NamedTuple):
    slope: float
    shift: float
    wins: int


def forecast_game(net: Net, number: int) -> tuple[list[float], bool]:
    """The chance that the engine gave at each decision of a game, and whether it won."""
    forecasts: list[float] = []
    rules = Rules(net.draw)
    planner = Planner(load_weights(None, rules), DEFAULT_BUDGET)
    _, end = play_game(number, Conditions(rules), by_chance(planner, Thinker(net), forecasts))
    return forecasts, end.won


def calibrate(workers: Workers, net: Net, seed: int, games: int, progress: Callable[[int], None]) -> Fit:
    """Logistic regression of results on the log-odds of the forecasts, by Newton's method."""
    first = CALIBRATION_DEALS + seed * 10**10
    chances: list[float] = []
    results: list[bool] = []
    wins = 0
    for done, (forecasts, won) in enumerate(workers.map(partial(forecast_game, net), range(first, first + games)), 1):
        chances += forecasts
        results += [won] * len(forecasts)
        wins += won
        progress(done)
    clipped = np.clip(chances, 1e-4, 1 - 1e-4)
    inputs = np.column_stack([np.log(clipped / (1 - clipped)), np.ones(len(clipped))])
    no_change = np.array([1.0, 0.0])
    line = no_change.copy()
    for _ in range(20):
        fitted = 1 / (1 + np.exp(-inputs @ line))
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs + PRIOR_WEIGHT * np.eye(2)
        step = np.linalg.solve(curvature, inputs.T @ (fitted - results) + PRIOR_WEIGHT * (line - no_change))
        line -= np.clip(step, -0.25, 0.25)
    return Fit(max(float(line[0]), 0.1), float(line[1]), wins)
