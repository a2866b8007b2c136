"""The tips' account of a line: their points, and the reasons in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from advisor.advice.results import Suggestion, TipPoints
from advisor.engine.packing import cards_in, pack, pack_move
from advisor.engine.planner import explain
from advisor.engine.records import array
from advisor.engine.workspace import WORKSPACE
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.strategy import tips
from advisor.strategy.reasons import Reason
from advisor.words.language import say
from advisor.words.moves import line_words
from advisor.words.reasons import moves_words, reason_words

MOST_REASONS = 2  # For one tip's gains, or its costs. The largest are told.


def reasons(position: Position, line: Sequence[Move]) -> list[Reason]:
    """Score a legal line that turns at most one card, by the weights that the workspace's planner holds."""
    moves = [packed for step in position.card_moves(line) if (packed := pack_move(*step)) is not None]
    planner = WORKSPACE.planner
    explain(WORKSPACE.table, pack(position, WORKSPACE.table), planner, np.array(moves, np.int64))
    sheet = planner.sheet
    entries = sheet.entries
    columns = (array(row)[:entries].tolist() for row in (sheet.kind, sheet.points, sheet.moved, sheet.others))
    found = []
    for kind, points, moved, others in zip(*columns, strict=True):
        card = cards_in(moved)[0] if moved else None
        number = position.column_of(card) if card else None
        face_down = len(position.columns[number - 1].down) if number else 0
        found.append(Reason(kind, points, card, cards_in(others), number, face_down))
    return found


def _told(tip: int, group: list[Reason]) -> TipPoints:
    moves = sum(reason.kind == tips.EACH_MOVE for reason in group)
    rest = sorted((r for r in group if r.kind != tips.EACH_MOVE), key=lambda reason: -abs(reason.points))
    words = [moves_words(moves)] * bool(moves) + [reason_words(reason) for reason in rest[:MOST_REASONS]]
    more = "…" * (len(rest) > MOST_REASONS and not words[-1].endswith("…"))
    return TipPoints(tip, round(sum(reason.points for reason in group), 2), say("; ").join(words) + more)


def account(position: Position, line: Sequence[Move]) -> Suggestion:
    """The line as a suggestion, with each tip's gains and its costs apart."""

    def side(reason: Reason) -> tuple[int, bool]:
        return reason.tip, reason.points < 0

    groups = groupby(sorted(reasons(position, line), key=side), side)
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
