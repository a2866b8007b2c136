"""One game at a time through the plain rules, for records and for the players that are not compiled."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from advisor.advice.chances import chances, lines_to_weigh
from advisor.advice.planning import make_plan
from advisor.engine.games import IDLE_PASSES
from advisor.engine.netfiles import Model
from advisor.engine.packing import pack_move
from advisor.engine.workspace import WORKSPACE
from advisor.game.deals import deal
from advisor.game.moves import REDEAL, CardMove, Move
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove, Stage
from advisor.lab.players import Conditions, Stock
from advisor.lab.workers import stop_if_abandoned
from advisor.strategy.weights import Weights

Chooser = Callable[[Position], Sequence[Move]]
"""Gives the line to play from what the player sees, or nothing to give up."""

MOST_DECISIONS = 1000


def players_view(stage: Stage, stock: Stock) -> Position:
    view = stage.view(stock_known=stock == "known")
    if stock != "forgotten":
        return view
    visible = view.waste[-view.rules.draw :]
    return replace(view, waste=(None,) * (len(view.waste) - len(visible)) + visible, stock=(None,) * len(view.stock))


def play_game(number: int, conditions: Conditions, choose: Chooser) -> tuple[Record, Position]:
    """A numbered deal played to its end: the record, and the last position."""
    stage = Stage.begin(deal(number, conditions.rules))
    moves: list[Move] = []
    idle_passes = 0
    for _ in range(MOST_DECISIONS):
        stop_if_abandoned()
        if (
            stage.position.won
            or idle_passes >= IDLE_PASSES
            or not (line := choose(players_view(stage, conditions.stock)))
        ):
            break
        for move in line:
            stage = stage.after(move)
            idle_passes = 0 if isinstance(move, CardMove) else idle_passes + (move == REDEAL)
        moves += line
    return Record(stage.start, tuple(map(RecordedMove, moves)), stock_known=conditions.stock == "known"), stage.position


def by_tips(weights: Weights, budget: int) -> Chooser:
    def choose(view: Position) -> Sequence[Move]:
        WORKSPACE.plan_with(weights, budget)
        return next(iter(make_plan(view).lines), ())

    return choose


def by_chance(weights: Weights, budget: int, model: Model, forecasts: list[float] | None = None) -> Chooser:
    """Plays as `hint --think` advises. Its estimates are added to `forecasts`."""

    def choose(view: Position) -> Sequence[Move]:
        WORKSPACE.plan_with(weights, budget)
        plan = make_plan(view, lines_to_weigh(view))
        if plan.status != "playable":
            return ()
        best = chances(view, plan, model).best()
        if forecasts is not None and not best.exact:
            forecasts.append(best.chance)
        return best.line

    return choose


def at_random(number: int) -> Chooser:
    """Any legal move, each as likely as another."""
    generator = random.Random(number)
    return lambda view: generator.choices(moves) if (moves := view.legal_moves()) else ()


def greedily(view: Position) -> Sequence[Move]:
    """Up if possible, else turn a card, else play the waste, else empty a column, else draw."""

    def urgency(move: Move) -> int:
        if not isinstance(move, CardMove):
            return 1
        if view.is_home(move.card) or pack_move(view, move) is None:
            return 0
        return 5 if move.column is None else 4 if view.turns_card(move) else 3 if move.card == view.waste_top else 2

    return [move for move in sorted(view.legal_moves(), key=urgency, reverse=True)[:1] if urgency(move)]
