"""Deals that the solver has won, graded by how a panel of players who see no hidden card fares on them.

The panel is the tips, each member with the preset's weights scattered in its own way.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random, randrange
from typing import Literal, get_args

from advisor.advice.limits import DEFAULT_BUDGET, SOLVE_MEGABYTES, within
from advisor.engine import Planner, Solver
from advisor.formats.json_results import Json, json_of
from advisor.formats.weights_text import load_weights
from advisor.game.arguments import as_annotated, checked
from advisor.game.cards import DECK
from advisor.game.deals import LAST_DEAL, deal
from advisor.game.errors import one_of
from advisor.game.position import STANDARD, Rules
from advisor.tips.weights import KEYS
from advisor.words.language import say

Level = Literal["easy", "medium", "hard"]

PANEL = 10
WINS: dict[Level, range] = {"easy": range(7, PANEL + 1), "medium": range(1, 7), "hard": range(1)}
SCATTER = 0.6  # The spread of the logarithm of each weight's factor.
DEALS_TO_SHARE = 1_000_000  # Short numbers are easier to pass on.
SOLVER_STATES = 50_000  # A count rather than a time, so that the list is the same on any machine.


@dataclass(frozen=True, slots=True)
class WinnableDeal:
    """`deal(number, rules)` can be won. `wins` of the `panel` won it."""

    number: int
    level: Level
    wins: int
    panel: int = PANEL

    def to_json(self) -> Json:
        return json_of(self, "level wins panel", deal=self.number)


def any_deal_number() -> int:
    return randrange(1, DEALS_TO_SHARE)


def level_words(level: Level) -> str:
    return {"easy": say("easy"), "medium": say("medium"), "hard": say("hard")}[level]


@checked
def winnable_deals(level: Level | None = None, rules: Rules = STANDARD, *, first: int = 1) -> Iterator[WinnableDeal]:
    """The winnable deals from number `first` on, of one level or of all. The solver skips its hardest."""
    if level is not None:
        one_of("level", as_annotated("winnable_deals(): level", level, str), get_args(Level))
    within("first", first, 0, LAST_DEAL)
    return _deals(WINS[level] if level else range(PANEL + 1), rules, first)


def _deals(wanted: range, rules: Rules, first: int) -> Iterator[WinnableDeal]:
    solver, panel = Solver(), [_member(seed, rules) for seed in range(PANEL)]
    for number in range(first, LAST_DEAL + 1):
        wins = 0
        for played, member in enumerate(panel, 1):
            wins += member.play([number], rules, "learned") == [len(DECK)]
            if wins >= wanted.stop or wins + PANEL - played < wanted.start:
                break
        else:
            position, memory = deal(number, rules), SOLVE_MEGABYTES * 10**6
            if (
                solver.solve(position, float("inf"), memory, most_states=SOLVER_STATES, with_line=False).verdict
                == "winnable"
            ):
                yield WinnableDeal(number, next(level for level in WINS if wins in WINS[level]), wins)


def _member(seed: int, rules: Rules) -> Planner:
    weights, random = load_weights(None, rules), Random(seed)
    scattered = {key: weights.values[key] * random.lognormvariate(0, SCATTER) for key in sorted(KEYS)}
    in_range = {key: min(max(value, KEYS[key].low), KEYS[key].high) for key, value in scattered.items()}
    return Planner(weights.with_values(in_range), DEFAULT_BUDGET)
