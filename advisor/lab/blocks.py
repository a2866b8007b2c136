"""Blocks of deals, the unit of work that is sent to a worker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from advisor.advice.by_chance import choose_model
from advisor.advice.limits import SOLVE_MEGABYTES
from advisor.advice.solving import solve
from advisor.engine import exact, games, solver
from advisor.engine.cardsets import NUMBER_OF
from advisor.engine.netfiles import Model
from advisor.engine.records import Array
from advisor.engine.spot import UNLIMITED
from advisor.engine.workspace import WORKSPACE
from advisor.formats.weights import load_weights
from advisor.game.deals import deal, shuffled
from advisor.game.records import Record
from advisor.lab import playing
from advisor.lab.players import Conditions, Player, PlayerKind
from advisor.lab.workers import stop_if_abandoned
from advisor.strategy.weights import Weights

WON = 52
UNDECIDED = 255
SOLVER_STATES = 30_000_000  # A count rather than a time, so that results do not depend on the machine.
_SIGHTS = {"known": games.KNOWN, "learned": games.LEARNED, "forgotten": games.FORGOTTEN}
_BLOCK_SIZES = {"tips": 100, "think": 1, "solver": 10, "greedy": 50, "random": 10}


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player with its files read, so that a worker on another machine needs none of them."""

    kind: PlayerKind
    weights: Weights
    budget: int
    model: Model | None  # None stands for the shipped net.
    name: str

    @classmethod
    def of(cls, player: Player, conditions: Conditions) -> Entrant:
        weights = load_weights(player.weights, conditions.rules)
        model = choose_model(player.net, conditions.rules) if player.net else None
        name = weights.name if player.kind == "tips" else Path(player.net).name if player.net else player.kind
        return cls(player.kind, weights, player.budget, model, name)

    def chooser(self, number: int, conditions: Conditions) -> playing.Chooser:
        if self.kind == "think":
            return playing.by_chance(self.weights, self.budget, choose_model(self.model, conditions.rules))
        if self.kind == "tips":
            return playing.by_tips(self.weights, self.budget)
        return playing.greedily if self.kind == "greedy" else playing.at_random(number)


@dataclass(frozen=True, slots=True)
class Block:
    entrants: tuple[Entrant, ...]
    conditions: Conditions
    deals: range


def split(entrants: tuple[Entrant, ...], conditions: Conditions, deals: range) -> Iterator[Block]:
    """Blocks that take well under a second each, so that progress shows and Ctrl-C works."""
    effort = sum(max(entrant.budget // 400, 1) for entrant in entrants)
    size = max(min(_BLOCK_SIZES[entrant.kind] for entrant in entrants) // -(-effort // 4), 1)
    return (Block(entrants, conditions, deals[start : start + size]) for start in range(0, len(deals), size))


def play_block(block: Block) -> list[bytes]:
    """For each entrant, the cards on the foundations at the end of each deal."""
    decks = np.array([[NUMBER_OF[card] for card in shuffled(number)] for number in block.deals])
    return [
        play_compiled(entrant, block.conditions, decks)
        if entrant.kind == "tips"
        else bytes(_play_one(entrant, block.conditions, number) for number in block.deals)
        for entrant in block.entrants
    ]


def play_compiled(entrant: Entrant, conditions: Conditions, decks: Array, log: Array | None = None) -> bytes:
    space, rules = WORKSPACE, conditions.rules
    space.table.draw, space.table.takeback = rules.draw, rules.takeback
    cards_home = np.zeros(len(decks), np.uint8)
    games.play_by_tips(
        space.table,
        space.dealer,
        space.plan_with(entrant.weights, entrant.budget),
        space.search,
        space.endgame_table,
        decks,
        UNLIMITED if rules.redeals is None else rules.redeals,
        _SIGHTS[conditions.stock],
        space.line,
        cards_home,
        space.line[:0] if log is None else log,
    )
    return cards_home.tobytes()


def _play_one(entrant: Entrant, conditions: Conditions, number: int) -> int:
    if entrant.kind != "solver":
        return sum(playing.play_game(number, conditions, entrant.chooser(number, conditions))[1].foundations)
    outcome = exact.solve(
        deal(number, conditions.rules),
        seconds=float("inf"),
        memory=SOLVE_MEGABYTES * 10**6,
        progress=lambda _: stop_if_abandoned(),
        most_states=SOLVER_STATES,
        with_line=False,
    )
    return {solver.WINNABLE: WON, solver.UNWINNABLE: 0, solver.PAUSED: UNDECIDED}[outcome.verdict]


def record_game(entrant: Entrant, conditions: Conditions, number: int) -> Record:
    if entrant.kind == "solver":
        return solve(deal(number, conditions.rules)).record()
    return playing.play_game(number, conditions, entrant.chooser(number, conditions))[0]
