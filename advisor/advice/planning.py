"""The planner's lines for a position, as real moves."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from advisor.advice.results import Status
from advisor.engine import exact, solver
from advisor.engine.deal import is_open
from advisor.engine.packing import cards_in, pack, unpack
from advisor.engine.planner import DEAD, FOUND, NO_SCORE, is_looking, plan, read_line
from advisor.engine.records import array
from advisor.engine.workspace import WORKSPACE
from advisor.game.cards import Card
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.game.records import deduce_last_card

Line = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """`lines` are best first. `wins` is True or False where that is proved."""

    status: Status
    lines: list[Line] = field(default_factory=list)
    forced: tuple[Card, ...] = ()
    wins: bool | None = None
    examined: int = 0
    looking: bool = False


def up_to_new_card(position: Position, line: Line) -> Line:
    for made, move in enumerate(line, 1):
        if position.shows_new_card(move):
            return line[:made]
        position = position.play(move)
    return line


def make_plan(position: Position, most: int = 1, forcing: bool = True) -> Plan:
    """Plan for a position with no face-down card named, by the weights that the workspace's planner holds."""
    if position.won:
        return Plan("won", wins=True)
    table, planner = WORKSPACE.table, WORKSPACE.planner
    spot, wins = pack(position, table), None
    if is_open(table, spot):
        outcome = exact.finish(spot)
        if outcome.verdict == solver.WINNABLE:
            return Plan("playable", [_until_turned(position, outcome.moves)], wins=True)
        wins = False if outcome.verdict == solver.UNWINNABLE else None
        if not position.face_down:
            return Plan("stuck" if wins is None else "dead", wins=wins, examined=outcome.states)
    found = plan(table, spot, planner, forcing)
    if found != FOUND:
        # An unknown card on top of the waste could be anything, so nothing is proved until it is named.
        is_dead = found == DEAD and position.waste[-1:] != (None,)
        return Plan("dead" if is_dead else "stuck", wins=False if is_dead else wins, examined=int(planner.examined))
    scores, best = array(planner.line_score), int(planner.best)
    others = [int(opening) for opening in np.argsort(-scores, kind="stable")[: most + 1] if opening != best]
    lines = []
    for opening in [best, *others][:most]:
        if scores[opening] > NO_SCORE:
            length = read_line(planner, opening, WORKSPACE.line)
            lines.append(unpack(position, WORKSPACE.line[:length].tolist()))
    return Plan("playable", lines, cards_in(planner.forced), wins, int(planner.examined), is_looking(table, spot))


def _until_turned(position: Position, moves: list[int]) -> Line:
    """An endgame's real moves, as far as they go before its one face-down card, if any, turns up."""
    return up_to_new_card(position, unpack(deduce_last_card(position), moves))


def plan_after(position: Position, move: Move) -> tuple[Line, Plan | None]:
    """The best line that starts with a legal move, and the plan that the rest of it comes from."""
    if position.shows_new_card(move):
        return (move,), None
    rest = make_plan(position.play(move))
    line = rest.lines[0] if rest.lines else ()
    only_draws = not any(isinstance(step, CardMove) for step in line)
    return (move,) if only_draws and isinstance(move, CardMove) else (move, *line), rest
