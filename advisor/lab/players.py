"""Who plays, and under what conditions."""

from __future__ import annotations

import difflib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, within
from advisor.formats.json_results import Json, goal_name, json_of
from advisor.game.arguments import check_fields
from advisor.game.errors import Message, OptionError, one_of, quoted
from advisor.game.goals import Goal
from advisor.game.position import STANDARD, Rules
from advisor.game.stock_memory import Stock
from advisor.tips.weights import Weights

PlayerKind = Literal["tips", "think", "solver", "greedy", "random"]

DEALS_PER_SEED = 10**9
LAST_SEED = 999_999
SPLIT_TIP = 2  # The one that `ablate` also takes apart by its lessons.
MOST_GAMES, MOST_TRIES = 100_000_000, 50


@dataclass(frozen=True, slots=True)
class Player:
    """The tips, the thinking engine, the solver (which sees every card), or a baseline.

    `weights` is a preset's name, a file or a set of weights; `net` is a file made by `train`.
    """

    kind: PlayerKind = "tips"
    weights: str | Path | Weights | None = None
    budget: int = DEFAULT_BUDGET
    net: Path | None = None

    def __post_init__(self) -> None:
        check_fields(self, weights=str | Path | Weights | None, budget=int, net=Path | None)
        one_of("player", self.kind, get_args(PlayerKind))
        within("budget", self.budget, 1, LARGEST_BUDGET)


@dataclass(frozen=True, slots=True)
class Conditions:
    """The house rules, the goal, and what the player knows of the stock."""

    rules: Rules = STANDARD
    stock: Stock = "known"
    goal: Goal = "win"
    tries: int = 1  # A lost deal is restarted, with the cards that were seen remembered, up to this many tries in all.

    def __post_init__(self) -> None:
        check_fields(self, rules=Rules, tries=int)
        within("tries", self.tries, 1, MOST_TRIES)
        one_of("stock", self.stock, get_args(Stock))
        one_of("goal", self.goal, get_args(Goal))

    def to_json(self) -> Json:
        return json_of(self.rules, "draw redeals takeback", stock=self.stock, goal=goal_name(self.goal))


USUAL = Conditions()


def deals_of(seed: int, games: int) -> range:
    """The numbered deals of a seed. Seed 0 plays deal:1, deal:2 and so on."""
    within("games", games, 1, MOST_GAMES)
    within("seed", seed, 0, LAST_SEED)
    return range(seed * DEALS_PER_SEED + 1, seed * DEALS_PER_SEED + games + 1)


def check_names(given: Collection[str], known: list[str], option: str) -> None:
    for name in set(given) - set(known):
        close = difflib.get_close_matches(name, known, 1, 0)[0]
        problem = Message("unknown name {name}. Did you mean '{close}'?", name=quoted(name), close=close)
        raise OptionError(problem).at(option)
