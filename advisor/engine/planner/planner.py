"""The planner's door: a position in, its best lines out, as real moves."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from advisor.board.cardsets import NUMBER_OF
from advisor.board.deal import Deal, is_open
from advisor.board.packing import cards_in, pack, pack_line, unpack
from advisor.board.pool import CAPACITY
from advisor.board.spot import UNLIMITED, Table
from advisor.engine.native.runtime import NATIVE, PLAIN, Runtime
from advisor.engine.planner.breadth_first import (
    DEAD,
    FOUND,
    NO_SCORE,
    OPENINGS,
    Notepad,
    explain,
    is_looking,
    plan,
    read_line,
)
from advisor.engine.planner.games import LONGEST_LINE, play_by_tips
from advisor.engine.solver.depth_first import ENDGAME_STATES, ENDGAME_TABLE, Search
from advisor.engine.solver.solver import Solver
from advisor.game.cards import Card
from advisor.game.deals import shuffled
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position, Rules
from advisor.game.sight import Stock
from advisor.tips.reasons import Reason
from advisor.tips.tip import STOCKS
from advisor.tips.weights import Weights

Status = Literal["playable", "won", "dead", "stuck"]

# Spots that plain Python may meet. One search of this size takes about as long as loading the machine code. The
# second limit is for all of a process's searches, so that a program that asks for many hints gets them quickly.
PLAIN_SEARCH, PLAIN_IN_ALL = 4000, 60_000

log = logging.getLogger("advisor.planning")


@dataclass(frozen=True, slots=True)
class Plan:
    """`lines` are best first. `wins` is True or False where that is proved."""

    status: Status
    lines: list[Line] = field(default_factory=list)
    forced: tuple[Card, ...] = ()
    wins: bool | None = None
    examined: int = 0
    looking: bool = False


class _TooLongError(Exception):
    """Abandons a search in plain Python."""


class Planner:
    """Ranks lines by the tips. It never reads a face-down card. Each thread needs its own.

    It starts as plain Python and hands over to machine code once that is worth the wait, unless it is given a
    `runtime` to keep to.
    """

    _met_in_plain_python = 0

    def __init__(self, weights: Weights, budget: int, runtime: Runtime | None = None) -> None:
        self.weights, self.budget = weights, budget
        self._use(runtime or (NATIVE if NATIVE.is_loaded else PLAIN))
        self._may_hand_over = runtime is None and self._run is PLAIN

    def _use(self, run: Runtime) -> None:
        self._run, self._solver = run, Solver(run)
        self._table, self._pad, self._line = run.new(Table), run.new(Notepad), run.zeros(LONGEST_LINE)
        self._pad.budget, self._pad.room = self.budget, CAPACITY
        for row, stock in enumerate(STOCKS):
            for weight, value in enumerate(self.weights.in_force(stock)):
                self._pad.weights[row, weight] = value

    def compile(self) -> None:
        """Hand over to machine code now, since there is much to do."""
        if self._may_hand_over:
            self._may_hand_over = False
            self._use(NATIVE)

    def plan(self, position: Position, most: int = 1, forcing: bool = True) -> Plan:
        """The best line for each of up to `most` first moves. With `forcing`, safe column cards go up first."""
        if NATIVE.is_loaded or Planner._met_in_plain_python > PLAIN_IN_ALL:
            self.compile()
        try:
            return self._plan(position.hide_face_down(), most, forcing)
        except _TooLongError:
            log.info("handing a long search over to machine code")
            self.compile()
            return self.plan(position, most, forcing)

    def _limit(self, usual: int) -> int:
        return PLAIN_SEARCH if self._may_hand_over else usual

    def _count(self, met: int) -> None:
        if self._may_hand_over:
            Planner._met_in_plain_python += met
            if met >= PLAIN_SEARCH:
                raise _TooLongError

    def _plan(self, view: Position, most: int, forcing: bool) -> Plan:
        if view.won:
            return Plan("won", wins=True)
        table, pad = self._table, self._pad
        spot, wins = pack(view, table), None
        if is_open(table, spot):
            outcome = self._solver.finish(view, self._limit(ENDGAME_STATES))
            self._count(outcome.states)
            if outcome.verdict == "winnable":
                return Plan("playable", [_up_to_new_card(view, outcome.line)], wins=True)
            wins = False if outcome.verdict == "unwinnable" else None
            if not view.face_down:
                return Plan("stuck" if wins is None else "dead", wins=wins, examined=outcome.states)
        pad.room = self._limit(CAPACITY)
        found = self._run(plan)(table, spot, pad, forcing)
        self._count(pad.met)
        if found != FOUND:
            # An unknown card on top of the waste could be anything, so nothing is proved until it is named.
            is_dead = found == DEAD and view.waste[-1:] != (None,)
            return Plan("dead" if is_dead else "stuck", wins=False if is_dead else wins, examined=int(pad.examined))
        lines = [self._read_line(view, opening) for opening in self._best_openings()[:most]]
        return Plan("playable", lines, cards_in(pad.forced), wins, int(pad.examined), is_looking(table, spot))

    def _best_openings(self) -> list[int]:
        scores, best = self._pad.line_score, int(self._pad.best)
        others = [opening for opening in range(OPENINGS) if scores[opening] > NO_SCORE and opening != best]
        return [best, *sorted(others, key=lambda opening: -scores[opening])]

    def _read_line(self, view: Position, opening: int) -> Line:
        length = self._run(read_line)(self._pad, opening, self._line)
        return unpack(view, [int(self._line[index]) for index in range(length)])

    def plan_after(self, position: Position, move: Move) -> tuple[Line, Plan | None]:
        """The best line that starts with a legal move, and the plan that the rest of it comes from."""
        if position.shows_new_card(move):
            return (move,), None
        rest = self.plan(position.play(move))
        line = rest.lines[0] if rest.lines else ()
        only_draws = not any(isinstance(step, CardMove) for step in line)
        return (move,) if only_draws and isinstance(move, CardMove) else (move, *line), rest

    def reasons(self, position: Position, line: Sequence[Move]) -> list[Reason]:
        """What the tips give to a legal line that turns at most one card, and what they take from it."""
        moves = self._run.row(pack_line(position, line))
        self._run(explain)(self._table, pack(position, self._table), self._pad, moves)
        sheet, found = self._pad.sheet, []
        kinds, points, moved, others = sheet.kind, sheet.points, sheet.moved, sheet.others
        for entry in range(sheet.entries):
            card = next(iter(cards_in(moved[entry])), None)
            number = position.column_of(card) if card else None
            face_down = len(position.columns[number - 1].down) if number else 0
            found.append(
                Reason(int(kinds[entry]), float(points[entry]), card, cards_in(others[entry]), number, face_down)
            )
        return found

    def play(self, deals: Sequence[int], rules: Rules, stock: Stock, log: list[int] | None = None) -> bytes:
        """Play numbered deals by the best line. Returns the cards on the foundations at the end of each.

        `log` receives the last game's moves in the engine's own form, up to its open endgame.
        """
        import numpy as np

        self.compile()
        run, table = self._run, self._table
        table.draw, table.takeback = rules.draw, rules.takeback
        decks = np.array([[NUMBER_OF[card] for card in shuffled(number)] for number in deals], np.int64)
        cards_home, moves = np.zeros(len(deals), np.int64), np.full(0 if log is None else LONGEST_LINE, -1, np.int64)
        redeals = UNLIMITED if rules.redeals is None else rules.redeals
        run(play_by_tips)(
            table, run.new(Deal), self._pad, run.new(Search), run.zeros(ENDGAME_TABLE), decks, redeals,
            get_args(Stock).index(stock), self._line, cards_home, moves,
        )  # fmt: skip
        if log is not None:
            log += moves[moves >= 0].tolist()
        return bytes(cards_home.tolist())


def _up_to_new_card(position: Position, line: Line) -> Line:
    for made, move in enumerate(line, 1):
        if position.shows_new_card(move):
            return line[:made]
        position = position.play(move)
    return line
