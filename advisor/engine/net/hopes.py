"""How far along a game a win was still to be had, by the cards that the player has seen."""

from __future__ import annotations

from advisor.board.packing import pack
from advisor.board.spot import Table
from advisor.engine.native.structs import new
from advisor.engine.net.guesses import Guesses
from advisor.engine.solver.depth_first import UNWINNABLE, WINNABLE, Search
from advisor.game.places import deduce_last_card
from advisor.game.position import Position

ROOM, ROOM_FOR_ONE = 1 << 14, 1 << 21  # For the spots of one search.
GUESSES, STATES = 40, 1_500_000


class Hopes:
    """Positions with the same unknown cards in the same places get the same guesses, so that they can be compared."""

    def __init__(self) -> None:
        self._table, self._search = new(Table), new(Search)

    def winnable_guesses(self, position: Position, among: list[int] | None = None) -> tuple[list[int], bool]:
        """The guesses with which the position can be won, and whether it is proved that no way at all can."""
        known = deduce_last_card(position)
        guesses, spot = Guesses(known, self._table, self._search), pack(known, self._table)
        room, won, lost = ROOM if len(guesses) > 1 else ROOM_FOR_ONE, list[int](), 0
        for guess in range(len(guesses)) if among is None else among:
            verdict = guesses.verdict(guess, spot, -1, room)
            won, lost = won + [guess] * (verdict == WINNABLE), lost + (verdict == UNWINNABLE)
            if guesses.states > STATES or (among is None and won and guess >= GUESSES):
                break
        return won, guesses.are_all and lost == len(guesses)
