"""The plainest examples of the tips that seldom decide a game by themselves. They are for the course alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from advisor.game.cards import KING, SUITS, Card
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.practice.line_ends import end_name
from advisor.practice.making import PuzzleMaker, card_moves, good_ends, in_percent, turns_a_card, worths_of
from advisor.practice.puzzles import AS_GOOD, Puzzle, spelt

MOST_POSITIONS, MOST_CARD_MOVES = 150, 3
LEAST_CHANCE = 0.3


class _Point(NamedTuple):
    """The card that a tip speaks of here, and whether a line that ends so has kept to the tip."""

    card: Card
    is_kept: Callable[[Position], bool]


def _move_before_a_draw(position: Position, line: Line) -> _Point | None:
    """The columns alone turn a card, though it takes a look, and the stock has a card to play too."""
    last = line[-1]
    if not (isinstance(last, CardMove) and line[1:] and position.after(line).talon == position.talon):
        return None
    is_tempting = any(map(position.places_for, position.in_reach()))
    return _Point(last.card, lambda end: end.talon == position.talon) if is_tempting else None


def _safe_card(position: Position, line: Line) -> _Point | None:
    first = line[0]
    if not (
        isinstance(first, CardMove) and not first.column and first.card.rank > 2 and position.column_of(first.card)
    ):
        return None
    below = [card for suit in SUITS if (card := Card(first.card.rank - 1, suit)).fits_on(first.card)]
    return _Point(first.card, lambda end: end.is_home(first.card)) if all(map(position.is_home, below)) else None


def _card_to_turn(position: Position, line: Line) -> _Point | None:
    """One that takes a move or two to prepare."""
    last = line[-1]
    is_hidden = not any(map(position.turns_card, position.legal_moves()))
    return _Point(last.card, lambda end: True) if is_hidden and isinstance(last, CardMove) else None


def _column_to_keep(position: Position, line: Line) -> _Point | None:
    columns, end = position.columns, position.after(line)
    kings = [
        *position.in_reach(),
        *end.in_reach(),
        *(card for down, up in columns if down for card in up),
        *position.foundation_tops,
    ]
    if any(card and card.rank == KING for card in kings) or not all(up for _, up in columns):
        return None
    for place, (down, up) in enumerate(columns):
        could_move = any(move.column for move in position.places_for(up[0]))
        if not down and up[0].rank != KING and could_move and end.columns[place].up[:1] == up[:1]:
            return _Point(up[0], lambda end: all(down or up for down, up in end.columns))
    return None


POINTS = {1: _move_before_a_draw, 3: _safe_card, 6: _card_to_turn, 9: _column_to_keep}


def plain_example(maker: PuzzleMaker, position: Position, tip: int) -> Puzzle | None:
    """The tips' own line, where it shows the tip and the engine agrees with it."""
    line = next(iter(maker.adviser.planner(position.rules).plan(position).lines), ())
    if card_moves(line) > MOST_CARD_MOVES or not turns_a_card(position, line):
        return None
    if not (point := POINTS[tip](position, line)):
        return None
    chances, own = maker.adviser.think(position), end_name(position.after(line))
    if chances.of_line(line).worth < max(chances.best.worth - AS_GOOD / 4, LEAST_CHANCE):
        return None
    if not (lines := good_ends(chances, MOST_POSITIONS, line)):
        return None
    ends = worths_of(chances, lines)
    good = [name for name, worth in ends.items() if worth > ends[own] - AS_GOOD]
    accepted = sorted(name for name in good if point.is_kept(position.after(lines[name])))
    cause = {"kind": "turns", "cards": str(point.card), "numbers": []}
    puzzle = Puzzle(str(position), spelt(line), "", tip, 1, cause, "", in_percent(ends), accepted, 0, is_plain=True)
    return puzzle if own in accepted else None
