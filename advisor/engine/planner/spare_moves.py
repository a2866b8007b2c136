"""Moves that a line can do without, found by the plain rules. The engine cannot see a hop between twins."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain, combinations

from advisor.game.cards import Card
from advisor.game.errors import IllegalMoveError
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position


def without_spare_moves(start: Position, line: Line) -> Line:
    """A card that is put in a column and moves again may as well have moved once, sooner or later."""
    cards = [move.card if isinstance(move, CardMove) else None for move in line]
    twice = [
        at for at, move in enumerate(line) if isinstance(move, CardMove) and move.column and cards.count(move.card) > 1
    ]
    if not twice:
        return line
    *before, end = accumulate(line, Position.play, initial=start)
    for at, rest in _shorter_endings(line, twice, cards):
        position = before[at]
        with suppress(IllegalMoveError):
            if rest and position.after(rest).outcome() == end.outcome() and position.up_to_new_card(rest) == rest:
                return without_spare_moves(start, line[:at] + rest)
    return line


def _shorter_endings(line: Line, twice: list[int], cards: list[Card | None]) -> Iterator[tuple[int, Line]]:
    """Places in the line, each with other moves to try from there on."""
    for spare in chain(combinations(twice, 1), combinations(twice, 2)):
        yield spare[0], tuple(move for at, move in enumerate(line) if at > spare[0] and at not in spare)
    for at in twice:
        if cards[at] in cards[at + 1 :]:
            again = cards.index(cards[at], at + 1)
            yield at, (line[again], *line[at + 1 : again], *line[again + 1 :])
