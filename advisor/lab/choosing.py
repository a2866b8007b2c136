"""A model of choosing among lines: each is the likelier the higher its score. Weights are fitted by Newton's method."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

POINTS_FOR_E = 2.5  # A line with this many points more is e times as likely.


class Slope(NamedTuple):
    """How the misfit changes with each weight, and how that changes in turn."""

    gradient: Numbers
    curvature: Numbers


class Rivals:
    """Rows for the lines of many choices, one after another. `counts` has how often each weight counts in a line."""

    def __init__(self, counts: Numbers, sizes: NDArray[np.int64]) -> None:
        self.counts, self.sizes, self.starts = counts, sizes, np.cumsum(sizes) - sizes

    def shares(self, logarithms: Numbers) -> Numbers:
        """They add up to one in each choice."""
        odds = np.exp(logarithms - np.repeat(np.maximum.reduceat(logarithms, self.starts), self.sizes))
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, self.starts), self.sizes))

    def slope(self, scores: Numbers, wanted: Numbers) -> Slope:
        """Of the cross-entropy between the shares that are `wanted` and those that the scores give."""
        shares, counts = self.shares(scores / POINTS_FOR_E), self.counts / POINTS_FOR_E
        weighted = counts * shares[:, None]
        means = np.add.reduceat(weighted, self.starts)
        return Slope((shares - wanted) @ counts, weighted.T @ counts - means.T @ means)


def step_within(slope: Slope, least: Numbers, most: Numbers) -> Numbers:
    """The best change of the weights within these bounds, found one weight at a time."""
    step = np.zeros_like(least)
    for place in list(range(len(step))) * 100:
        change = (slope.gradient[place] + slope.curvature[place] @ step) / slope.curvature[place, place]
        step[place] = min(max(step[place] - change, least[place]), most[place])
    return step
