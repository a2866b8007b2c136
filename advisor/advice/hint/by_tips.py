"""Suggestions ranked by the tips."""

from __future__ import annotations

from collections.abc import Iterable

from advisor.advice.hint.points import ranked_below, scored
from advisor.advice.hint.results import Suggestion
from advisor.engine import Plan, Planner
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.words.language import say
from advisor.words.move_words import card_names


def distinct(position: Position, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """The first of the suggestions that move the same card first to the same place."""

    def opening(suggestion: Suggestion) -> object:
        move = suggestion.first_card_move
        if move and move.column and not position.columns[move.column - 1].up:
            return move.card  # One empty column is as good as another.
        return move

    kept: dict[object, Suggestion] = {}
    for suggestion in suggestions:
        kept.setdefault(opening(suggestion), suggestion)
    return list(kept.values())


def _below_best(plan: Plan, best: Suggestion, other: Suggestion) -> Suggestion:
    """The planner rules some lines out whatever they score. Say why, and rank them so."""
    if other.line == best.line:
        return best
    if plan.wins:
        return ranked_below(other, best.score, 1, say("the first line is already a proved win"))
    if plan.forced and other.line[0] not in [CardMove(card) for card in plan.forced]:
        reason = say("{cards} can go up first at no risk", cards=card_names(plan.forced))
        return ranked_below(other, best.score, 2 if plan.forced[0].rank <= 2 else 3, reason)
    if plan.looking:
        return ranked_below(other, best.score, 2, say("this can wait until you have seen the whole stock"))
    if other.score == best.score and len(other.line) <= len(best.line):
        return other
    return ranked_below(other, best.score, 1, say("part of this can wait until you have seen the next card"))


def suggestions(planner: Planner, position: Position, plan: Plan, top: int) -> list[Suggestion]:
    best, *others = (scored(planner, position, line) for line in plan.lines)
    if plan.forced and len(others) + 1 < top:
        others += [scored(planner, position, line) for line in planner.plan(position, top + 1, forcing=False).lines]
    if len(distinct(position, [best, *others])) < top and not plan.wins:
        openings = {suggestion.first_card_move for suggestion in (best, *others)}
        untried = [
            move for move in position.legal_moves() if move not in openings and _is_worth_listing(position, move)
        ]
        plans = (planner.plan_after(position, move) for move in untried)
        others += [scored(planner, position, line) for line, rest in plans if not rest or rest.status == "playable"]
    others = sorted((_below_best(plan, best, other) for other in others), key=lambda other: -other.score)
    return distinct(position, [best, *others])[:top]


def _is_worth_listing(position: Position, move: Move) -> bool:
    return isinstance(move, CardMove) and not position.is_hop(move) and not position.is_home(move.card)


def every_move(planner: Planner, position: Position, plan: Plan) -> list[Suggestion]:
    """The best line for each legal move, best first."""
    best = scored(planner, position, plan.lines[0])
    alive: list[Suggestion] = []
    lost: list[Suggestion] = []
    for move in position.legal_moves():
        if move != best.line[0]:
            line, rest = planner.plan_after(position, move)
            suggestion = _below_best(plan, best, scored(planner, position, line))
            is_lost = rest is not None and (rest.status == "dead" or (plan.wins and rest.wins is False))
            (lost if is_lost else alive).append(suggestion)
    floor = min(suggestion.score for suggestion in (best, *alive))
    lost = [ranked_below(other, floor, 1, say("the game cannot be won after this")) for other in lost]
    return [best, *sorted(alive + lost, key=lambda other: -other.score)]
