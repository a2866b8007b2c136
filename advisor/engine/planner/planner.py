"""The planner's door: a position in, its best lines out, as real moves."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Literal, get_args

from advisor.board.deal import Deal
from advisor.board.packing import cards_in, decks_of, pack, pack_line, unpack
from advisor.board.pool import CAPACITY
from advisor.board.spot import CARD, NO_MOVE, UNLIMITED, Table
from advisor.engine.cancelling import stop_if_cancelled
from advisor.engine.native.runtime import NATIVE, PLAIN, Runtime
from advisor.engine.planner.breadth_first import (
    DEAD,
    FOUND,
    OUT_OF_ROOM,
    Notepad,
    explain,
    is_looking,
    next_line,
    plan,
)
from advisor.engine.planner.endgames import plain_finish
from advisor.engine.planner.games import LARGER_TABLE, LONGEST_LINE, TO_BE_DUG, TOO_HARD, play_by_tips
from advisor.engine.planner.shortcuts import quicken
from advisor.engine.planner.spare_moves import without_spare_moves
from advisor.engine.solver.depth_first import ENDGAME_STATES, ENDGAME_TABLE, Search
from advisor.engine.solver.routes import Route
from advisor.engine.solver.solver import Outcome, Solver
from advisor.game.cards import Card
from advisor.game.deals import deal
from advisor.game.goals import Goal
from advisor.game.moves import REDEAL, CardMove, Line, Move, moves_a_card
from advisor.game.places import as_seen, deduce_last_card
from advisor.game.position import Position, Rules
from advisor.game.stock_memory import Stock
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.effort import NO_EFFORT, Effort
from advisor.tips.reasons import Reason
from advisor.tips.tip import STOCKS
from advisor.tips.weights import Weights

Status = Literal["playable", "won", "dead", "stuck"]

# Spots that plain Python may meet. One search of this size takes about as long as loading the machine code. The
# second limit is for all of a process's searches, so that a program that asks for many hints gets them quickly.
PLAIN_SEARCH, PLAIN_IN_ALL = 4000, 60_000
# For the few positions that the usual searches cannot settle: a few seconds, and the bytes for that.
LONG_SEARCH, LONG_SEARCH_MEMORY = 5_000_000, 200 << 20
QUICK_PROOF = 1000  # States spent on whether a shorter line also wins.

log = logging.getLogger("advisor.planning")


@dataclass(frozen=True, slots=True)
class Plan:
    """`lines` are best first. `wins` is True or False where that is proved. `examined` counts positions.

    In play for score, `most_home` is the most cards that can be home in the end, where that is proved. `effort` is
    what was held against the lines for their length.
    """

    status: Status
    lines: list[Line] = field(default_factory=list)
    forced: tuple[Card, ...] = ()
    wins: bool | None = None
    examined: int = 0
    looking: bool = False
    most_home: int | None = None
    effort: Effort = NO_EFFORT


class _TooLongError(Exception):
    """Abandons a search in plain Python."""


def new_notepad(run: Runtime, weights: Weights, budget: int) -> Notepad:
    pad = run.new(Notepad)
    pad.budget, pad.room, pad.patience = budget, CAPACITY, CAPACITY
    for row, stock in enumerate(STOCKS):
        for place, weight in enumerate(WEIGHTS):
            pad.weights[row, place] = weights.value(stock, weight)
    return pad


class Planner:
    """Ranks lines by the tips. It never reads a face-down card. Each thread needs its own.

    It starts as plain Python and hands over to machine code once that is worth the wait, unless it is given a
    `runtime` to keep to. While another thread compiles, only a search that fills all of its room waits for that.
    """

    _met_in_plain_python = 0

    def __init__(self, weights: Weights, budget: int, runtime: Runtime | None = None, goal: Goal = "win") -> None:
        self.weights, self.budget, self.goal = weights, budget, goal
        self._use(runtime or (NATIVE if NATIVE.is_loaded and not NATIVE.is_busy else PLAIN))
        self._may_hand_over, self._patience = runtime is None and self._run is PLAIN, PLAIN_SEARCH

    def _use(self, run: Runtime) -> None:
        self._run, self._solver, self._deal = run, Solver(run), run.new(Deal)
        self._table, self._line = run.new(Table), run.zeros(LONGEST_LINE)
        self._pad = new_notepad(run, self.weights, self.budget)

    def compile(self) -> None:
        """Hand over to machine code now, since there is much to do."""
        if self._may_hand_over:
            self._may_hand_over = False
            self._use(NATIVE)

    def plan(self, position: Position, most: int = 1, forcing: bool = True) -> Plan:
        """The best line for each of up to `most` first moves. With `forcing`, safe column cards go up first."""
        stop_if_cancelled()
        if not NATIVE.is_busy and (NATIVE.is_loaded or Planner._met_in_plain_python > PLAIN_IN_ALL):
            self.compile()
        self._patience = CAPACITY if NATIVE.is_busy else PLAIN_SEARCH
        try:
            return self._plan(as_seen(position), most, forcing)
        except _TooLongError:
            log.info("handing a long search over to machine code")
            self.compile()
            return self.plan(position, most, forcing)

    def _limit(self, usual: int) -> int:
        return min(self._patience, usual) if self._may_hand_over else usual

    def _count(self, met: int) -> None:
        if self._may_hand_over:
            Planner._met_in_plain_python += met
            if met >= self._patience:
                raise _TooLongError

    def _plan(self, view: Position, most: int, forcing: bool) -> Plan:
        if view.won:
            return Plan("won", wins=True)
        wins = None
        if view.face_down <= 1 and all(view.talon):
            outcome = self._decide(view)
            if outcome.verdict == "winnable":
                return Plan("playable", self._wins(view, outcome.line, most), wins=True)
            wins = False if outcome.verdict == "unwinnable" else None
            if self.goal != "win":
                return self._cash_out(view, deduce_last_card(view), wins)
            if not view.face_down:
                return Plan("stuck" if wins is None else "dead", wins=wins, examined=outcome.states)
        found, examined = self._search(view, forcing), int(self._pad.examined)
        if found == FOUND:
            lines, looking = list(islice(self._lines(view), most)), is_looking(self._table, pack(view, self._table))
            effort = Effort(float(self._pad.move_cost), float(self._pad.click_cost))
            return Plan("playable", lines, cards_in(self._pad.forced), wins, examined, looking, effort=effort)
        if found == OUT_OF_ROOM and all(view.talon):
            dug = self._dig(view)
            if dug.line:
                return Plan("playable", [dug.line], wins=wins, examined=dug.states)
            found, examined = DEAD if dug.verdict == "unwinnable" else found, dug.states
        # An unknown card on top of the waste could be anything, so nothing is proved until it is named.
        is_dead = found == DEAD and view.waste[-1:] != (None,)
        if self.goal != "win" and found == DEAD:
            cashing = self._cash_out(view, view, False)
            if is_dead or cashing.lines:
                return cashing if is_dead else Plan("playable", cashing.lines, examined=examined)
        return Plan("dead" if is_dead else "stuck", wins=False if is_dead else wins, examined=examined)

    def _dig(self, view: Position) -> Outcome:
        dug = self._solver.dig(view, LONG_SEARCH, LONG_SEARCH_MEMORY)
        return dug._replace(line=self.tidy(view, dug.line)) if dug.line else dug

    def _cash_out(self, view: Position, known: Position, wins: bool | None) -> Plan:
        """The most cards home, in a game with nothing left to find out. `known` has the cards that matter."""
        outcome = self._solver.best_score(known, float("inf"), LONG_SEARCH_MEMORY, most_states=self._limit(LONG_SEARCH))
        self._count(outcome.states)
        home = sum(known.after(outcome.line).foundations)
        plan = Plan("playable", wins=wins, examined=outcome.states, most_home=None if outcome.limit else home)
        if home > sum(view.foundations):
            return replace(plan, lines=[view.up_to_new_card(plain_finish(known, outcome.line))])
        if view.face_down == 1 and self._search(view, forcing=True, whole_lines=True) == FOUND:
            # It is not dead, since the last card can be turned. But that sends no card home.
            return replace(plan, status="stuck")
        return replace(plan, status="stuck" if outcome.limit else "dead")

    def _search(self, view: Position, forcing: bool, whole_lines: bool = False) -> int:
        self._pad.room, self._pad.whole_lines = self._limit(CAPACITY), whole_lines
        found = self._run(plan)(self._table, pack(view, self._table), self._pad, forcing)
        self._count(self._pad.met)
        return found

    def _lines(self, view: Position) -> Iterator[Line]:
        """The last search's lines, best first."""
        while length := self._run(next_line)(self._table, self._pad, self._line):
            moves = [int(self._line[index]) for index in range(length)]
            # A card that moves twice may need only one move, in the line's quickest order.
            twice = len({move & CARD for move in moves}) < length
            yield without_spare_moves(view, unpack(view, self._tidied(view, moves) if twice else moves))

    def _decide(self, view: Position) -> Outcome:
        outcome = self._solver.finish(view, self._limit(ENDGAME_STATES))
        self._count(outcome.states)
        if outcome.verdict != "unknown":
            return outcome
        return self._solver.solve(deduce_last_card(view), float("inf"), LONG_SEARCH_MEMORY, most_states=LONG_SEARCH)

    def _wins(self, view: Position, proof: Line, most: int) -> list[Line]:
        """The shortest lines that are proved to keep a win. They stop where the last card turns up."""
        if not view.face_down:
            return [plain_finish(view, proof)]
        known = deduce_last_card(view)
        lines = list(self._lines(view)) if self._search(view, forcing=False, whole_lines=True) == FOUND else []

        def keeps_win(line: Line) -> bool:
            return self._solver.finish(known.after(line), QUICK_PROOF, with_line=False).verdict == "winnable"

        proved = list(islice(filter(keeps_win, sorted(lines, key=len)), most))
        return proved or [self.tidy(view, view.up_to_new_card(proof))]

    def tidy(self, position: Position, line: Line) -> Line:
        """A line to the same end, or one as good, with no spare move and in its quickest order."""
        if not isinstance(line[-1], CardMove):
            return line
        moves = self._tidied(position, pack_line(position, line))
        return without_spare_moves(position, unpack(position, moves)) or line

    def _tidied(self, position: Position, moves: list[int]) -> list[int]:
        spot, is_reordered = pack(position, self._table), False
        while True:
            route = Route(self._run, self._table, self._deal, spot, turning=False)
            route.extend(moves)
            route.drop_detours()
            if is_reordered and route.moves == moves:
                return moves
            row = self._run.row(route.moves)
            self._run(quicken)(self._table, spot, self._pad.orders, row)
            moves, is_reordered = [int(row[index]) for index in range(len(row))], True

    def plan_after(self, position: Position, opening: Line) -> tuple[Line, Plan | None]:
        """The best line that starts with these legal moves, and the plan that the rest of it comes from."""
        before = position.after(opening[:-1])
        if before.shows_new_card(opening[-1]):
            return opening, None
        rest = self.plan(before.play(opening[-1]))
        line = rest.lines[0] if rest.lines else ()
        return opening + line if moves_a_card(line) or not moves_a_card(opening) else opening, rest

    def reasons(self, position: Position, line: Sequence[Move]) -> list[Reason]:
        """What the tips give to a legal line that turns at most one card, and what they take from it."""
        # The engine takes draws as part of the waste play that they lead to. Those that lead to none are made first.
        clicks = tuple(takewhile(lambda move: not isinstance(move, CardMove), line))
        first = next((move.card for move in line if isinstance(move, CardMove)), None)
        drawn = position if first in position.talon else position.after(clicks)
        packed = self._run.row(pack_line(position, line))
        self._run(explain)(self._table, pack(position, self._table), pack(drawn, self._table), self._pad, packed)
        counted = iter(at for at, move in enumerate(line) if isinstance(move, CardMove))
        places = [
            at for step, at in zip(position.card_moves(line), counted, strict=True) if not step[0].is_hop(step[1])
        ]
        played = {move.card for move in line if isinstance(move, CardMove)}
        sheet, found = self._pad.sheet, []
        kinds, points, at_move, moved, others = sheet.kind, sheet.points, sheet.at_move, sheet.moved, sheet.others
        for entry in range(sheet.entries):
            card = next(iter(cards_in(moved[entry])), None)
            number = position.column_of(card) if card else None
            at, redeals = places[at_move[entry]] if at_move[entry] < len(places) else None, position.rules.redeals
            reason = Reason(
                int(kinds[entry]),
                float(points[entry]),
                at,
                card,
                cards_in(others[entry]),
                number,
                len(position.columns[number - 1].down) if number else 0,
                redeals=redeals and redeals - line[:at].count(REDEAL),
            )
            found += reason.told_apart(played)
        return found

    def play(self, deals: Sequence[int], rules: Rules, stock: Stock, log: list[int] | None = None) -> list[int | None]:
        """Play numbered deals by the best line. Returns the cards on the foundations at the end of each.

        A game that needs one of the long searches may get None, and is to be played through `plan` instead.
        `log` receives the last game's moves in the engine's own form, up to its open endgame.
        """
        import numpy as np

        self.compile()
        run, table = self._run, self._run.new(Table)
        table.draw, table.takeback, self._pad.whole_lines = rules.draw, rules.takeback, False
        memory = table, run.new(Deal), self._pad, run.new(Search), run.zeros(ENDGAME_TABLE), run.zeros(LARGER_TABLE)
        redeals = UNLIMITED if rules.redeals is None else rules.redeals
        conditions = redeals, get_args(Stock).index(stock), self.goal != "win"
        decks, cards_home = decks_of(tuple(deals)), np.zeros(len(deals), np.int64)
        line, moves = np.zeros((2, 2 * LONGEST_LINE), np.int64)
        done, given = 0, list[int]()
        while done < len(deals):
            line[: len(given)] = given
            done += run(play_by_tips)(
                *memory, decks[done:], *conditions, line, len(given), cards_home[done:], moves[:LONGEST_LINE]
            )
            made = moves[: np.argmax(moves == NO_MOVE)].tolist()
            can_dig = done < len(deals) and cards_home[done] == TO_BE_DUG and stock == "known"
            given = self._dug_on(deal(deals[done], rules), made) if can_dig else []
            done += not given
        self._pad.patience = CAPACITY
        if log is not None:
            log += made
        return [None if cards in (TO_BE_DUG, TOO_HARD) else cards for cards in cards_home.tolist()]

    def _dug_on(self, start: Position, made: list[int]) -> list[int]:
        """A game's moves and then the line that `plan` would dig out. Empty if it finds none."""
        view = as_seen(start.after(unpack(start, made)))
        line = self._dig(view).line
        return made + pack_line(view, line) if line else []
