"""The value net: the chance of winning from the end of a line, just before its card turns up."""

from __future__ import annotations

import math
from typing import Annotated, Protocol

import numpy as np

from advisor.engine.compiler import entry, kernel, vector_kernel
from advisor.engine.features import FACTS, ROWS, describe
from advisor.engine.records import Array, Ints
from advisor.engine.spot import Spot, Table

WIDE, NARROW = 64, 32
_ZERO = np.float32(0)


class Net(Protocol):
    """Facts, WIDE rectified units, NARROW rectified units, one logit. Row 0 of `first` stays zero."""

    first: Annotated[Array, "f4", ROWS, WIDE]
    second: Annotated[Array, "f4", NARROW, WIDE]
    second_bias: Annotated[Array, "f4", NARROW]
    last: Annotated[Array, "f4", NARROW]


LAYERS = ("first", "second", "second_bias", "last")


class Activity(Protocol):
    """The net's units for the spot valued last. The next spot is usually much like it."""

    sums: Annotated[Array, "f4", WIDE]
    wide: Annotated[Array, "f4", WIDE]
    narrow: Annotated[Array, "f4", NARROW]
    blame: Annotated[Array, "f4", WIDE]
    facts: Annotated[Ints, "i2", FACTS]
    summed: Annotated[Ints, "i2", FACTS]
    changed: Annotated[Ints, "i2", FACTS]


@kernel
def start_afresh(activity: Activity) -> None:
    """Drop the running sums, so that rounding in earlier work cannot reach the next answer."""
    for unit in range(WIDE):
        activity.sums[unit] = 0
    for place in range(FACTS):
        activity.summed[place] = 0


@vector_kernel
def _forward(net: Net, activity: Activity) -> float:
    changes = 0
    for place in range(FACTS):
        activity.changed[changes] = place
        changes += activity.facts[place] != activity.summed[place]
    for change in range(changes):
        place = activity.changed[change]
        added, dropped = np.uint16(activity.facts[place]), np.uint16(activity.summed[place])
        activity.summed[place] = activity.facts[place]
        for unit in range(WIDE):
            activity.sums[unit] += net.first[added, unit] - net.first[dropped, unit]
    for unit in range(WIDE):
        activity.wide[unit] = max(activity.sums[unit], _ZERO)
    logit = 0.0
    for inner in range(NARROW):
        total = net.second_bias[inner]
        for unit in range(WIDE):
            total += net.second[inner, unit] * activity.wide[unit]
        activity.narrow[inner] = max(total, _ZERO)
        logit += net.last[inner] * activity.narrow[inner]
    return 1 / (1 + math.exp(-logit))


@kernel
def value(net: Net, activity: Activity, table: Table, spot: Spot) -> float:
    describe(table, spot, activity.facts)
    return _forward(net, activity)


@vector_kernel
def _backward(net: Net, activity: Activity, error: float) -> None:
    """One step of gradient descent on cross-entropy. `error` includes the learning rate."""
    for unit in range(WIDE):
        activity.blame[unit] = 0
    for inner in range(NARROW):
        if activity.narrow[inner] > 0:
            share = np.float32(error * net.last[inner])
            net.last[inner] -= error * activity.narrow[inner]
            net.second_bias[inner] -= share
            for unit in range(WIDE):
                activity.blame[unit] += share * net.second[inner, unit]
                net.second[inner, unit] -= share * activity.wide[unit]
    for unit in range(WIDE):
        activity.blame[unit] = activity.blame[unit] if activity.wide[unit] > 0 else _ZERO
    for place in range(FACTS):
        row = np.uint16(activity.facts[place])
        if row:
            for unit in range(WIDE):
                net.first[row, unit] -= activity.blame[unit]


@entry
def learn(net: Net, activity: Activity, facts: Array, targets: Array, order: Array, rate: float) -> float:
    """Train on the examples in `order`, and return the mean squared error met on the way."""
    squares = 0.0
    for turn in range(len(order)):
        example = order[turn]
        start_afresh(activity)
        for place in range(FACTS):
            activity.facts[place] = facts[example, place]
        error = _forward(net, activity) - targets[example]
        squares += error * error
        _backward(net, activity, rate * error)
    return squares / max(len(order), 1)
