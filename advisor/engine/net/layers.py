"""The value net: the chance of winning from the end of a line, just before its card turns up."""

from __future__ import annotations

import math
from typing import Annotated, Protocol

import numpy as np

from advisor.board.kernels import kernel, vector_kernel
from advisor.board.memory import Grid, Ints
from advisor.board.spot import Spot, Table
from advisor.engine.net.features import FACTS, ROWS, Facts, describe

WIDE, NARROW = 64, 32
ZERO = np.float32(0)


class Layers(Protocol):
    """Facts, WIDE rectified units, NARROW rectified units, one logit. Row 0 of `first` stays zero."""

    first: Annotated[Grid, "f4", ROWS, WIDE]
    second: Annotated[Grid, "f4", NARROW, WIDE]
    second_bias: Annotated[Grid, "f4", NARROW]
    last: Annotated[Grid, "f4", NARROW]


LAYERS = ("first", "second", "second_bias", "last")


class Activity(Protocol):
    """The net's units for the spot valued last. The next spot is usually much like it."""

    sums: Annotated[Grid, "f4", WIDE]
    wide: Annotated[Grid, "f4", WIDE]
    narrow: Annotated[Grid, "f4", NARROW]
    facts: Facts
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
def forward(net: Layers, activity: Activity) -> float:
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
        activity.wide[unit] = max(activity.sums[unit], ZERO)
    logit = 0.0
    for inner in range(NARROW):
        total = net.second_bias[inner]
        for unit in range(WIDE):
            total += net.second[inner, unit] * activity.wide[unit]
        activity.narrow[inner] = max(total, ZERO)
        logit += net.last[inner] * activity.narrow[inner]
    return 1 / (1 + math.exp(-logit))


@kernel
def value(net: Layers, activity: Activity, table: Table, spot: Spot) -> float:
    describe(table, spot, activity.facts)
    return forward(net, activity)
