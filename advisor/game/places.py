"""Naming and renaming the cards of a position, by where they lie."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from advisor.game.cards import Card
from advisor.game.position import Column, Position


class Place(NamedTuple):
    """Where a card lies in a position: a column's face-down cards, or (column 0) the talon."""

    column: int
    depth: int


def card_at(position: Position, place: Place) -> Card | None:
    if not place.column:
        return position.talon[place.depth]
    down, up = position.columns[place.column - 1]
    return (down + up)[place.depth]


def with_card(position: Position, place: Place, card: Card | None) -> Position:
    """The position with the card at this place renamed. A column's last card turns up once it is named."""
    if not place.column:
        talon, drawn = list(position.talon), len(position.waste)
        talon[place.depth] = card
        return replace(position, waste=tuple(talon[:drawn]), stock=tuple(talon[drawn:]))
    columns = list(position.columns)
    down, up = columns[place.column - 1]
    cards = [*down, *up]
    cards[place.depth] = card
    backs = len(down) - (not up) if cards[-1] else len(cards)
    columns[place.column - 1] = Column(tuple(cards[:backs]), tuple(filter(None, cards[backs:])))
    return replace(position, columns=tuple(columns))


def places_in(position: Position) -> Iterator[Place]:
    """Every place of the columns and the talon."""
    for number, (down, up) in enumerate(position.columns, 1):
        yield from (Place(number, depth) for depth in range(len(down) + len(up)))
    yield from (Place(0, depth) for depth in range(len(position.talon)))


def swapped(position: Position, other: Mapping[Card, Card]) -> Position:
    """With these cards of the columns and the talon renamed."""
    changed = position
    for place in places_in(position):
        if (card := card_at(position, place)) and card in other:
            changed = with_card(changed, place, other[card])
    return changed


def deduce_last_card(position: Position) -> Position:
    """The position with its only unknown card named, if there is just one."""
    if len(unknown := position.unknown_cards) != 1:
        return position
    return with_card(position, next(p for p in places_in(position) if not card_at(position, p)), unknown[0])


def as_seen(position: Position) -> Position:
    """What a player can tell: no face-down card, but the only unknown card if it is in the waste or the stock."""
    view = position.hide_face_down()
    return view if view.face_down or view.talon.count(None) != 1 else deduce_last_card(view)
