"""Games played by the tips with the stock known, in which the net values every line that they choose among."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.board.deal import Deal, column_to_turn, is_open, lay_out, reveal
from advisor.board.kernels import entry
from advisor.board.memory import Row, Rows
from advisor.board.packing import decks_of
from advisor.board.spot import UNLIMITED, Table, load, play
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import Array, new
from advisor.engine.net.layers import Activity, Layers, start_afresh, value
from advisor.engine.net.net import Net
from advisor.engine.planner.breadth_first import FOUND, Notepad, next_line, plan
from advisor.engine.planner.games import LONGEST_LINE
from advisor.engine.planner.planner import Planner, new_notepad
from advisor.engine.planner.rivals import COLUMN, END_FIELDS, SCORE, TALLY_FIELDS, WORTH, Tallies, tally_rivals
from advisor.engine.solver.steps import settle
from advisor.game.position import Rules

MOST_CHOICES, MOST_RIVALS = 21, 64  # In a game, which has a choice for each face-down card; and in a choice.
LONGEST_SEARCH = 2000  # Spots. A game with no line among so many is nearly always dead.


class Opinions(NamedTuple):
    """A row for each line: how often each weight counts in it, its score, and its worth. `sizes` divide the choices."""

    counts: Array
    scores: Array
    worths: Array
    sizes: Array


@entry
def _value_rivals(
    net: Layers, activity: Activity, table: Table, deal: Deal, pad: Notepad, decks: Rows, for_score: bool, line: Row,
    ends: Rows, tallies: Tallies, sizes: Row,
) -> tuple[int, int]:  # fmt: skip
    """Fill `tallies` with the rivals of each choice, and `sizes` with their number. Returns the rows and choices."""
    rows = choices = 0
    for game in range(len(decks)):
        spot = lay_out(table, deal, decks, game, UNLIMITED)
        start_afresh(activity)
        while not is_open(table, spot) and plan(table, spot, pad, True) == FOUND:
            for index in range(next_line(table, pad, line)):
                spot = reveal(table, deal, play(table, spot, line[index]), column_to_turn(table, spot, line[index]))
            if pad.endings > 1:
                sizes[choices] = tally_rivals(table, pad, line, tallies, rows, ends)
                for rival in range(sizes[choices]):
                    value(net, activity, table, settle(table, load(ends, rival)), ends[rival, COLUMN])
                    tallies[rows + rival, WORTH] = activity.share if for_score else activity.chance
                rows, choices = rows + sizes[choices], choices + 1
    return rows, choices


def second_opinions(planner: Planner, net: Net, rules: Rules, deals: Sequence[int]) -> Opinions:
    """The redeals are free, whatever the rules say."""
    table, pad = new(Table), new_notepad(NATIVE, planner.weights, planner.budget)
    table.draw, table.takeback, pad.patience = rules.draw, rules.takeback, LONGEST_SEARCH
    sizes, ends = np.zeros(len(deals) * MOST_CHOICES, np.int64), np.zeros((MOST_RIVALS, END_FIELDS), np.int64)
    tallies = np.zeros((len(sizes) * MOST_RIVALS, TALLY_FIELDS), np.float32)
    rows, choices = NATIVE(_value_rivals)(
        net.layers, new(Activity), table, new(Deal), pad, decks_of(tuple(deals)), planner.goal != "win",
        NATIVE.zeros(LONGEST_LINE), ends, tallies, sizes,
    )  # fmt: skip
    return Opinions(tallies[:rows, :SCORE], tallies[:rows, SCORE], tallies[:rows, WORTH], sizes[:choices])
