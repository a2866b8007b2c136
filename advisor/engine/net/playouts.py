"""Games played on from the end of a line by the net alone, as a check on its own values."""

from __future__ import annotations

from advisor.board.kernels import entry
from advisor.board.memory import Row, Rows
from advisor.board.spot import Spot, Table, load
from advisor.board.stock import STOPS, show
from advisor.engine.net.layers import Layers
from advisor.engine.net.lines import Lines
from advisor.engine.net.replies import best_reply


@entry
def play_out(net: Layers, table: Table, end: Spot, column: int, lines: Lines, seen: Row, shuffles: Rows) -> int:
    """The games won, with the stock known. In each, the face-down cards turn up in the order of one shuffle."""
    wins = 0
    for game in range(len(shuffles)):
        best_reply(net, table, show(table, end, column, shuffles[game, 0], 0, 0), lines, seen, 0)
        turned = 1
        while lines.best >= 0 and lines.ending[lines.best] != STOPS:
            spot = show(table, load(lines.ends, lines.best), lines.ending[lines.best], shuffles[game, turned], 0, 0)
            best_reply(net, table, spot, lines, seen, 0)
            turned += 1
        wins += lines.best_chance == 1
    return wins
