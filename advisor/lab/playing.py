"""One game at a time through the plain rules, for records and for the players that are not compiled."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from advisor.engine import Planner, Rated, Thinker, stop_if_cancelled
from advisor.game.cards import Card
from advisor.game.deals import deal
from advisor.game.moves import REDEAL, CardMove, Move
from advisor.game.places import card_at, places_in
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove
from advisor.game.stages import Stage
from advisor.game.stock_memory import IDLE_PASSES, players_view
from advisor.lab.players import Conditions

Chooser = Callable[[Position], Sequence[Move]]
"""Gives the line to play from what the player sees, or nothing to give up."""

MOST_DECISIONS = 1000


def play_game(number: int, conditions: Conditions, choose: Chooser) -> tuple[Record, Position]:
    """A numbered deal played to its end: the record, and the last position.

    It is tried again for as long as that is allowed and the last try showed a new card.
    """
    start, attempts, were_on_top = deal(number, conditions.rules), tuple[Record, ...](), set[Card | None]()
    stage = Stage.begin(start)
    while True:
        seen = tuple(
            (place, card) for place in places_in(start) if (card := card_at(start, place)) and card in stage.seen
        )
        moves, stage = _one_try(Stage.begin(start).naming(seen), conditions, choose, were_on_top)
        record = Record(start, tuple(map(RecordedMove, moves)), stock_known=conditions.stock == "known")
        record = replace(record, goal=conditions.goal, seen=seen)
        if stage.position.won or len(attempts) + 1 == conditions.tries or len(stage.seen) == len(seen):
            return replace(record, earlier_attempts=attempts), stage.position
        attempts += (record,)


def _one_try(
    stage: Stage, conditions: Conditions, choose: Chooser, were_on_top: set[Card | None]
) -> tuple[list[Move], Stage]:
    moves = list[Move]()
    idle_passes, is_free = 0, conditions.rules.redeals is None
    for _ in range(MOST_DECISIONS):
        stop_if_cancelled()
        view = players_view(stage, conditions.stock, were_on_top)
        view = replace(view, columns=stage.remembering().columns) if conditions.tries > 1 else view
        if stage.position.won or idle_passes >= IDLE_PASSES or not (line := choose(view)):
            break
        for move in line:
            stage = stage.after(move)
            were_on_top.add(stage.position.waste_top)
            idle_passes = 0 if isinstance(move, CardMove) else idle_passes + (move == REDEAL and is_free)
        moves += line
    return moves, stage


def by_tips(planner: Planner) -> Chooser:
    return lambda view: next(iter(planner.plan(view).lines), ())


def by_chance(planner: Planner, thinker: Thinker, forecasts: list[tuple[Position, Rated]] | None = None) -> Chooser:
    """Plays as `hint --think` advises. Its figures are added to `forecasts`."""

    def choose(view: Position) -> Sequence[Move]:
        chances = thinker.remember(view, planner)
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
