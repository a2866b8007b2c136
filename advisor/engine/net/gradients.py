"""Gradient descent on choices: a few rival lines from one spot, each judged after the same turned card.

That card's luck moves all the rivals' targets together. So the errors are split into their mean, which is
mostly luck and is trusted little, and their differences, which are what choosing a line depends on.
"""

from __future__ import annotations

from typing import Annotated, Protocol

import numpy as np

from advisor.board.kernels import entry, vector_kernel
from advisor.board.memory import ANY, Grid, Ints, Row
from advisor.engine.net.features import FACTS
from advisor.engine.net.layers import NARROW, WIDE, ZERO, Activity, Layers, forward, start_afresh

RIVALS = 4
TRUST_IN_MEAN = 0.2
WEIGHT_DECAY = 0.1
DAMPING = np.float32(0.01)  # Keeps a fact that is rarely seen from taking full steps on little evidence.
TINY = np.float32(1e-20)  # Keeps unused rows out of the slow subnormal range.

ExampleFacts = Annotated[Grid, "i2", ANY, FACTS]
Singles = Annotated[Grid, "f4", ANY]
Sizes = Annotated[Ints, "i1", ANY]


class Lesson(Protocol):
    """The net's units for each rival of one choice."""

    wide: Annotated[Grid, "f4", RIVALS, WIDE]
    narrow: Annotated[Grid, "f4", RIVALS, NARROW]
    blame: Annotated[Grid, "f4", RIVALS, WIDE]
    total_blame: Annotated[Grid, "f4", WIDE]
    error: Annotated[Grid, "f8", RIVALS]
    activity: Activity
    gradient: Layers


@vector_kernel
def _blame_upper_layers(net: Layers, lesson: Lesson, rival: int, error: float) -> None:
    gradient = lesson.gradient
    for unit in range(WIDE):
        lesson.blame[rival, unit] = 0
    for inner in range(NARROW):
        if lesson.narrow[rival, inner] > 0:
            share = np.float32(error * net.last[inner])
            gradient.last[inner] += error * lesson.narrow[rival, inner]
            gradient.second_bias[inner] += share
            for unit in range(WIDE):
                lesson.blame[rival, unit] += share * net.second[inner, unit]
                gradient.second[inner, unit] += share * lesson.wide[rival, unit]
    for unit in range(WIDE):
        lesson.blame[rival, unit] = lesson.blame[rival, unit] if lesson.wide[rival, unit] > 0 else ZERO


@vector_kernel
def _blame_first_layer(lesson: Lesson, facts: ExampleFacts, first: int, rivals: int) -> None:
    """Rivals share most facts, so the first one's rows take all the blame, and the others only differences."""
    gradient = lesson.gradient
    for unit in range(WIDE):
        lesson.total_blame[unit] = 0
    for rival in range(rivals):
        for unit in range(WIDE):
            lesson.total_blame[unit] += lesson.blame[rival, unit]
    for place in range(FACTS):
        shared = np.uint16(facts[first, place])
        if shared:
            for unit in range(WIDE):
                gradient.first[shared, unit] += lesson.total_blame[unit]
        for rival in range(1, rivals):
            own = np.uint16(facts[first + rival, place])
            if own != shared:
                for unit in range(WIDE):
                    gradient.first[shared, unit] -= lesson.blame[rival, unit]
                for unit in range(WIDE):
                    gradient.first[own, unit] += lesson.blame[rival, unit]
    for unit in range(WIDE):
        gradient.first[0, unit] = 0


@entry
def add_gradient(
    net: Layers, lesson: Lesson, facts: ExampleFacts, targets: Singles, rivals: Sizes, order: Row
) -> float:
    """Add the gradient of the choices that start at the examples in `order`. Returns their mean squared error."""
    activity, squares = lesson.activity, 0.0
    for turn in range(len(order)):
        first, mean = order[turn], 0.0
        start_afresh(activity)
        for rival in range(rivals[first]):
            for place in range(FACTS):
                activity.facts[place] = facts[first + rival, place]
            lesson.error[rival] = forward(net, activity) - targets[first + rival]
            mean += lesson.error[rival] / rivals[first]
            for unit in range(WIDE):
                lesson.wide[rival, unit] = activity.wide[unit]
            for inner in range(NARROW):
                lesson.narrow[rival, inner] = activity.narrow[inner]
        for rival in range(rivals[first]):
            difference = lesson.error[rival] - mean
            squares += difference * difference
            _blame_upper_layers(net, lesson, rival, difference + TRUST_IN_MEAN * mean / rivals[first])
        _blame_first_layer(lesson, facts, first, rivals[first])
    return squares / max(len(order), 1)


@vector_kernel
def _adam(weights: Singles, gradient: Singles, momentum: Singles, scale: Singles, rate: float) -> None:
    step, keep = np.float32(rate), np.float32(1 - rate * WEIGHT_DECAY)
    for index in range(len(weights)):
        slope, gradient[index] = gradient[index], 0
        momentum[index] += np.float32(0.1) * (slope - momentum[index]) + TINY
        scale[index] += np.float32(0.002) * (slope * slope - scale[index]) + TINY
        weights[index] = keep * weights[index] - step * momentum[index] / (np.sqrt(scale[index]) + DAMPING)


@entry
def descend(weights: Singles, gradient: Singles, momentum: Singles, scale: Singles, rate: float) -> None:
    """One step of AdamW on flat arrays. It clears the gradient."""
    _adam(weights, gradient, momentum, scale, rate)
    for unit in range(WIDE):
        weights[unit] = 0
