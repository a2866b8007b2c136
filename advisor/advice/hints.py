"""Ranked, explained hints."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from advisor.advice import by_tips, remarks
from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, LONGEST_THOUGHT, within
from advisor.advice.planning import make_plan
from advisor.advice.results import Hint
from advisor.engine.workspace import WORKSPACE
from advisor.formats.moves import parse_move
from advisor.formats.weights import load_weights
from advisor.game.cards import KING, Card
from advisor.game.checks import check
from advisor.game.deals import deal
from advisor.game.moves import Move
from advisor.game.position import Column, Position
from advisor.strategy.weights import Weights


def hint(
    position: Position,
    *,
    weights: str | Path | Weights | None = None,
    top: int = 3,
    every_move: bool = False,
    why: Move | str | None = None,
    think: bool = False,
    seconds: float | None = None,
    net: Path | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Hint:
    """The best `top` lines, or with `every_move` the best line for each legal move.

    `why` names a move to compare with the best. `think` ranks by the chance of winning instead of the tips'
    score, with a fixed effort unless `seconds` buys more, and the shipped net unless `net` names a file.
    Face-down cards are never used, even if named.
    """
    within("top", top, 1, 1000)
    within("budget", budget, 1, LARGEST_BUDGET)
    if seconds is not None:
        within("time", seconds, 0.001, LONGEST_THOUGHT)
    view = check(position).hide_face_down()
    asked = None if why is None else parse_move(str(why), view)
    chosen = load_weights(weights, position.rules)
    WORKSPACE.plan_with(chosen, budget)
    plan = make_plan(view, top)
    notes = tuple(remarks.notes(view, plan))
    if plan.status != "playable":
        return Hint(position, plan.status, chosen.name, notes=notes, nudge=remarks.nudge(view, None))
    ranking = None
    if think or seconds is not None or net is not None:
        from advisor.advice import by_chance  # Plain hints should not pay for loading the net.

        ranking = by_chance.Ranking(view, by_chance.choose_model(net, view.rules), seconds)
    all_moves = []
    if every_move or asked:
        all_moves = ranking.every_move() if ranking else by_tips.every_move(view, plan)
    if every_move:
        suggestions = all_moves
    else:
        suggestions = ranking.suggestions(top) if ranking else by_tips.suggestions(view, plan, top)
    best = suggestions[0]
    return Hint(
        position,
        "playable",
        chosen.name,
        tuple(suggestions),
        tuple(remarks.held_back(view, plan, best)),
        (*(ranking.notes() if ranking else ()), *notes),
        remarks.nudge(view, best),
        next((suggestion for suggestion in all_moves if suggestion.line[0] == asked), None),
    )


def warm_up(think: bool = False) -> None:
    """Load, or compile, what later hints may need, so that none of them has to wait for it."""
    last_king = Position((Column(up=(Card(KING, "S"),)), *[Column()] * 6), foundations=(13, 13, 13, 12))
    start = deal(1)
    for position in (last_king, start, replace(start, stock=(None,) * len(start.stock))):
        hint(position, think=think, every_move=think)
