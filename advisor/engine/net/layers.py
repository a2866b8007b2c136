"""The value net: the chance of winning and the cards that will go home, from a line's end, before its new card."""

from __future__ import annotations

import math
from typing import Annotated, Protocol

import numpy as np

from advisor.board.bits import count
from advisor.board.kernels import kernel, vector_kernel
from advisor.board.memory import Grid, Ints
from advisor.board.spot import Spot, Table
from advisor.engine.net.facts import FACTS, ROWS, Facts
from advisor.engine.net.features import describe

WIDE, NARROW = 64, 32
ZERO = np.float32(0)


class Layers(Protocol):
    """Facts, WIDE rectified units, NARROW rectified units, and a logit for each goal. Row 0 of `first` stays zero."""

    first: Annotated[Grid, "f4", ROWS, WIDE]
    last_for_score: Annotated[Grid, "f4", NARROW]
    second: Annotated[Grid, "f4", NARROW, WIDE]
    second_bias: Annotated[Grid, "f4", NARROW]
    last: Annotated[Grid, "f4", NARROW]


LAYERS = ("first", "last_for_score", "second", "second_bias", "last")


class Activity(Protocol):
    """The net's units for the spot valued last. The next spot is usually much like it."""

    sums: Annotated[Grid, "f4", WIDE]
    wide: Annotated[Grid, "f4", WIDE]
    narrow: Annotated[Grid, "f4", NARROW]
    chance: float  # Of winning, in play for the win.
    share: float  # Of the deck that will go home, in play for score.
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
def forward(net: Layers, activity: Activity, at_home: float) -> None:
    """Value the facts. `at_home` is the share of the deck that is home already."""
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
    logit = score_logit = 0.0
    for inner in range(NARROW):
        total = net.second_bias[inner]
        for unit in range(WIDE):
            total += net.second[inner, unit] * activity.wide[unit]
        activity.narrow[inner] = max(total, ZERO)
        logit += net.last[inner] * activity.narrow[inner]
        score_logit += net.last_for_score[inner] * activity.narrow[inner]
    activity.chance = 1 / (1 + math.exp(-logit))
    activity.share = at_home + (1 - at_home) / (1 + math.exp(-score_logit))


@kernel
def value(net: Layers, activity: Activity, table: Table, end: Spot, ending: int) -> None:
    describe(table, end, ending, activity.facts)
    forward(net, activity, count(end.home) / 52)
