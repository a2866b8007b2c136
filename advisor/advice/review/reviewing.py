"""Grading a game's decisions on what the player knew at the time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import get_args

from advisor.advice.hint.narrative import told
from advisor.advice.hint.points import scored
from advisor.advice.limits import DEFAULT_BUDGET
from advisor.advice.loading import load_record
from advisor.advice.review.grades import Result, Review, ReviewedMove
from advisor.advice.review.hindsight import hindsight
from advisor.advice.review.judge import Judge, Weighed
from advisor.engine import Planner
from advisor.formats.weights_text import load_weights
from advisor.game.arguments import checked
from advisor.game.checks import check
from advisor.game.errors import one_of
from advisor.game.goals import Goal
from advisor.game.position import Position
from advisor.game.records import MOST_MOVES, Record, as_seen, too_many_moves
from advisor.tips.weights import Weights

NO_IDEA = 0.5  # Stands in for the chance if the search runs out in the very first position.


@checked
def review(
    record: Record | str | Path,
    *,
    stock_known: bool = False,
    weights: str | Path | Weights | None = None,
    with_hindsight: bool = True,
    progress: Callable[[int], None] | None = None,
    goal: Goal | None = None,
) -> Review:
    """Grade each move. A stock card counts as known once drawn, unless `stock_known` or the record says so.

    A record that names stock cards but not the face-down ones was typed by a player who knew them.
    With `weights`, each move also shows what those tips would have played. `progress` is told the moves done.
    Moves are graded for the `goal`, by default the record's own.
    """
    record = record if isinstance(record, Record) else load_record(record)
    if len(record.moves) > MOST_MOVES:
        raise too_many_moves()
    start = check(record.start)
    typed_the_stock = any(start.stock) and any(None in down for down, _ in start.columns)
    record = replace(record, stock_known=record.stock_known or stock_known or typed_the_stock)
    goal = goal or record.app.goal
    one_of("goal", goal, get_args(Goal))
    other = None if weights is None else Planner(load_weights(weights), DEFAULT_BUDGET, goal=goal)
    stages = list(record.stages())
    views = [as_seen(stage.view(record.stock_known)) for stage in stages]
    moves, final_chance, last = _graded(record, views, goal, progress)
    if other:
        moves = [_with_second_opinion(other, move) for move in moves]
    looking_back = hindsight(record, stages[-1].start) if with_hindsight else None
    if looking_back and (number := looking_back.losing_move):
        moves[number - 1] = replace(moves[number - 1], lost_the_game=True)
    return Review(
        record,
        tuple(moves),
        stages[-1].position,
        views[-1],
        final_chance,
        looking_back,
        False,
        other.weights.name if other else None,
        _result(record, last, final_chance),
        tuple(
            review(part, stock_known=stock_known, weights=weights, with_hindsight=with_hindsight, goal=goal)
            for part in record.earlier
        ),
        goal,
        last.win_chance if last else moves[-1].win_chance if moves else None,
    )


def _graded(
    record: Record, views: list[Position], goal: Goal, progress: Callable[[int], None] | None
) -> tuple[list[ReviewedMove], float, Weighed | None]:
    """The moves, the last chance, and the last position weighed.

    The chance is estimated afresh only when a card shows, and changes in between only by what moves give up. So
    the first chance, plus the luck, less the losses, is the last.
    """
    judge = Judge(goal)

    def weigh(at: int) -> Weighed | None:
        if any(down and not up for down, up in views[at].columns):
            return None  # The record ends before naming the card that turned up.
        return judge.weigh(views[at], tuple(entry.move for entry in record.moves[at : at + 1]))

    moves, now = [], weigh(0)
    chance = NO_IDEA if not now or now.chance is None else now.chance
    for number, entry in enumerate(record.moves, 1):
        assert now
        view, following = views[number - 1], weigh(number)
        kept = outcome = now.kept_of(chance)
        if following and following.chance is not None:
            shows_card = len(views[number].unknown_cards) < len(view.unknown_cards)
            if shows_card or following.proof is not None or now.chance is None:
                outcome = following.chance
                kept = kept if shows_card else min(kept, outcome)
        moves.append(replace(judge.graded(number, view, entry, now, chance, kept), luck=outcome - kept))
        now, chance = following, outcome
        if progress:
            progress(number)
    return moves, chance, now


def _result(record: Record, last: Weighed | None, chance: float) -> Result:
    status = last.plan.status if last else "playable"
    # In play for score, a game that cannot be won is over only when no more cards can go home.
    is_over = status != "playable" and last.plan.most_home is not None if last and last.goal != "win" else chance == 0
    return (
        "won"
        if status == "won"
        else "lost"
        if is_over and not record.guess
        else "stuck"
        if status == "stuck"
        else "open"
    )


def _with_second_opinion(planner: Planner, move: ReviewedMove) -> ReviewedMove:
    lines = planner.plan(move.before).lines
    if not lines or lines[0][0] == move.entry.move:
        return move
    return replace(move, other_tips=told(move.before, scored(planner, move.before, lines[0])))
