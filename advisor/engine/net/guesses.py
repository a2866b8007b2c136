"""Guesses at how the unknown cards lie, each solved with every card in view."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from random import Random

from advisor.board.bits import lowest
from advisor.board.cardsets import NUMBER_OF
from advisor.board.deal import Deal, reveal
from advisor.board.kernels import entry
from advisor.board.memory import Row
from advisor.board.packing import pack_deal
from advisor.board.spot import Spot, Table
from advisor.board.stock import name_slot
from advisor.engine.cancelling import stop_if_cancelled
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import array, new
from advisor.engine.solver.depth_first import Search, advance, begin
from advisor.engine.solver.steps import ALL_PRUNING, DOOMED_LAYOUTS
from advisor.game.position import COLUMNS, Position

ALL_WAYS = 5  # With this many unknown cards or fewer, the guesses are every way that they can lie.
MOST_GUESSES = 120


@entry
def solve_guess(
    table: Table, spot: Spot, column: int, search: Search, seen: Row, talon_cards: Row, digging: bool
) -> int:
    """The verdict once the card in `column`, if any, has turned. `talon_cards` go in the talon's unknown slots."""
    unknown_slots, known = table.unknown_slots, table.talon_cards
    for index in range(len(talon_cards)):
        name_slot(table, lowest(table.unknown_slots), talon_cards[index])
    for place in range(len(seen)):
        seen[place] = 0
    search.scoring, search.knows_some = 0, 1
    begin(
        table,
        reveal(table, search.deal, spot, column),
        search,
        ALL_PRUNING & ~(DOOMED_LAYOUTS if digging else 0),
        digging,
    )
    verdict = advance(table, search, seen, 3 * len(seen) // 4)
    table.unknown_slots, table.talon_cards = unknown_slots, known
    return verdict


class Guesses:
    """For a position that names the face-down cards which the player has seen. The same position gets the same ones."""

    def __init__(self, known: Position, table: Table, search: Search) -> None:
        self.table, self.search, self.states = table, search, 0
        self.remembered = new(Deal)
        pack_deal(known, self.remembered)
        self._holes = [
            8 * column + depth
            for column in range(COLUMNS)
            for depth, card in enumerate(known.columns[column].down)
            if not card
        ]
        cards, random = [NUMBER_OF[card] for card in known.unknown_cards], Random(0)
        self.are_all = len(cards) <= ALL_WAYS
        ways = list(permutations(cards)) if self.are_all else [cards] * MOST_GUESSES
        self._ways = random.sample(ways, len(ways)) if self.are_all else [random.sample(way, len(way)) for way in ways]
        self._tables: dict[int, Row] = {}

    def __len__(self) -> int:
        return len(self._ways)

    def verdict(self, guess: int, spot: Spot, column: int, room: int) -> int:
        """`room` is for the spots of one search."""
        way, holes, dealt = self._ways[guess], self._holes, array(self.search.deal.dealt)
        dealt[:] = array(self.remembered.dealt)
        dealt[holes] = way[: len(holes)]
        return self._search(spot, column, room, way[len(holes) :], digging=False)

    def dig(self, spot: Spot, column: int, room: int) -> int:
        """With no guess, and the talon known: to turn an unknown card counts as a win."""
        array(self.search.deal.dealt)[:] = array(self.remembered.dealt)
        return self._search(spot, column, room, [], digging=True)

    def _search(self, spot: Spot, column: int, room: int, talon_cards: Sequence[int], digging: bool) -> int:
        stop_if_cancelled()
        if room not in self._tables:
            self._tables[room] = NATIVE.zeros(room)
        seen, cards = self._tables[room], NATIVE.row(talon_cards)
        verdict = NATIVE(solve_guess)(self.table, spot, column, self.search, seen, cards, digging)
        self.states += int(self.search.states) + 100 + room // 500
        return verdict

    def winning_steps(self) -> list[int]:
        """Of the last guess, if that was won."""
        search = self.search
        return [int(search.steps.stack[search.next_step[depth] - 1]) for depth in range(search.depth)]
