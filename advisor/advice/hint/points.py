"""The tips' points for a line, and their reasons in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from advisor.advice.hint.results import Suggestion, TipPoints
from advisor.engine import Planner
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.tips.reasons import Reason
from advisor.tips.tip1_look_before_you_draw import EACH_MOVE
from advisor.words.language import say
from advisor.words.move_words import line_words
from advisor.words.reason_words import moves_words, reason_words

MOST_REASONS = 2  # For one tip's gains, or its costs. The largest are told.


def _told(tip: int, group: list[Reason]) -> TipPoints:
    moves = sum(reason.kind == EACH_MOVE for reason in group)
    rest = sorted((r for r in group if r.kind != EACH_MOVE), key=lambda reason: -abs(reason.points))
    words = [moves_words(moves)] * bool(moves) + [reason_words(reason) for reason in rest[:MOST_REASONS]]
    more = "…" * (len(rest) > MOST_REASONS and not words[-1].endswith("…"))
    return TipPoints(tip, round(sum(reason.points for reason in group), 2), say("; ").join(words) + more)


def scored(planner: Planner, position: Position, line: Sequence[Move]) -> Suggestion:
    """The line as a suggestion, with each tip's gains and its costs apart."""

    def side(reason: Reason) -> tuple[int, bool]:
        return reason.tip, reason.points < 0

    groups = groupby(sorted(planner.reasons(position, line), key=side), side)
    told = [points for (tip, _), group in groups if (points := _told(tip, list(group))).points]
    if not any(isinstance(move, CardMove) for move in line):
        told = [TipPoints(1, 0.0, say("looks for a new card in the stock"))]
    told.sort(key=lambda points: -points.points)
    return Suggestion(tuple(line), line_words(position, line), tuple(told))


def ranked_below(suggestion: Suggestion, ceiling: float, tip: int, reason: str) -> Suggestion:
    """The suggestion, with a stated deduction if that is needed to rank it where the planner does."""
    if suggestion.score < ceiling:
        return suggestion
    deduction = TipPoints(tip, round(ceiling - suggestion.score - 1, 2), reason)
    return replace(suggestion, tips=(*suggestion.tips, deduction))
