"""Moves that a line can do without, found by the plain rules. The engine cannot see a hop between twins."""

from __future__ import annotations

from contextlib import suppress
from itertools import accumulate, chain, combinations

from advisor.game.errors import IllegalMoveError
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position


def without_spare_moves(start: Position, line: Line) -> Line:
    """A card that is put in a column and moves again may as well have waited, and moved once."""
    cards = [move.card if isinstance(move, CardMove) else None for move in line]
    twice = [
        at for at, move in enumerate(line) if isinstance(move, CardMove) and move.column and cards.count(move.card) > 1
    ]
    if not twice:
        return line
    *before, end = accumulate(line, Position.play, initial=start)
    for spare in chain(combinations(twice, 1), combinations(twice, 2)):
        position = before[spare[0]]
        rest = tuple(move for at, move in enumerate(line) if at > spare[0] and at not in spare)
        with suppress(IllegalMoveError):
            if rest and position.after(rest).outcome() == end.outcome() and position.up_to_new_card(rest) == rest:
                return without_spare_moves(start, line[: spare[0]] + rest)
    return line
