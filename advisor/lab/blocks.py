"""Blocks of deals, the unit of work that is sent to a worker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from advisor.advice.limits import SOLVE_MEGABYTES
from advisor.advice.solve.solving import solve_known
from advisor.engine import Net, Planner, Solver, Thinker
from advisor.formats.weights_text import load_weights
from advisor.game.deals import deal
from advisor.game.errors import Message, OptionError
from advisor.game.goals import Goal
from advisor.game.records import Record
from advisor.lab import playing
from advisor.lab.players import Conditions, Player, PlayerKind
from advisor.tips.weights import Weights

WON = 52
UNDECIDED = 255
SOLVER_STATES = 30_000_000  # A count rather than a time, so that results do not depend on the machine.
_BLOCK_SIZES = {"tips": 400, "think": 1, "solver": 10, "greedy": 50, "random": 10}


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player with its files read, so that a worker on another machine needs none of them."""

    kind: PlayerKind
    weights: Weights
    budget: int
    net: Net | None  # Only for the thinking engine. The shipped net travels too, so that all play with the same.
    name: str
    goal: Goal = "win"

    @classmethod
    def of(cls, player: Player, conditions: Conditions) -> Entrant:
        if conditions.tries > 1 and (player.kind != "think" or conditions.goal != "win"):
            raise OptionError(Message("only the think player learns from a restart, and only in play for the win."))
        weights = load_weights(player.weights, conditions.rules)
        only_tops = conditions.stock == "tops"
        net = Net.for_rules(conditions.rules, player.net, only_tops) if player.net or player.kind == "think" else None
        is_own = player.net and net and net.suits(conditions.rules, conditions.goal, only_tops)
        name = weights.name if player.kind == "tips" else Path(player.net or "").name if is_own else player.kind
        return cls(player.kind, weights, player.budget, net, name, conditions.goal)

    def planner(self) -> Planner:
        return Planner(self.weights, self.budget, goal=self.goal)

    def chooser(self, number: int) -> playing.Chooser:
        if self.net and self.kind == "think":
            return playing.by_chance(self.planner(), Thinker(self.net))
        if self.kind == "tips":
            return playing.by_tips(self.planner())
        return playing.greedily if self.kind == "greedy" else playing.at_random(number)


def split(entrants: tuple[Entrant, ...], deals: range) -> Iterator[range]:
    """Blocks that take well under a second each, so that progress shows and Ctrl-C works."""
    effort = sum(max(entrant.budget // 400, 1) for entrant in entrants)
    size = max(min(_BLOCK_SIZES[entrant.kind] for entrant in entrants) // -(-effort // 4), 1)
    return (deals[start : start + size] for start in range(0, len(deals), size))


def play_block(entrants: tuple[Entrant, ...], conditions: Conditions, deals: range) -> list[bytes]:
    """For each entrant, the cards on the foundations at the end of each deal, and for a win the restarts it took."""
    return [_play_all(entrant, conditions, deals) for entrant in entrants]


def _play_all(entrant: Entrant, conditions: Conditions, deals: range) -> bytes:
    compiled: list[int | None] = [None] * len(deals)
    if entrant.kind == "tips":
        compiled = entrant.planner().play(deals, conditions.rules, conditions.stock)
    results = zip(deals, compiled, strict=True)
    return bytes(_play_one(entrant, conditions, number) if cards is None else cards for number, cards in results)


def _play_one(entrant: Entrant, conditions: Conditions, number: int) -> int:
    if entrant.kind != "solver":
        record, end = playing.play_game(number, conditions, entrant.chooser(number))
        return sum(end.foundations) + len(record.earlier_attempts) * end.won
    outcome = Solver().solve(
        deal(number, conditions.rules),
        seconds=float("inf"),
        memory=SOLVE_MEGABYTES * 10**6,
        most_states=SOLVER_STATES,
        with_line=False,
    )
    return {"winnable": WON, "unwinnable": 0, "unknown": UNDECIDED}[outcome.verdict]


def record_game(entrant: Entrant, conditions: Conditions, number: int) -> Record:
    if entrant.kind == "solver":
        return solve_known(deal(number, conditions.rules)).record()
    return playing.play_game(number, conditions, entrant.chooser(number))[0]
