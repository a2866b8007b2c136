"""Ranked, explained hints."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import get_args

from advisor import engine
from advisor.advice.hint import notes
from advisor.advice.hint.by_chance import ByChance
from advisor.advice.hint.by_tips import ByTips
from advisor.advice.hint.coach import Coach
from advisor.advice.hint.results import Hint
from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, LONGEST_THOUGHT, within
from advisor.advice.loading import as_loaded
from advisor.formats.move_text import parse_opening
from advisor.formats.weights_text import load_weights
from advisor.game.arguments import checked
from advisor.game.cards import KING, Card
from advisor.game.checks import check
from advisor.game.deals import deal
from advisor.game.doubts import Guess
from advisor.game.errors import one_of
from advisor.game.goals import Goal
from advisor.game.moves import Move
from advisor.game.position import Column, Position, Rules
from advisor.game.records import as_seen
from advisor.game.sightings import under_loosest_rules
from advisor.tips.weights import Weights
from advisor.words.language import say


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

    def think(self, view: Position, seconds: float | None = None) -> engine.Chances:
        draw = view.rules.draw
        if draw not in self._thinkers:
            self._thinkers[draw] = engine.Thinker(engine.Net.for_rules(view.rules, self._net) if self._net else None)
        return self._thinkers[draw].think(view, self.planner(view.rules), seconds)

    def hint(
        self,
        position: Position,
        *,
        top: int = 3,
        every_move: bool = False,
        why: Move | str | None = None,
        think: bool = False,
        seconds: float | None = None,
        guess: Guess = Guess.NOTHING,
    ) -> Hint:
        within("top", top, 1, 1000)
        if seconds is not None:
            within("time", seconds, 0.001, LONGEST_THOUGHT)
        typed, view = check(position).hide_face_down(), as_seen(position)
        if typed.waste[-1:] == (None,) and view.waste_top:
            typed = view  # The card on top has been deduced, so the answer may name it.
        opening = () if why is None else parse_opening(str(why), view)
        planner = self.planner(view.rules)
        thinks = think or seconds is not None or self._net
        ranking = ByChance(self.think(view, seconds), bool(guess)) if thinks else ByTips(view, planner, top)
        plan = ranking.plan
        if guess and (plan.status == "dead" or plan.wins is False) and not self._is_lost_anyway(view, guess):
            if plan.status != "playable":
                unproved = notes.no_way_on_a_guess()
                return Hint(position, "stuck", planner.weights.name, notes=(unproved,), nudge=unproved, goal=self.goal)
            plan = replace(plan, wins=None)
        plan = replace(plan, most_home=None, examined=0) if guess and plan.most_home is not None else plan
        remarks = (*notes.on_deduction(position, view), *notes.notes(view, plan, self.goal), *self._on_the_net(view))
        if plan.status != "playable":
            nudge = notes.nudge(view, plan, None)
            return Hint(position, plan.status, planner.weights.name, notes=remarks, nudge=nudge, goal=self.goal)
        lines = ranking.suggestions(1 if every_move else top)
        lines = ranking.every_move(lines[0]) if every_move else lines
        coach = Coach(ranking, typed)
        suggestions, because = coach.present(lines)
        compared, comparison = coach.compare(lines[0], ranking.compared(lines[0], opening)) if opening else (None, None)
        return Hint(
            position,
            "playable",
            planner.weights.name,
            suggestions,
            tuple(notes.held_back(planner, view, plan, lines[0])),
            (*ranking.notes(lines), *remarks, *notes.on_the_stock(view, plan, lines)),
            notes.nudge(view, plan, suggestions[0]),
            compared,
            because,
            comparison,
            self.goal,
        )

    def _on_the_net(self, view: Position) -> list[str]:
        net = self._thinkers[view.rules.draw].net if self._net else None
        if not net or self._thinkers[view.rules.draw].net_for(view, self.goal) is net:
            return []
        return [say("That net was not trained for these rules and this goal, so the shipped one is used.")]

    def _is_lost_anyway(self, view: Position, guess: Guess) -> bool:
        if guess == Guess.CARDS:
            return False
        loosest = under_loosest_rules(view)
        plan = self.planner(loosest.rules).plan(loosest)
        return plan.status == "dead" or plan.wins is False


@checked
def hint(
    position: Position | str | Path,
    *,
    weights: str | Path | Weights | None = None,
    top: int = 3,
    every_move: bool = False,
    why: Move | str | None = None,
    think: bool = False,
    seconds: float | None = None,
    net: Path | None = None,
    budget: int = DEFAULT_BUDGET,
    goal: Goal = "win",
) -> Hint:
    """The best `top` lines, or with `every_move` the best line for each legal move.

    `why` names a move to compare with the best; its card may still be in the stock.
    `think` ranks by the chance of winning instead of the tips'
    score, with a fixed effort unless `seconds` buys more, and the shipped net unless `net` names a file.
    With `goal` "score" or "vegas", the aim is the most cards home. Face-down cards are never used, even if named.
    """
    adviser, loaded = Adviser(weights, budget, net, goal), as_loaded(position)
    return adviser.hint(
        loaded.position,
        top=top,
        every_move=every_move,
        why=why,
        think=think,
        seconds=seconds,
        guess=loaded.origin.guess,
    )


def warm_up(think: bool = False) -> None:
    """Load, or compile, the machine code for many hints, so that none of them has to wait for it."""
    last_king = Position((Column(up=(Card(KING, "S"),)), *[Column()] * 6), foundations=(13, 13, 13, 12))
    adviser, start = Adviser(), deal(1)
    adviser.planner(start.rules).compile()
    for position in (last_king, start, replace(start, stock=(None,) * len(start.stock))):
        adviser.hint(position, think=think, every_move=think)
