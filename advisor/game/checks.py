"""Whether a position could occur in a game, and if not, what the player most likely mistyped."""

from __future__ import annotations

from itertools import pairwise

from advisor.game.cards import DECK, Card
from advisor.game.errors import Message, PositionError
from advisor.game.position import TALON_SIZE, Column, Position


def column_name(number: int) -> Message:
    return Message("column {number}", number=number)


FOUNDATIONS, WASTE, STOCK = Message("the foundations"), Message("the waste"), Message("the stock")


def pile_name(field: str) -> Message:
    return column_name(int(field)) if field.isdigit() else {"waste": WASTE, "stock": STOCK}.get(field, FOUNDATIONS)


def check(position: Position) -> Position:
    """The position itself, or a PositionError that names the pile and the likely fix."""
    check_no_repeats(position)
    for number, column in enumerate(position.columns, 1):
        check_column(number, column)
    _check_counts(position)
    return position


def place_of(position: Position, card: Card) -> Message | None:
    """Where the position has this card, if it names it."""
    return next((place for place, cards in _piles(position) if card in cards), None)


def _piles(position: Position) -> list[tuple[Message, list[Card]]]:
    piles = [
        (FOUNDATIONS, tuple(position.home)),
        (WASTE, position.waste),
        (STOCK, position.stock),
    ]
    piles[1:1] = [(column_name(n), down + up) for n, (down, up) in enumerate(position.columns, 1)]
    return [(place, [card for card in cards if card]) for place, cards in piles]


def check_no_repeats(position: Position) -> None:
    places: dict[Card, Message] = {}
    for place, cards in _piles(position):
        for card in cards:
            if card in places:
                missing = position.unknown_cards
                fix = Message("Check the rank and suit of both.")
                if 0 < len(missing) <= 3:
                    fix = Message("One of them may be a card that is missing: {cards}.", cards=missing)
                raise PositionError(
                    Message(
                        "{card} appears twice: in {first} and in {second}. {fix}",
                        card=card,
                        first=places[card],
                        second=place,
                        fix=fix,
                    )
                )
            places[card] = place


def check_column(number: int, column: Column) -> None:
    if fault := _column_fault(number, column):
        raise PositionError(fault).at(column_name(number))


def _column_fault(number: int, column: Column) -> Message | None:
    down, up = column
    if len(down) >= number:
        return Message(
            "it has too many face-down cards: {count}, where the deal gives it {most}. Each ? is one card, and the "
            "columns are numbered from the left.",
            count=len(down),
            most=number - 1,
        )
    if down and not up:
        return Message("its last card is always face up. Type that card after the face-down ones.")
    for lower, upper in pairwise(up):
        if upper.fits_on(lower):
            continue
        if all(card.fits_on(other) for card, other in pairwise(up)):
            return Message("the run is listed top card first. List the deepest card first: {cards}", cards=up[::-1])
        return Message(
            "{card} cannot lie on {other}: a run goes down one rank at a time, in alternate colours. Check "
            "both cards, and put face-down cards in [brackets].",
            card=upper,
            other=lower,
        )
    return None


def _check_counts(position: Position) -> None:
    in_columns = sum(len(down) + len(up) for down, up in position.columns)
    home, talon = sum(position.foundations), len(position.talon)
    if home + in_columns + talon != len(DECK):
        raise PositionError(
            Message(
                "there are {total} cards, not 52: {home} on the foundations, {columns} in the columns, {waste} "
                "in the waste and {stock} in the stock. Count the ? of each pile again.",
                total=home + in_columns + talon,
                home=home,
                columns=in_columns,
                waste=len(position.waste),
                stock=len(position.stock),
            )
        )
    if talon > TALON_SIZE:
        raise PositionError(
            Message(
                "that leaves {count} cards for the stock and waste, which hold 24 at most. Look for a missing ? "
                "in a column, or a missing foundation.",
                count=talon,
            )
        )
