"""Grading a game's decisions on what the player knew at the time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from advisor import engine
from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.by_chance import is_trained_for
from advisor.advice.hint.notes import warning_against
from advisor.advice.hint.points import scored
from advisor.advice.hint.results import Suggestion
from advisor.advice.limits import DEFAULT_BUDGET
from advisor.advice.review.grades import POOR, Review, ReviewedMove, grade_for
from advisor.advice.review.hindsight import hindsight
from advisor.engine import Planner
from advisor.formats.weights_text import load_weights
from advisor.game.cards import KING
from advisor.game.checks import check
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.game.records import MOST_MOVES, Record, RecordedMove, too_many_moves
from advisor.tips.tip import TIP_NAMES
from advisor.tips.weights import Weights
from advisor.words.language import say
from advisor.words.move_words import move_words
from advisor.words.reason_words import reason_words

if TYPE_CHECKING:
    from advisor.engine import Chances, Rated


class Judge:
    """Grades moves. The grades never depend on `other`, which only adds a second opinion."""

    def __init__(self, other: Weights | None = None) -> None:
        self.adviser = Adviser()
        self.other = other and Planner(other, DEFAULT_BUDGET)

    def weigh(self, view: Position, move: Move | None) -> tuple[Rated, Rated]:
        """The best line, and the best that starts with the move."""
        rater = self.adviser.think(view)
        if rater.plan.status != "playable":
            over = engine.Rated((move,) if move else (), float(view.won))
            return over, over
        best = rater.best()
        if None in view.talon:
            return _weigh_with_stock_unknown(rater, best, move)
        return best, best if move is None or move == best.line[0] else rater.after(move)

    def judge(self, number: int, view: Position, entry: RecordedMove) -> ReviewedMove:
        best, played = self.weigh(view, entry.move)
        loss = max(best.chance - played.chance, 0.0)
        grade = "forced" if len(view.legal_moves()) == 1 else grade_for(loss)
        judged = ReviewedMove(number, entry, move_words(view, entry.move), view, grade, best.chance, loss)
        if self.other:
            lines = self.other.plan(view).lines
            if lines and lines[0][0] != entry.move:
                judged = replace(judged, other_tips=scored(self.other, view, lines[0]))
        if grade not in POOR:
            return judged
        planner = self.adviser.planner(view.rules)
        better = replace(scored(planner, view, best.line), win_chance=round(best.chance, 4), basis="estimated")
        tip, reason = _broken_tip(planner, view, better, scored(planner, view, played.line))
        return replace(judged, better=better, tip=tip, tip_reason=reason)


def _weigh_with_stock_unknown(rater: Chances, advised: Rated, move: Move | None) -> tuple[Rated, Rated]:
    """The advice must also suit players who keep no notes, so another move may be best. Neither is marked down."""
    rated = {legal: rater.after(legal) for legal in rater.position.legal_moves()}
    best = max(rated.values(), key=lambda line: line.chance)
    if move is None or move == advised.line[0]:
        return best, best
    played = rated[move]
    if grade_for(best.chance - played.chance) in POOR:
        # The best of many noisy values runs high, so look again, and further, before blaming the player.
        loss = rater.second_look(best.line[:1]).chance - rater.second_look((move,)).chance
        played = played._replace(chance=max(best.chance - loss, 0.0))
    return best, played


def _broken_tip(planner: Planner, view: Position, better: Suggestion, played: Suggestion) -> tuple[int | None, str]:
    """The tip that warns against the move, or else the one on which it falls furthest short of the better line."""
    wanted = better.first_card_move
    if wanted and not isinstance(played.line[0], CardMove):
        return 1, say("the draw passes {card}", card=wanted.card.symbol)
    if not wanted:
        return 2, say("this can wait until you have seen the whole stock")
    move = played.line[0]
    if isinstance(move, CardMove) and move.card.rank == wanted.card.rank == KING and move.card != wanted.card:
        return 8, _in_the_better_line(better, 8)
    if warning := warning_against(planner, view, move):
        return warning.tip, reason_words(warning)
    shortfall = {tip: better.points_for(tip) - played.points_for(tip) for tip in TIP_NAMES if tip != 1}
    tip = max(shortfall, key=lambda tip: shortfall[tip])
    if shortfall[tip] <= 0:
        return None, ""
    costs = [points.reason for points in played.tips if points.tip == tip and points.points < 0]
    return tip, costs[0] if costs else _in_the_better_line(better, tip)


def _in_the_better_line(better: Suggestion, tip: int) -> str:
    gains = [points.reason for points in better.tips if points.tip == tip and points.points > 0]
    return say("in the better line, {reason}", reason=gains[0]) if gains else ""


def review(
    record: Record,
    *,
    stock_known: bool = False,
    weights: str | Path | Weights | None = None,
    with_hindsight: bool = True,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Grade each move. A stock card counts as known once drawn, unless `stock_known` or the record says so.

    With `weights`, each move also shows what those tips would have played. `progress` is told the moves done.
    """
    if len(record.moves) > MOST_MOVES:
        raise too_many_moves()
    check(record.start)
    record = replace(record, stock_known=record.stock_known or stock_known)
    judge = Judge(None if weights is None else load_weights(weights))
    stages = list(record.stages())
    views = [stage.view(record.stock_known) for stage in stages]
    moves = []
    for number, (view, entry) in enumerate(zip(views, record.moves, strict=False), 1):
        moves.append(judge.judge(number, view, entry))
        if progress:
            progress(number)
    last = views[-1]
    waits_for_card = any(down and not up for down, up in last.columns)
    final_chance = moves[-1].chance - moves[-1].loss if waits_for_card else judge.weigh(last, None)[0].chance
    outcomes = [move.chance for move in moves[1:]] + [final_chance]
    moves = [
        replace(move, luck=outcome - (move.chance - move.loss))
        if len(after.unknown_cards) < len(move.before.unknown_cards)
        else move
        for move, outcome, after in zip(moves, outcomes, views[1:], strict=False)
    ]
    return Review(
        record,
        tuple(moves),
        stages[-1].position,
        last,
        final_chance,
        hindsight(record, stages[-1].start) if with_hindsight else None,
        not is_trained_for(record.start.rules),
        judge.other.weights.name if judge.other else None,
    )
