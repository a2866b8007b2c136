"""Gradient descent on choices: a few rival lines from one spot, each judged after the same turned card.

That card's luck moves all the rivals' targets together. So the errors are split into their mean, which is
mostly luck and is trusted little, and their differences, which are what choosing a line depends on.
"""

from __future__ import annotations

from typing import Annotated, Protocol

import numpy as np

from advisor.engine.compiler import entry, vector_kernel
from advisor.engine.features import FACTS
from advisor.engine.net import NARROW, WIDE, ZERO, Activity, Net, forward, start_afresh
from advisor.engine.records import Array

RIVALS = 4
TRUST_IN_MEAN = 0.15


class Lesson(Protocol):
    """The net's units for each rival of one choice."""

    wide: Annotated[Array, "f4", RIVALS, WIDE]
    narrow: Annotated[Array, "f4", RIVALS, NARROW]
    blame: Annotated[Array, "f4", RIVALS, WIDE]
    total_blame: Annotated[Array, "f4", WIDE]
    error: Annotated[Array, "f8", RIVALS]
    activity: Activity


@vector_kernel
def _correct_upper_layers(net: Net, lesson: Lesson, rival: int, error: float) -> None:
    for unit in range(WIDE):
        lesson.blame[rival, unit] = 0
    for inner in range(NARROW):
        if lesson.narrow[rival, inner] > 0:
            share = np.float32(error * net.last[inner])
            net.last[inner] -= error * lesson.narrow[rival, inner]
            net.second_bias[inner] -= share
            for unit in range(WIDE):
                lesson.blame[rival, unit] += share * net.second[inner, unit]
                net.second[inner, unit] -= share * lesson.wide[rival, unit]
    for unit in range(WIDE):
        lesson.blame[rival, unit] = lesson.blame[rival, unit] if lesson.wide[rival, unit] > 0 else ZERO


@vector_kernel
def _correct_first_layer(net: Net, lesson: Lesson, facts: Array, first: int, rivals: int) -> None:
    """Rivals share most facts, so the first one's rows take all the blame, and the others only differences."""
    for unit in range(WIDE):
        lesson.total_blame[unit] = 0
    for rival in range(rivals):
        for unit in range(WIDE):
            lesson.total_blame[unit] += lesson.blame[rival, unit]
    for place in range(FACTS):
        shared = np.uint16(facts[first, place])
        if shared:
            for unit in range(WIDE):
                net.first[shared, unit] -= lesson.total_blame[unit]
        for rival in range(1, rivals):
            own = np.uint16(facts[first + rival, place])
            if own != shared:
                for unit in range(WIDE):
                    net.first[shared, unit] += lesson.blame[rival, unit]
                for unit in range(WIDE):
                    net.first[own, unit] -= lesson.blame[rival, unit]
    for unit in range(WIDE):
        net.first[0, unit] = 0


@entry
def learn(net: Net, lesson: Lesson, facts: Array, targets: Array, rivals: Array, order: Array, rate: float) -> float:
    """Train on the choices that start at the examples in `order`. Returns the mean squared difference error."""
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
            _correct_upper_layers(net, lesson, rival, rate * (difference + TRUST_IN_MEAN * mean / rivals[first]))
        _correct_first_layer(net, lesson, facts, first, rivals[first])
    return squares / max(len(order), 1)
