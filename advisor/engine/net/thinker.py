"""The net's door: a position in, its lines and their chances out."""

from __future__ import annotations

from advisor.board.packing import pack
from advisor.engine.net.chances import Chances, Decided, KnownStock, LimitedRedeals, UnknownStock
from advisor.engine.net.lookahead import Candidate, Lookahead
from advisor.engine.net.net import Net
from advisor.engine.planner.planner import Planner
from advisor.game.position import Position
from advisor.game.records import as_seen

LINES_WEIGHED = 6  # Of the planner's, where the net cannot find its own.


class Thinker:
    """Ranks lines by the chance of winning. It never reads a face-down card. Each thread needs its own."""

    def __init__(self, net: Net) -> None:
        self.net, self._ahead = net, Lookahead(net.layers)
        self._last: tuple[object, list[Candidate]] = None, []

    def think(self, position: Position, planner: Planner, seconds: float | None = None) -> Chances:
        """The chances in a position, to be read before this thinker is asked about another.

        The planner proves what can be proved, and offers the lines where the net has none of its own. `seconds`
        buys a deeper look.
        """
        view = as_seen(position)
        is_blind, is_limited = None in view.talon, view.rules.redeals is not None
        planner.compile()
        plan = planner.plan(view, LINES_WEIGHED if is_blind or is_limited or view.face_down <= 1 else 1)
        if is_blind:
            return UnknownStock(view, plan, planner, self.net, self._ahead)
        if view.face_down <= 1 or plan.status != "playable":
            return Decided(view, plan, planner, self.net, self._ahead)
        rater = LimitedRedeals if is_limited else KnownStock
        return rater(view, plan, planner, self.net, self._ahead, self._candidates(view, seconds))

    def _candidates(self, view: Position, seconds: float | None) -> list[Candidate]:
        start = self._ahead.starting_point(pack(view, self._ahead.table))
        # Draws, hops and moves that can be undone leave the same choice, so a game need not think again.
        choice = start, view.talon, tuple(up[:1] for _, up in view.columns), view.rules, seconds
        if choice != self._last[0]:
            self._last = choice, self._ahead.rank(start, seconds)
        return self._last[1]
