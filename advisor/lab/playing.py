"""One game at a time through the plain rules, for records and for the players that are not compiled."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from advisor.engine import Planner, Rated, Thinker, stop_if_cancelled
from advisor.game.cards import Card
from advisor.game.deals import deal
from advisor.game.moves import REDEAL, CardMove, Move
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove
from advisor.game.stages import Stage
from advisor.game.stock_memory import IDLE_PASSES, players_view
from advisor.lab.players import Conditions

Chooser = Callable[[Position], Sequence[Move]]
"""Gives the line to play from what the player sees, or nothing to give up."""

MOST_DECISIONS = 1000


def play_game(number: int, conditions: Conditions, choose: Chooser) -> tuple[Record, Position]:
    """A numbered deal played to its end: the record, and the last position."""
    stage = Stage.begin(deal(number, conditions.rules))
    moves, were_on_top = list[Move](), set[Card | None]()
    idle_passes, is_free = 0, conditions.rules.redeals is None
    for _ in range(MOST_DECISIONS):
        stop_if_cancelled()
        if (
            stage.position.won
            or idle_passes >= IDLE_PASSES
            or not (line := choose(players_view(stage, conditions.stock, were_on_top)))
        ):
            break
        for move in line:
            stage = stage.after(move)
            were_on_top.add(stage.position.waste_top)
            idle_passes = 0 if isinstance(move, CardMove) else idle_passes + (move == REDEAL and is_free)
        moves += line
    record = Record(stage.start, tuple(map(RecordedMove, moves)), stock_known=conditions.stock == "known")
    return replace(record, goal=conditions.goal), stage.position


def by_tips(planner: Planner) -> Chooser:
    return lambda view: next(iter(planner.plan(view).lines), ())


def by_chance(planner: Planner, thinker: Thinker, forecasts: list[tuple[Position, Rated]] | None = None) -> Chooser:
    """Plays as `hint --think` advises. Its figures are added to `forecasts`."""

    def choose(view: Position) -> Sequence[Move]:
        chances = thinker.think(view, planner)
        if chances.plan.status != "playable":
            return ()
        best = chances.advised
        if forecasts is not None:
            forecasts.append((view, best))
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
        if view.is_home(move.card) or view.is_hop(move):
            return 0
        return 5 if move.column is None else 4 if view.turns_card(move) else 3 if move.card == view.waste_top else 2

    return [move for move in sorted(view.legal_moves(), key=urgency, reverse=True)[:1] if urgency(move)]
