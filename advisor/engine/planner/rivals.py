"""Every line of a plan, as the number of times that each weight counts in it. Weights are fitted to these."""

from __future__ import annotations

from typing import Annotated

from advisor.board.deal import column_to_turn
from advisor.board.kernels import kernel
from advisor.board.memory import ANY, Grid, Row, Rows
from advisor.board.spot import SPOT_FIELDS, Table, load, play, store
from advisor.engine.planner.breadth_first import END, WEIGHT_COUNT, Notepad, read_line, score_line

# After a line's counts come its score, and a place for its worth.
SCORE, WORTH, TALLY_FIELDS = range(WEIGHT_COUNT, WEIGHT_COUNT + 3)
COLUMN, END_FIELDS = SPOT_FIELDS, SPOT_FIELDS + 1  # After a line's end comes the column in which it turns a card.
Tallies = Annotated[Grid, "f4", ANY, TALLY_FIELDS]


@kernel
def tally_rivals(table: Table, pad: Notepad, moves: Row, tallies: Tallies, first: int, ends: Rows) -> int:
    """Tally the last plan's lines from row `first` on, as far as `ends` has room. The plan cannot be read after it."""
    root, sheet, rivals = load(pad.pool.spots, 0), pad.sheet, 0
    for is_counting in range(2):
        sheet.explaining, rivals = is_counting, 0
        for weight in range(WEIGHT_COUNT * is_counting):
            sheet.weights[weight] = 1
        for link in range(pad.links):
            node, move, row = pad.link[link, 0], pad.link[link, 1], first + rivals
            if pad.link[link, 2] == END and rivals < len(ends):
                score_line(table, root, root, sheet, moves, read_line(pad, node, move, moves))
                for noted in range(sheet.entries):
                    tallies[row, sheet.kind[noted]] += sheet.points[noted]
                if not is_counting:
                    tallies[row, SCORE], spot = sheet.score, load(pad.pool.spots, node)
                    store(ends, rivals, play(table, spot, move))
                    ends[rivals, COLUMN] = column_to_turn(table, spot, move)
                rivals += 1
    return rivals
