"""Ever shorter wins, and an ever higher bound on how short one can be."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from advisor.board.bits import each
from advisor.board.cardsets import ALL, NUMBER_OF
from advisor.board.memory import Rows
from advisor.board.packing import pack, pack_deal, pack_line, unpack
from advisor.board.spot import CARD, UNLIMITED, UP, Spot, Table
from advisor.engine.native.runtime import NATIVE
from advisor.engine.solver import sweeps
from advisor.engine.solver.counting import count_detours, seats_in
from advisor.engine.solver.steps import MOVE
from advisor.engine.solver.sweeps import LAYER_FIELDS, LONGEST, NODE_FIELDS, PARENT, WAY, Sweep
from advisor.game.cards import Card
from advisor.game.moves import Line
from advisor.game.position import Position

QUICK_WIDTH, WIDTHS_FOR_DRAW_1 = 100, (1500, 5000, 15_000)
LONG_WIN = 1.25  # Times the bound. Most shortest wins are under it.
WIDENING = 3
NODES, OFFERS = 120, 24  # For each place in a layer.
BYTES_A_PLACE = 8 * (NODES * NODE_FIELDS + OFFERS + 2 * LAYER_FIELDS)
BESIDES_THE_LAYERS = 8 << 20
WIDEST = 2_000_000
BATCH = 100_000  # Rows or offers between two looks at the clock.


class Shortener:
    """Searches a position whose cards are all known. `known_win` gives the engine's moves for one, if there is one.

    `length` is that of the best win so far, and no win has fewer moves than `at_least`.
    """

    def __init__(
        self, position: Position, known_win: Callable[[], list[int]] | None, start: Spot | None = None
    ) -> None:
        """`start` is a spot of the position's table to search from instead. Its hops are then taken to be free."""
        self._position, self._table, self._sweep = position, NATIVE.new(Table), NATIVE.new(Sweep)
        packed = pack(position, self._table)
        spot = start or packed
        self._spot = spot._replace(redeals=UNLIMITED) if spot.redeals >= len(position.talon) else spot
        self._seats, self._known_win, self.moves = ALL if start else seats_in(position), known_win, list[int]()
        self.length: int | None = 0 if position.won else None
        self.at_least = self.states = 0
        self._sweep.wanted = ALL
        pack_deal(position, self._sweep.deal)
        NATIVE(count_detours)(self._sweep.detours, self._sweep.deal, spot.piles)

    @property
    def line(self) -> Line:
        return unpack(self._position, self.moves)

    def search_quickly(self) -> None:
        """A small, fixed effort. If a win is known, there is a line afterwards."""
        for _ in self._run(QUICK_WIDTH, LONGEST - 1):
            pass
        if self.length is None and self._known_win:
            self._keep(self._known_win())
            for _ in self._run(2 * QUICK_WIDTH, LONGEST - 1):
                pass

    def search_a_little_more(self, memory: int) -> None:
        """With draw 1 there are so many moves that a quick sweep may lose every short win, and need passes more."""
        for width in WIDTHS_FOR_DRAW_1 if self._position.rules.draw == 1 and self.length else ():
            is_long = width == WIDTHS_FOR_DRAW_1[0] or (self.length or 0) > LONG_WIN * self.at_least
            if is_long and BESIDES_THE_LAYERS + width * BYTES_A_PLACE <= memory:
                for _ in self._run(width, LONGEST - 1):
                    pass

    def shorten(self, line: Line, cards: Collection[Card] | None = None) -> Line:
        """A line that sends the same cards home, or else these, in no more moves. From then on, that is the win."""
        self._sweep.wanted = sum(1 << NUMBER_OF[card] for card in cards or self._position.after(line).home)
        if line or not cards:
            self._keep(pack_line(self._position, line))
        for _ in self._run(WIDENING * QUICK_WIDTH, LONGEST - 1):
            pass
        return self.line

    def search_on(self, memory: int, within: int | None = None) -> Iterator[None]:
        """Pauses often, and ends once the best win is the shortest, or the widest sweep that fits has been made.

        With `within`, it only looks for a win of at most that many moves, and ends once that is settled.
        """
        most = min(LONGEST - 1 if within is None else within, LONGEST - 1)
        widths = [min(max((memory - BESIDES_THE_LAYERS) // BYTES_A_PLACE, QUICK_WIDTH), WIDEST)]
        while widths[0] > 2 * WIDENING * QUICK_WIDTH:
            widths.insert(0, widths[0] // WIDENING)
        with suppress(MemoryError):
            for width in widths:
                for proving in (False, True):
                    if self.has_settled(within):
                        return
                    yield from self._run(width, most, proving)

    def has_settled(self, within: int | None) -> bool:
        if within is None:
            return self.length == self.at_least
        return self.at_least > within or (self.length is not None and self.length <= within)

    def _keep(self, moves: list[int]) -> None:
        length = NATIVE(sweeps.follow_guide)(self._table, self._sweep, self._spot, self._seats, NATIVE.row(moves))
        self.moves, self.length = moves, length

    def _run(self, width: int, most: int, proving: bool = False) -> Iterator[None]:
        import numpy as np  # A plain hint needs none.

        table, sweep = self._table, self._sweep
        layer, following = np.zeros((2, width, LAYER_FIELDS), np.int64)
        nodes = np.zeros((NODES * width, NODE_FIELDS), np.int64)
        offers = np.zeros(OFFERS * width + sweeps.MOST_MOVES_FROM_A_SPOT, np.int64)
        sweep.most, sweep.proving, dropped = (
            most if self.length is None else min(most, self.length - 1),
            proving,
            LONGEST,
        )
        self.at_least = max(self.at_least, NATIVE(sweeps.start_sweep)(table, sweep, self._spot, self._seats, layer))
        while rows := int(sweep.kept):
            sweep.offers = sweep.kept = 0
            for first in range(0, rows, BATCH):
                last = min(first + BATCH, rows)
                dropped = min(dropped, NATIVE(sweeps.make_offers)(table, sweep, layer, first, last, offers))
                self.states += last - first
                if sweep.length and sweep.length != self.length:
                    self._keep(self._traced(nodes))
                yield
            ranked = offers[: sweep.offers]
            ranked.sort()
            for first in range(0, len(ranked), 4 * BATCH):
                some = ranked[first : first + 4 * BATCH]
                dropped = min(dropped, NATIVE(sweeps.take_offers)(table, sweep, layer, some, following, nodes))
                yield
            layer, following = following, layer
            if proving:  # No spot with a higher bound than one that was dropped can raise the bound.
                sweep.most = min(sweep.most, dropped - 1)
        self.at_least = max(self.at_least, min(dropped, int(sweep.most) + 1))

    def _traced(self, nodes: Rows) -> list[int]:
        """The sweep's best win."""
        way = int(self._sweep.way)
        moves = [way & MOVE]
        while way >> PARENT >= 0:
            way = int(nodes[way >> PARENT, WAY])
            moves.insert(0, way & MOVE)
        home = self._spot.home
        for move in moves:
            home = home | 1 << (move & CARD) if move & UP else home & ~(1 << move)
        return moves + [card | UP for card in each(int(self._sweep.wanted) & ~home)]
