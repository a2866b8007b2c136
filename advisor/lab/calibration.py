"""Fitting a net's figures to what the engine really achieves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.advice.limits import DEFAULT_BUDGET
from advisor.engine import Net, Planner, Rated, Thinker
from advisor.formats.weights_text import load_weights
from advisor.game.position import Position, Rules
from advisor.game.stock_memory import Stock
from advisor.lab.players import Conditions
from advisor.lab.playing import by_chance, play_game
from advisor.lab.workers import Workers

CALIBRATION_DEALS = 3 * 10**17  # Apart from those of bench and tune.
PRIOR_WEIGHT = 30.0  # Holds the fit near "no change" when there are few games.
REDEALS = {3: (2, 2, 2, 2, 2, 2, 0, 1, 3, 5), 1: (0, 0, 0, 0, 2, 2, 2, 2, 1, 4)}

Numbers = NDArray[np.float64]


class Fit(NamedTuple):
    calibration: Numbers
    wins: int


class Forecasts(NamedTuple):
    """What the engine made of each position in which it chose a line, and the cards home at the end."""

    conditions: Conditions
    made: list[tuple[Position, Rated]]
    home: int


def forecast_game(net: Net, conditions: Conditions, number: int) -> Forecasts:
    made: list[tuple[Position, Rated]] = []
    planner = Planner(load_weights(None, conditions.rules), DEFAULT_BUDGET, goal=conditions.goal)
    thinker = Thinker(net)
    _, end = play_game(number, conditions, by_chance(planner, thinker, made))
    its_own = [(view, rated) for view, rated in made if thinker.net_for(view, conditions.goal) is net]
    return Forecasts(conditions, its_own, sum(end.foundations))


def _any_game(net: Net, number: int) -> Forecasts:
    """Under one of the conditions that the net is for."""
    random = Random(number)
    is_limited = net.speciality == "limited"
    rules = Rules(net.draw, random.choice(REDEALS[net.draw]) if is_limited else None, random.random() < 0.75)
    stock: Stock = "learned" if random.random() < (0.7 if is_limited else 0.3) else "known"
    conditions = Conditions(rules, "tops" if net.speciality == "tops" else stock, random.choice(("win", "score")))
    return forecast_game(net, conditions, number)


def calibrate(workers: Workers, net: Net, seed: int, games: int, progress: Callable[[int], None]) -> Fit:
    """The net must not be calibrated yet."""
    first, wins = CALIBRATION_DEALS + seed * 10**10, 0
    chances: list[list[float]] = []
    shares: list[list[float]] = []
    for done, game in enumerate(workers.map(partial(_any_game, net), range(first, first + games)), 1):
        for position, rated in game.made:
            out = 52 - sum(position.foundations)
            if not rated.exact:
                chances.append([*net.terms(rated.chance, position, game.conditions.goal), game.home == 52])
            if not rated.exact and game.conditions.goal != "win":
                expected, achieved = (1 - (52 - home) / out for home in (52 * rated.worth, game.home))
                shares.append([*net.terms(expected, position, "score"), achieved])
        wins += game.home == 52
        progress(done)
    return Fit(
        np.array([_regression(rows, start) for rows, start in zip((chances, shares), net.calibration, strict=True)]),
        wins,
    )


def _regression(rows: list[list[float]], no_change: Numbers) -> Numbers:
    """Logistic regression of each row's last number on its others, by Newton's method."""
    table = np.reshape(rows, (-1, len(no_change) + 1))
    inputs, results, weights = table[:, :-1], table[:, -1], no_change.copy()
    for _ in range(20):
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs + PRIOR_WEIGHT * np.eye(len(weights))
        step = np.linalg.solve(curvature, inputs.T @ (fitted - results) + PRIOR_WEIGHT * (weights - no_change))
        weights -= np.clip(step, -0.25, 0.25)
    weights[0] = max(weights[0], 0.1)
    return weights
