"""The solver's door: a position in, a verdict and its win out."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from advisor.board.cardsets import ALL, NUMBER_OF
from advisor.board.packing import pack, pack_deal, unpack
from advisor.board.spot import UNLIMITED, Spot, Table
from advisor.engine.cancelling import stop_if_cancelled
from advisor.engine.native.runtime import NATIVE, Runtime
from advisor.engine.solver.depth_first import (
    ENDGAME_STATES,
    ENDGAME_TABLE,
    PAUSED,
    UNWINNABLE,
    WINNABLE,
    Search,
    advance,
    begin,
    move_table,
    solve_endgame,
)
from advisor.engine.solver.routes import Route
from advisor.engine.solver.shortener import Shortener
from advisor.engine.solver.steps import ALL_PRUNING, DOOMED_LAYOUTS, EASIER_RULES
from advisor.game.cards import Card
from advisor.game.errors import out_of_memory
from advisor.game.moves import Line
from advisor.game.places import deduce_last_card
from advisor.game.position import Position, Rules

Verdict = Literal["winnable", "unwinnable", "unknown"]
VERDICTS: dict[int, Verdict] = {WINNABLE: "winnable", UNWINNABLE: "unwinnable", PAUSED: "unknown"}

BATCH = 200_000  # States between looks at the clock: about a tenth of a second.
QUICK_TRY, EASIER_TRY, ENDLESS = 20_000, 4_000_000, 1 << 62  # States.
EASIEST = Rules(draw=1)
FIRST_TABLE = 1 << 12
BESIDES_THE_TABLE = 12 << 20  # Bytes set aside for the search's stacks and verdicts.


class Outcome(NamedTuple):
    """`line` is every move of the win. An unknown verdict names the `limit` reached: time or memory."""

    verdict: Verdict
    line: Line
    states: int
    limit: str | None = None


@dataclass(slots=True)
class _Effort:
    """The limits of one call to `solve`, and the states that its finished searches have used."""

    seconds: float
    memory: int
    most_states: int
    progress: Callable[[int], None] | None
    digging: bool = False
    scoring: bool = False
    ceiling: int = 52
    ignored: int = 0  # Cards that do not count towards the score.
    deadline: float | None = None
    spent: int = 0
    is_cramped: bool = False  # The system has refused memory that the limit allows.


class Solver:
    """Decides positions whose cards are all known. Each thread needs its own."""

    def __init__(self, runtime: Runtime = NATIVE) -> None:
        self._run, self._table, self._search = runtime, runtime.new(Table), runtime.new(Search)

    def load(self) -> None:
        """Any wait for machine code is here, before a caller starts its clock."""
        for kernel in (begin, advance, move_table):
            self._run(kernel)

    def solve(
        self,
        position: Position,
        seconds: float,
        memory: int,
        progress: Callable[[int], None] | None = None,
        most_states: int = ENDLESS,
        pruning: int = ALL_PRUNING,
        with_line: bool = True,
        quick_try: int = QUICK_TRY,
    ) -> Outcome:
        """`memory` is in bytes; `progress` is told the states searched."""
        effort = _Effort(seconds, memory, most_states, progress)
        verdict, limit = self._decide(position, pruning, quick_try, effort)
        if limit == "memory" and effort.is_cramped:
            raise out_of_memory()
        line = self._win(position, self._pack(position)) if verdict == WINNABLE and with_line else ()
        return Outcome(VERDICTS[verdict], line, effort.spent, limit)

    def shortener(self, position: Position, verdict: Verdict) -> Shortener:
        """For the position that `solve` has just been given, and to be started before this solver is used again."""
        return Shortener(
            position, (lambda: self._winning(self._pack(position)).moves) if verdict == "winnable" else None
        )

    def dig(self, view: Position, most_states: int, memory: int, with_line: bool = True) -> Outcome:
        """Like `solve`, for a position whose talon is known, where to turn an unknown card is to win.

        A line can be had only where no face-down card is named.
        """
        effort = _Effort(float("inf"), memory, most_states, None, digging=True)
        verdict, limit = self._decide(view, ALL_PRUNING & ~DOOMED_LAYOUTS, QUICK_TRY, effort)
        if verdict != WINNABLE or not with_line:
            return Outcome(VERDICTS[verdict], (), effort.spent, limit)
        route = self._route(self._pack(view), turning=False)
        route.drop_detours()
        route.drop_unneeded()
        return Outcome("winnable", unpack(view, route.moves), effort.spent)

    def best_score(
        self,
        position: Position,
        seconds: float,
        memory: int,
        progress: Callable[[int], None] | None = None,
        most_states: int = ENDLESS,
        ceiling: int = 52,
    ) -> Outcome:
        """The line that leaves the most cards home, of `ceiling` at most. With a `limit`, there may be a better one.

        A position with unknown face-down cards must be one in which no card can be turned.
        """
        is_known = all(all(down) for down, _ in position.columns)
        effort = _Effort(seconds, memory, most_states, progress, digging=not is_known, scoring=True, ceiling=ceiling)
        verdict, limit = self._try(position, ALL_PRUNING & ~DOOMED_LAYOUTS, ENDLESS, effort)
        return Outcome(VERDICTS[verdict], self.best_so_far(position), effort.spent, limit)

    def reach(
        self, position: Position, cards: Collection[Card], seconds: float, memory: int, progress: Callable[[int], None]
    ) -> Outcome:
        """Whether all these cards can be home at once, with a line that does it. They include the lower ones."""
        ignored = ALL ^ sum(1 << NUMBER_OF[card] for card in cards)
        effort = _Effort(seconds, memory, ENDLESS, progress, scoring=True, ceiling=len(cards), ignored=ignored)
        verdict, limit = self._try(position, ALL_PRUNING & ~DOOMED_LAYOUTS, ENDLESS, effort)
        if self._search.most_home < len(cards):
            return Outcome(VERDICTS[verdict], (), effort.spent, limit)
        return Outcome("winnable", self.best_so_far(position), effort.spent)

    def best_so_far(self, position: Position) -> Line:
        """The line of the last `best_score`, even if that was interrupted."""
        search = self._search
        if not search.scoring or search.most_home < 0:
            return ()
        route = Route(self._run, self._table, search.deal, self._pack(position), not search.digging)
        for depth in range(search.best_depth):
            route.take(int(search.best_steps[depth]))
        route.cash(int(search.best_home))
        route.drop_detours()
        route.drop_unscoring()
        return unpack(position, route.moves)

    def _decide(self, position: Position, pruning: int, quick_try: int, effort: _Effort) -> tuple[int, str | None]:
        verdict, limit = PAUSED, None
        if pruning & EASIER_RULES and position.rules != EASIEST:
            verdict, limit = self._try(position, pruning, quick_try, effort)
            # Any win under other rules is also one with draw 1, free redeals and take-back, where every talon card
            # can be had at any time. That game has far fewer states, and most hard losses are lost in it too.
            if limit and self._try(replace(position, rules=EASIEST), pruning, EASIER_TRY, effort)[0] == UNWINNABLE:
                verdict, limit = UNWINNABLE, None
        if verdict == PAUSED:
            verdict, limit = self._try(position, pruning, ENDLESS, effort)
        return verdict, limit

    def finish(self, view: Position, most_states: int = ENDGAME_STATES, with_line: bool = True) -> Outcome:
        """Decide, with a small fixed effort, a position whose one face-down card at most can be deduced."""
        spot, seen = pack(view, self._table), self._run.zeros(ENDGAME_TABLE)
        self._search.scoring = self._search.steps.ignored = False
        verdict = self._run(solve_endgame)(self._table, spot, self._search, seen, most_states)
        line = self._win(deduce_last_card(view), spot) if verdict == WINNABLE and with_line else ()
        return Outcome(VERDICTS[verdict], line, int(self._search.states))

    def _pack(self, position: Position) -> Spot:
        spot = pack(position, self._table)
        # No talon card needs more than one redeal.
        return spot._replace(redeals=UNLIMITED) if spot.redeals >= len(position.talon) else spot

    def _try(self, position: Position, pruning: int, most_states: int, effort: _Effort) -> tuple[int, str | None]:
        """The verdict, and the limit that was reached if there is none."""
        stop_if_cancelled()
        run, table, search = self._run, self._table, self._search
        pack_deal(position, search.deal)
        search.scoring, search.knows_some, search.steps.ignored = effort.scoring, True, effort.ignored
        run(begin)(table, self._pack(position), search, pruning, effort.digging)
        search.ceiling = min(search.ceiling, effort.ceiling)
        sizes = _table_sizes(effort.memory)
        seen = run.zeros(sizes.pop(0))
        verdict, states, limit = run(advance)(table, search, seen, 0), 0, None
        effort.deadline = effort.deadline or time.monotonic() + effort.seconds  # From now: compiling does not count.
        most_states = min(most_states, effort.most_states - effort.spent)
        while verdict == PAUSED and not limit:
            stop_if_cancelled()
            room = len(seen) // 2 if sizes else len(seen) * 3 // 4
            if states >= room and sizes:
                try:
                    larger = run.zeros(sizes.pop(0))
                except MemoryError:
                    sizes.clear()  # The table that there is may yet be enough.
                    effort.is_cramped = True
                    continue
                run(move_table)(seen, larger)
                seen = larger
            elif states >= room or states >= most_states or time.monotonic() > effort.deadline:
                limit = "memory" if states >= room else "time"
            else:
                verdict = run(advance)(table, search, seen, min(room, most_states, states + BATCH))
                states = int(search.states)
                if effort.progress:
                    effort.progress(effort.spent + states)
        effort.spent += states
        return verdict, limit

    def _route(self, spot: Spot, turning: bool) -> Route:
        """The steps that the search has just found."""
        search = self._search
        route = Route(self._run, self._table, search.deal, spot, turning)
        for depth in range(search.depth):
            route.take(int(search.steps.stack[search.next_step[depth] - 1]))
        return route

    def _winning(self, spot: Spot) -> Route:
        route = self._route(spot, turning=True)
        route.winning(())
        return route

    def _win(self, position: Position, spot: Spot) -> Line:
        return unpack(position, self._winning(spot).moves)


def _table_sizes(memory: int) -> list[int]:
    """Growing sizes, such that the last two fit in memory together while one is copied to the other."""
    sizes = [max(FIRST_TABLE, (memory - BESIDES_THE_TABLE) // 9)]
    while sizes[0] >= 8 * FIRST_TABLE:
        sizes.insert(0, sizes[0] // 8)
    return sizes
