"""The net's door: a position in, its lines and their chances out."""

from __future__ import annotations

from dataclasses import replace

from advisor.board.packing import pack
from advisor.engine.net.chances import Chances, Decided, NetLines, UnknownStock
from advisor.engine.net.exact import MOST_UNKNOWN
from advisor.engine.net.lookahead import Candidate, Lookahead
from advisor.engine.net.net import Net
from advisor.engine.net.remembering import Remembering
from advisor.engine.planner.planner import Planner
from advisor.game.goals import Goal
from advisor.game.places import as_seen, deduce_last_card
from advisor.game.position import TALON_SIZE, Position, Rules

LINES_WEIGHED = 6  # Of the planner's, where the net cannot find its own.


def _in_effect(rules: Rules) -> Rules:
    """More redeals than a look and a redeal for each card can use are as good as no limit."""
    return replace(rules, redeals=None) if (rules.redeals or 0) > 2 * TALON_SIZE else rules


def _sees_only_tops(view: Position) -> bool:
    """Whether the stock was noted in an app that leaves the covered cards of a draw unseen.

    A player with no notes knows only the top of the waste. Once drawing can show nothing new, though, the answer
    must not depend on how far the pass has got, or the advice could change its mind with each draw.
    """
    known = [at for at, card in enumerate(view.talon) if card]
    if view.rules.redeals is not None or view.rules.draw == 1 or not known or all(view.talon):
        return False
    is_top_of_waste = known == list(range(len(view.waste) - len(known), len(view.waste)))
    return not view.can_draw_new_card or (known[-1] >= len(known) and not is_top_of_waste)


class Thinker:
    """Ranks lines by what they are worth for the planner's goal. It never reads a face-down card.

    Where its own net was not trained for the rules or the goal, it uses the shipped one. Each thread needs its own.
    """

    def __init__(self, net: Net | None = None) -> None:
        self.net = net
        self._aheads: dict[tuple[Net, Goal], Lookahead] = {}
        self._last: tuple[object, list[Candidate]] = None, []
        self._last_recall: tuple[object, Remembering | None] = None, None

    def net_for(self, view: Position, goal: Goal) -> Net:
        view = replace(view, rules=_in_effect(view.rules))
        if self.net and self.net.suits(view.rules, goal, _sees_only_tops(view)):
            return self.net
        return Net.for_rules(view.rules, only_tops=_sees_only_tops(view))

    def remember(self, position: Position, planner: Planner) -> Chances:
        """The same as `think`, but with the face-down cards that the position names: the player has seen them."""
        known = replace(position, rules=_in_effect(position.rules))
        if not any(any(down) for down, _ in known.columns):
            return self.think(position, planner)
        has_few = len(as_seen(position).unknown_cards) <= MOST_UNKNOWN and bool(deduce_last_card(known).unknown_cards)
        blind = self.think(position, planner, is_ranked=has_few)
        if isinstance(blind, Decided) or (has_few and blind.best.exact and blind.best.chance == 1):
            return blind
        chances = Remembering(replace(known, waste=blind.position.waste, stock=blind.position.stock), blind)
        start = blind.ahead.starting_point(pack(blind.position, blind.ahead.table))
        choice = blind.ahead, start, known.talon, tuple((down, up[:1]) for down, up in known.columns), known.rules
        is_same = isinstance(blind, NetLines) and self._last_recall[0] == choice
        chances.choose(self._last_recall[1] if is_same else None)
        self._last_recall = choice, chances
        return chances

    def think(
        self, position: Position, planner: Planner, seconds: float | None = None, is_ranked: bool = True
    ) -> Chances:
        """The chances in a position, to be read before this thinker is asked about another.

        The planner proves what can be proved, and offers the lines where the net has none of its own. `seconds`
        buys a deeper look.
        """
        view, goal = as_seen(position), planner.goal
        view = replace(view, rules=_in_effect(view.rules))
        net = self.net_for(view, goal)
        if (net, goal) not in self._aheads:
            self._aheads[net, goal] = Lookahead(net.layers, goal, hides_covered=net.speciality == "tops")
        ahead, is_open = self._aheads[net, goal], view.face_down <= 1 and all(view.talon)
        is_blind = None in view.talon and net.speciality == "free"
        planner.compile()
        plan = planner.plan(view, LINES_WEIGHED if is_blind or is_open else 1)
        if is_open or plan.status != "playable" or plan.wins is False:
            return Decided(view, plan, planner, net, ahead)
        if is_blind:
            return UnknownStock(view, plan, planner, net, ahead)
        return NetLines(view, plan, planner, net, ahead, self._candidates(view, ahead, seconds) if is_ranked else [])

    def _candidates(self, view: Position, ahead: Lookahead, seconds: float | None) -> list[Candidate]:
        start = ahead.starting_point(pack(view, ahead.table))
        # Hops, free draws and moves that can be undone leave the same choice, so a game need not think again.
        choice = ahead, start, view.talon, tuple(up[:1] for _, up in view.columns), view.rules, seconds
        if choice != self._last[0]:
            self._last = choice, ahead.rank(start, seconds)
        return self._last[1]
