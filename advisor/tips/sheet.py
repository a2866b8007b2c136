"""What a tip is shown, and the sheet on which it enters its points. Every group of cards is a set of bits."""

from __future__ import annotations

from typing import Annotated, NamedTuple, Protocol

from advisor.board.bits import count
from advisor.board.cardsets import KINGS
from advisor.board.kernels import kernel, small_kernel
from advisor.board.memory import Floats, Ints
from advisor.board.spot import Spot, empty_columns

MOST_WEIGHTS = 256
MOST_ENTRIES = 4096


class Play(NamedTuple):
    """One move, as the tips see it."""

    card: int
    goes_up: bool
    from_waste: bool
    from_home: bool
    is_safe: bool
    face_down: int  # How many lie under the card; -1 unless it heads its column.
    reach: int  # The waste and stock cards that drawing can bring on top.


class Outlook(NamedTuple):
    """What a spot leaves the player."""

    reach: int
    playable: int  # The cards in reach that have a move.
    goes_up: int  # Those that can go up.
    buried: int  # The waste and stock cards out of reach.
    unseen_with_move: int
    turn_ups: int  # The cards that can move off a face-down card.
    near_turn_ups: int  # Those that could after one waste play.
    locked: int  # The buried cards with no playable one before them to shift the threes.
    follow_ups: int  # The waste and stock cards that can be played straight after another of them.
    displaced: int  # The cards with no place, whose twins lie on one.


class Sheet(Protocol):
    """The weights in force and the points so far. While `explaining`, it also notes why."""

    weights: Annotated[Floats, "f8", MOST_WEIGHTS]
    score: float
    explaining: int
    move: int  # Its place in the line, while explaining. After the last comes the ending.
    entries: int
    at_move: Annotated[Ints, "i8", MOST_ENTRIES]
    kind: Annotated[Ints, "i8", MOST_ENTRIES]
    points: Annotated[Floats, "f8", MOST_ENTRIES]
    moved: Annotated[Ints, "i8", MOST_ENTRIES]  # The card that the entry is about.
    others: Annotated[Ints, "i8", MOST_ENTRIES]  # The cards that make it so.


@kernel
def _note(sheet: Sheet, weight: int, points: float, card: int, others: int) -> None:
    entry = sheet.entries
    if points != 0 and entry < MOST_ENTRIES:
        sheet.kind[entry], sheet.points[entry], sheet.at_move[entry] = weight, points, sheet.move
        sheet.moved[entry], sheet.others[entry] = card, others
        sheet.entries += 1


@small_kernel
def enter(sheet: Sheet, weight: int, points: float, card: int, others: int) -> None:
    """Enter any points under a weight."""
    sheet.score += points
    if sheet.explaining:
        _note(sheet, weight, points, card, others)


@small_kernel
def award(sheet: Sheet, weight: int, card: int, others: int) -> None:
    """Enter the weight once."""
    enter(sheet, weight, sheet.weights[weight], card, others)


@small_kernel
def award_each(sheet: Sheet, weight: int, card: int, others: int) -> None:
    """Enter the weight once for each of `others`."""
    enter(sheet, weight, sheet.weights[weight] * count(others), card, others)


@small_kernel
def award_change(sheet: Sheet, weight: int, before: int, after: int) -> None:
    """Enter the weight once for each card more than before, or take it away for each card fewer."""
    sheet.score += sheet.weights[weight] * (count(after) - count(before))
    if sheet.explaining:
        _note(sheet, weight, sheet.weights[weight] * count(after & ~before), 0, after & ~before)
        _note(sheet, weight, -sheet.weights[weight] * count(before & ~after), 0, before & ~after)


@small_kernel
def waiting_kings(spot: Spot, play: Play) -> int:
    """The kings in view that want an empty column, if there are more of them than empty columns."""
    kings = KINGS & (spot.anchors | play.reach) & ~play.card
    return kings if count(kings) > empty_columns(spot) else 0
