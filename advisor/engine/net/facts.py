"""The layout of what the value net sees: one row of its first layer for each small fact.

No fact names a suit or a colour, so the net treats alike all positions that differ by a swap of suits.
Each fact has its own place in the list, which lets the net update only what changed. Row 0 is "nothing".
Saved nets depend on these rows, so new kinds go at the end.
"""

from __future__ import annotations

from typing import Annotated

from advisor.board.memory import Ints

# Where each kind of fact starts among the rows; the products are how many values it takes.
CARD = 1
BLOCKERS = CARD + 13 * 10 * 5 * 2
CLASS = BLOCKERS + 13 * 4 * 4 * 4 * 2
CHAIN = CLASS + 13 * 15 * 15
SLOT = CHAIN + 15 * 15 * 15
NEIGHBOURS = SLOT + 24 * 2 * 4 * 8
COLUMN = NEIGHBOURS + 3 * 8 * 5 * 5 * 3
COUNTS = COLUMN + 8 * 14 * 4
KINGS_LEFT = COUNTS + 22 * 25
SUIT = KINGS_LEFT + 8 * 5 * 5
OPTIONS = SUIT + 14 * 14
PROSPECT = ROWS_IN_VERSION_1 = OPTIONS + 4 * 6 * 8
COLUMN_PROSPECT = PROSPECT + 4 * 13 * 6 * 4 * 2
STRANDED = COLUMN_PROSPECT + 4 * 8 * 4
GAIN = STRANDED + 4 * 8 * 25
TAKEBACK = GAIN + 4 * 16 * 8
TIMING = TAKEBACK + 2 * 14
ORDER = TIMING + 3 * 10 * 3 * 8 * 5
NEXT_EVENT = ORDER + 3 * 4 * 4 * 5 * 5 * 2
PASSES_LEFT = NEXT_EVENT + 4 * 8 * 25
UNKNOWN = PASSES_LEFT + 22 * 8 * 5
ROWS = UNKNOWN + 22 * 25

# And where it starts in the list of facts. Timing and order take the places of slots and their neighbours.
AT_BLOCKERS, AT_CLASS, AT_CHAIN, AT_SLOT, AT_NEIGHBOURS, AT_COLUMN = 52, 104, 130, 156, 180, 204
AT_COUNTS, AT_KINGS, AT_OPTIONS, AT_SUIT, AT_PROSPECT, AT_COLUMN_PROSPECT = 211, 212, 213, 214, 218, 270
AT_STRANDED, AT_GAIN, AT_TAKEBACK, AT_NEXT_EVENT, AT_PASSES_LEFT, AT_UNKNOWN = range(277, 283)
FACTS = 283
Facts = Annotated[Ints, "i2", FACTS]
