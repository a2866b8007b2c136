"""What the length of a line counts against it, in points. This orders lines, and is no part of a score."""

from __future__ import annotations

from typing import NamedTuple

from advisor.board.bits import count
from advisor.board.kernels import small_kernel
from advisor.board.spot import Spot, Table, unseen
from advisor.tips.sheet import Sheet
from advisor.tips.tip1_look_before_you_draw import EACH_MOVE

LATE = 20  # With fewer cards than this face down and in the talon, the tips' points say little about who wins.
TIE_BREAK = 1e-6  # A move costs this much even when tip 1 is off.


class Effort(NamedTuple):
    """For each card moved, and for each draw or redeal."""

    move: float
    click: float


NO_EFFORT = Effort(0.0, 0.0)


@small_kernel
def effort_in(sheet: Sheet, table: Table, spot: Spot, counts_passes: bool) -> Effort:
    """It is slight unless tip 1 counts moves, and lines can be planned through the stock."""
    if counts_passes or spot.talon & table.unknown_slots or not sheet.weights[EACH_MOVE]:
        return Effort(TIE_BREAK, 0.15)
    is_late = count(unseen(table, spot)) + count(spot.talon) < LATE
    return Effort(2.0, 1.4) if is_late else Effort(TIE_BREAK, 0.4)
