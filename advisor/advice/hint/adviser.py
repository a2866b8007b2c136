"""Ranked, explained hints."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from advisor import engine
from advisor.advice.hint import notes
from advisor.advice.hint.by_chance import ByChance
from advisor.advice.hint.by_memory import ByMemory
from advisor.advice.hint.by_tips import ByTips
from advisor.advice.hint.coach import Coach
from advisor.advice.hint.results import Hint
from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, LONGEST_THOUGHT, within
from advisor.advice.solve.blockades import stuck_cards
from advisor.formats.move_text import parse_opening
from advisor.formats.weights_text import load_weights
from advisor.game.cards import KING, Card
from advisor.game.checks import check
from advisor.game.deals import deal
from advisor.game.errors import one_of
from advisor.game.goals import Goal
from advisor.game.moves import Move
from advisor.game.places import as_seen, deduce_last_card
from advisor.game.position import Column, Position, Rules
from advisor.game.what_if import under_loosest_rules, with_cautious_depth, with_draw_1
from advisor.tips.weights import Weights
from advisor.words.language import say
from advisor.words.move_words import paragraph


@dataclass(frozen=True, slots=True)
class HintRequest:
    """The best `top` lines, or the best for `every_move`; a move to compare; and how long to think, if at all."""

    top: int = 3
    every_move: bool = False
    why: Move | str | None = None
    think: bool = False
    seconds: float | None = None
    remember: bool = False  # Whether the player has seen the face-down cards that the position names.

    def __post_init__(self) -> None:
        within("top", self.top, 1, 1000)
        within("time", 1 if self.seconds is None else self.seconds, 0.001, LONGEST_THOUGHT)


USUAL_HINT = HintRequest()


def _is_lost(plan: engine.Plan) -> bool:
    return plan.status == "dead" or plan.wins is False


def _verdict(advice: Hint, is_lost: bool) -> engine.Verdict:
    best = advice.suggestions[0] if advice.suggestions else None
    if advice.status == "won" or (best and best.basis == "proved" and best.win_chance == 1):
        return "winnable" if not advice.position.assumptions.doubts else "unknown"
    is_proved = advice.status == "dead" or (is_lost and not advice.position.assumptions.is_guess)
    return "unwinnable" if is_proved else "unknown"


class Adviser:
    """Gives hints, keeping the engine's memory from one to the next. Each thread needs its own."""

    def __init__(
        self,
        weights: str | Path | Weights | None = None,
        budget: int = DEFAULT_BUDGET,
        net: Path | None = None,
        goal: Goal = "win",
    ) -> None:
        self.goal = goal
        one_of("goal", goal, get_args(Goal))
        within("budget", budget, 1, LARGEST_BUDGET)
        self._weights, self._budget, self._net = None if weights is None else load_weights(weights), budget, net
        # By draw, since each has its own preset and net.
        self._planners: dict[int, engine.Planner] = {}
        self._thinkers: dict[int, engine.Thinker] = {}

    def planner(self, rules: Rules) -> engine.Planner:
        if rules.draw not in self._planners:
            self._planners[rules.draw] = engine.Planner(
                load_weights(self._weights, rules), self._budget, goal=self.goal
            )
        return self._planners[rules.draw]

    def think(self, view: Position, seconds: float | None = None, remember: bool = False) -> engine.Chances:
        draw = view.rules.draw
        if draw not in self._thinkers:
            self._thinkers[draw] = engine.Thinker(engine.Net.for_rules(view.rules, self._net) if self._net else None)
        if remember and view.named_face_down:
            return self._thinkers[draw].remember(view, self.planner(view.rules))
        return self._thinkers[draw].think(view, self.planner(view.rules), seconds)

    def hint(self, position: Position, request: HintRequest = USUAL_HINT) -> Hint:
        """If draw 3 was only assumed and loses, it also says what draw 1 would do."""
        position = with_cautious_depth(position)
        advice, is_lost = self._hint(position, request)
        advice = replace(advice, verdict=_verdict(advice, is_lost)) if request.remember else advice
        if not (is_lost and (other := with_draw_1(position))):
            return advice
        view = as_seen(other)
        plan = self.think(other, remember=True).plan if request.remember else self.planner(other.rules).plan(view)
        plan = self._on_what_is_sure(view, plan)
        advice = replace(advice, with_draw_1=None if advice.status == "playable" else plan.status)
        if plan.status != "playable" or (plan.wins is False and advice.status == "playable"):
            return advice
        note = notes.draw_1_differs(plan)
        nudge = advice.nudge if advice.suggestions else paragraph([advice.nudge, note])
        return replace(advice, notes=(*advice.notes, note), nudge=nudge)

    def _hint(self, position: Position, request: HintRequest) -> tuple[Hint, bool]:
        """The hint, and whether the game is lost if all that was assumed is so."""
        typed, view = check(position).hide_face_down(), as_seen(position)
        if typed.waste[-1:] == (None,) and view.waste_top:
            typed = view  # The card on top has been deduced, so the answer may name it.
        opening = () if request.why is None else parse_opening(str(request.why), view)
        planner, top = self.planner(view.rules), request.top
        thinks = request.think or request.seconds is not None or self._net or request.remember
        ranking = self._by_chance(position, request) if thinks else ByTips(view, planner, top)
        plan, is_lost = self._on_what_is_sure(view, ranking.plan), _is_lost(ranking.plan)
        if plan.status != ranking.plan.status:
            unproved = notes.no_way_on_a_guess()
            return Hint(
                position, "stuck", planner.weights.name, notes=(unproved,), nudge=unproved, goal=self.goal
            ), True
        on_the_game = () if ranking.remembers else notes.notes(view, plan, self.goal)
        remarks = (*notes.on_deduction(position, view), *on_the_game, *self._on_the_net(view))
        if plan.status != "playable":
            nudge = notes.nudge(view, plan, None)
            return Hint(
                position, plan.status, planner.weights.name, notes=remarks, nudge=nudge, goal=self.goal
            ), is_lost
        lines = ranking.suggestions(1 if request.every_move else top)
        lines = ranking.every_move(lines[0]) if request.every_move else lines
        ranking.plan = plan if ranking.remembers else ranking.plan
        coach = Coach(ranking, typed)
        suggestions, because = coach.present(lines)
        compared, comparison = coach.compare(lines[0], ranking.compared(lines[0], opening)) if opening else (None, None)
        return Hint(
            position,
            "playable",
            planner.weights.name,
            suggestions,
            tuple(notes.held_back(ranking, lines[0])),
            (*ranking.notes(lines), *remarks, *notes.on_the_stock(view, plan, lines)),
            notes.nudge(view, plan, suggestions[0]),
            compared,
            because,
            comparison,
            self.goal,
        ), is_lost

    def _by_chance(self, position: Position, request: HintRequest) -> ByChance:
        chances = self.think(position, request.seconds, request.remember)
        if not chances.remembers:
            return ByChance(chances)
        if chances.plan.wins is None and stuck_cards(position):
            chances.plan = replace(chances.plan, wins=False)
        return ByMemory(chances, deduce_last_card(position))

    def _on_the_net(self, view: Position) -> list[str]:
        net = self._thinkers[view.rules.draw].net if self._net else None
        if not net or self._thinkers[view.rules.draw].net_for(view, self.goal) is net:
            return []
        return [say("That net was not trained for these rules and this goal, so the shipped one is used.")]

    def _on_what_is_sure(self, view: Position, plan: engine.Plan) -> engine.Plan:
        """The plan without the proofs that rest on a guess."""
        if not view.assumptions.is_guess:
            return plan
        if plan.most_home is not None:
            plan = replace(plan, most_home=None, examined=0)
        loosest = under_loosest_rules(view)
        if not _is_lost(plan) or (not view.assumptions.doubts and _is_lost(self.planner(loosest.rules).plan(loosest))):
            return plan
        return replace(plan, wins=None, status="stuck" if plan.status == "dead" else plan.status)


def warm_up(think: bool = False) -> None:
    """Load, or compile, the machine code for many hints, so that none of them has to wait for it."""
    last_king = Position((Column(up=(Card(KING, "S"),)), *[Column()] * 6), foundations=(13, 13, 13, 12))
    adviser, start = Adviser(), deal(1)
    adviser.planner(start.rules).compile()
    for position in (last_king, start, replace(start, stock=(None,) * len(start.stock))):
        adviser.hint(position, HintRequest(think=think, every_move=think))
