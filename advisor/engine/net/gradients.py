"""Gradient descent on choices: a few rival lines from one spot, each judged after the same new card.

That card's luck moves all the rivals' targets together. So the errors are split into their mean, which is
mostly luck and is trusted little, and their differences, which are what choosing a line depends on.
"""

from __future__ import annotations

from typing import Annotated, Protocol

import numpy as np

from advisor.board.kernels import entry, vector_kernel
from advisor.board.memory import ANY, Grid, Ints, Row
from advisor.engine.net.facts import FACTS, ROWS
from advisor.engine.net.layers import NARROW, WIDE, ZERO, Activity, Layers, forward, start_afresh

RIVALS = 4
TRUST_IN_MEAN = 0.2
WEIGHT_DECAY = 0.1
DAMPING = np.float32(0.01)  # Keeps a fact that is rarely seen from taking full steps on little evidence.
TINY = np.float32(1e-20)  # Keeps unused rows out of the slow subnormal range.

CHANCE, SHARE, AT_HOME = range(3)  # An example's two targets, and the share of the deck that is home at its start.
Targets = Annotated[Grid, "f4", ANY, 3]
ExampleFacts = Annotated[Grid, "i2", ANY, FACTS]
Singles = Annotated[Grid, "f4", ANY]
Sizes = Annotated[Ints, "i1", ANY]


class Lesson(Protocol):
    """The net's units for each rival of one choice."""

    wide: Annotated[Grid, "f4", RIVALS, WIDE]
    narrow: Annotated[Grid, "f4", RIVALS, NARROW]
    blame: Annotated[Grid, "f4", RIVALS, WIDE]
    total_blame: Annotated[Grid, "f4", WIDE]
    error: Annotated[Grid, "f8", RIVALS, 2]
    gradient: Layers
    activity: Activity
    is_met: Annotated[Ints, "i1", ROWS]  # Half of the rows never occur under one set of rules, and can be skipped.


@vector_kernel
def _blame_upper_layers(net: Layers, lesson: Lesson, rival: int, error: float, score_error: float) -> None:
    gradient = lesson.gradient
    for unit in range(WIDE):
        lesson.blame[rival, unit] = 0
    for inner in range(NARROW):
        if lesson.narrow[rival, inner] > 0:
            share = np.float32(error * net.last[inner] + score_error * net.last_for_score[inner])
            gradient.last_for_score[inner] += score_error * lesson.narrow[rival, inner]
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
            lesson.is_met[facts[first, place]] = 1
            for unit in range(WIDE):
                gradient.first[shared, unit] += lesson.total_blame[unit]
        for rival in range(1, rivals):
            own = np.uint16(facts[first + rival, place])
            if own != shared:
                lesson.is_met[facts[first + rival, place]] = 1
                for unit in range(WIDE):
                    gradient.first[shared, unit] -= lesson.blame[rival, unit]
                for unit in range(WIDE):
                    gradient.first[own, unit] += lesson.blame[rival, unit]
    for unit in range(WIDE):
        gradient.first[0, unit] = 0


@entry
def add_gradient(net: Layers, lesson: Lesson, facts: ExampleFacts, targets: Targets, rivals: Sizes, order: Row) -> None:
    """Add the gradient of the choices that start at the examples in `order`."""
    activity = lesson.activity
    for turn in range(len(order)):
        first, size, mean, score_mean = order[turn], rivals[order[turn]], 0.0, 0.0
        start_afresh(activity)
        for rival in range(size):
            example = first + rival
            for place in range(FACTS):
                activity.facts[place] = facts[example, place]
            forward(net, activity, targets[example, AT_HOME])
            lesson.error[rival, CHANCE] = activity.chance - targets[example, CHANCE]
            lesson.error[rival, SHARE] = activity.share - targets[example, SHARE]
            mean += lesson.error[rival, CHANCE] / size
            score_mean += lesson.error[rival, SHARE] / size
            for unit in range(WIDE):
                lesson.wide[rival, unit] = activity.wide[unit]
            for inner in range(NARROW):
                lesson.narrow[rival, inner] = activity.narrow[inner]
        doubt = 1 - TRUST_IN_MEAN / size
        for rival in range(size):
            error, score_error = lesson.error[rival, CHANCE], lesson.error[rival, SHARE]
            _blame_upper_layers(net, lesson, rival, error - doubt * mean, score_error - doubt * score_mean)
        _blame_first_layer(lesson, facts, first, size)


@vector_kernel
def _adam(weights: Singles, gradient: Singles, momentum: Singles, scale: Singles, lesson: Lesson, rate: float) -> None:
    step, keep = np.float32(rate), np.float32(1 - rate * WEIGHT_DECAY)
    for start in range(WIDE, len(weights), NARROW):
        if start >= ROWS * WIDE or lesson.is_met[start // WIDE]:
            for unit in range(NARROW):
                index = np.uint32(start + unit)
                slope, gradient[index] = gradient[index], 0
                momentum[index] += np.float32(0.1) * (slope - momentum[index]) + TINY
                scale[index] += np.float32(0.002) * (slope * slope - scale[index]) + TINY
                weights[index] = keep * weights[index] - step * momentum[index] / (np.sqrt(scale[index]) + DAMPING)


@entry
def descend(
    weights: Singles, gradient: Singles, momentum: Singles, scale: Singles, lesson: Lesson, rate: float
) -> None:
    """One step of AdamW on flat arrays, of all but row 0. It clears the gradient."""
    _adam(weights, gradient, momentum, scale, lesson, rate)
