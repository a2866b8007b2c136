"""Grading a game's decisions on what the player knew at the time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, get_args

from advisor.advice.hint.narrative import told
from advisor.advice.hint.points import scored
from advisor.advice.limits import DEFAULT_BUDGET
from advisor.advice.review.between_attempts import what_changed
from advisor.advice.review.grades import Result, Review, ReviewedMove
from advisor.advice.review.hindsight import hindsight
from advisor.advice.review.judge import Judge, Weighed
from advisor.engine import Planner
from advisor.game.checks import check
from advisor.game.errors import AdvisorError, one_of
from advisor.game.goals import Goal
from advisor.game.moves import CardMove, Line, Move
from advisor.game.places import as_seen
from advisor.game.position import Position
from advisor.game.records import MOST_MOVES, Record, too_many_moves
from advisor.game.stages import Stage
from advisor.game.what_if import with_draw_1
from advisor.tips.weights import Weights
from advisor.words.language import current_language

NO_IDEA = 0.5  # Stands in for the chance if the search runs out in the very first position.


class ReviewRequest(NamedTuple):
    """With `weights`, each move also shows what those tips would have played. `goal` is by default the record's."""

    stock_known: bool = False
    weights: Weights | None = None
    with_hindsight: bool = True
    goal: Goal | None = None
    attempt: int | None = None


def review_game(game: Record, request: ReviewRequest, progress: Callable[[int], None] | None = None) -> Review:
    """One attempt, part by part. If draw 3 was only assumed and loses, it also says what draw 1 would do."""
    number = game.attempt_number(request.attempt)
    attempt = game.attempts[number - 1]
    request = request._replace(goal=request.goal or attempt.goal)
    review = _review_part(attempt, request, progress)
    change = what_changed(game.attempts[number - 2], attempt) if number > 1 else None
    earlier = tuple(_review_part(part, request) for part in attempt.earlier)
    return replace(
        review,
        earlier=earlier,
        game=game,
        attempt=number,
        change=change,
        draw_1_differs=_draw_1_differs(review, request),
    )


def _draw_1_differs(review: Review, request: ReviewRequest) -> bool:
    def losses(one: Review) -> tuple[object, ...]:
        return (
            one.result == "lost",
            one.hindsight and one.hindsight.start == "unwinnable",
            one.hindsight and one.hindsight.end == "unwinnable",
        )

    if not (any(losses(review)) and (start := with_draw_1(review.record.start))):
        return False
    try:
        return losses(_review_part(replace(review.record, start=start), request)) != losses(review)
    except AdvisorError:
        return False  # The moves themselves show that it was draw 3.


def _review_part(record: Record, request: ReviewRequest, progress: Callable[[int], None] | None = None) -> Review:
    if len(record.moves) > MOST_MOVES:
        raise too_many_moves()
    start = check(record.start)
    # A record that names stock cards but not the face-down ones was typed by a player who knew them.
    typed_the_stock = any(start.stock) and any(None in down for down, _ in start.columns)
    record = replace(record, stock_known=record.stock_known or request.stock_known or typed_the_stock)
    goal = request.goal or "win"
    one_of("goal", goal, get_args(Goal))
    other = request.weights and Planner(request.weights, DEFAULT_BUDGET, goal=goal)
    stages = list(record.stages())
    views = [_as_known(stage, record.stock_known) for stage in stages]
    moves, final_chance, last = _graded(record, views, goal, progress)
    if other:
        moves = [_with_second_opinion(other, move) for move in moves]
    looking_back = hindsight(record, stages[-1].start) if request.with_hindsight else None
    if looking_back and (number := looking_back.losing_move):
        moves[number - 1] = replace(moves[number - 1], lost_the_game=True)
    return Review(
        record,
        tuple(moves),
        stages[-1].position,
        views[-1],
        final_chance,
        looking_back,
        other.weights.name if other else None,
        _result(record, last, final_chance),
        goal=goal,
        lang=current_language(),
        final_win_chance=last.win_chance if last else moves[-1].win_chance if moves else None,
    )


def _as_known(stage: Stage, stock_known: bool) -> Position:
    """With any face-down cards that the player had seen by then."""
    remembering = stage.remembering(stock_known)
    return replace(as_seen(remembering), columns=remembering.columns)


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

    moves, now, lines = [], weigh(0), list[Line]()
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
        # The tips' line counts for as long as the player keeps to it.
        lines = [line[1:] for line in (*lines, *now.plan.lines[:1]) if line and _is_same(line[0], entry.move)]
        graded = judge.graded(number, view, entry, now, chance, kept, is_by_the_tips=bool(lines))
        moves.append(replace(graded, luck=outcome - kept))
        now, chance = following, outcome
        if progress:
            progress(number)
    return moves, chance, now


def _is_same(advised: Move, made: Move) -> bool:
    """One empty column, or one of two twins, is as good as the other."""
    if isinstance(advised, CardMove) and isinstance(made, CardMove):
        return advised.card == made.card and bool(advised.column) == bool(made.column)
    return advised == made


def _result(record: Record, last: Weighed | None, chance: float) -> Result:
    status = last.plan.status if last else "playable"
    # In play for score, a game that cannot be won is over only when no more cards can go home.
    is_over = status != "playable" and last.plan.most_home is not None if last and last.goal != "win" else chance == 0
    return (
        "won"
        if status == "won"
        else "lost"
        if is_over and not record.start.assumptions.is_guess
        else "stuck"
        if status == "stuck"
        else "open"
    )


def _with_second_opinion(planner: Planner, move: ReviewedMove) -> ReviewedMove:
    lines = planner.plan(move.before).lines
    if not lines or lines[0][0] == move.entry.move:
        return move
    return replace(move, other_tips=told(move.before, scored(planner, move.before, lines[0])))
