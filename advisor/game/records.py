"""A game record, and what the player learns as it is played through."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from advisor.game.cards import Card, Pile
from advisor.game.checks import place_of
from advisor.game.doubts import Doubt, Guess
from advisor.game.errors import Message, RecordError
from advisor.game.goals import Goal
from advisor.game.moves import DRAW, CardMove, Move
from advisor.game.position import Column, Position
from advisor.game.sending_up import SendingUp

MOST_MOVES = 20_000
MOST_PARTS = 200


def too_many_moves() -> RecordError:
    return RecordError(Message("a record may hold {most} moves at most. Check that it is one game.", most=MOST_MOVES))


@dataclass(frozen=True, slots=True)
class RecordedMove:
    """A move, the cards it showed that the position did not name, and the author's mark and comment."""

    move: Move
    shown: Pile = ()
    mark: str = ""
    comment: str = ""


class Origin(NamedTuple):
    """What a reader is to be told about how a source was read."""

    set_aside: tuple[str, ...] = ()
    assumes_draw: bool = False
    assumes_depth: bool = False
    doubts: tuple[Doubt, ...] | None = None  # None unless it is a picture.
    is_mirrored: bool = False

    @property
    def guess(self) -> Guess:
        """What a text leaves out has a stated default, but a picture can only be guessed at."""
        if self.doubts:
            return Guess.CARDS
        return Guess.RULES if self.doubts is not None and (self.assumes_draw or self.assumes_depth) else Guess.NOTHING

    def to_json(self) -> dict[str, object]:
        told = {
            "set_aside": list(self.set_aside),
            "draw_assumed": self.assumes_draw,
            "depth_assumed": self.assumes_depth,
        }
        if self.doubts is None:
            return dict(told)
        return {**told, "doubts": [doubt.to_json() for doubt in self.doubts], "mirrored": self.is_mirrored}


class AppNotes(NamedTuple):
    """Of a game in another app: whether more cards may lie under the waste, whose suits are unsure, what goes up.

    Any game may name the goal that it is played for.
    """

    depth_is_guess: bool = False
    unsure: tuple[Card, ...] = ()
    sends_up: SendingUp = SendingUp()
    goal: Goal = "win"


AS_TYPED = Origin()


@dataclass(frozen=True, slots=True)
class Record:
    """A game. With `stock_known`, the player knew from the start every stock card that `start` names.

    Where a position was corrected and no moves explain how, a new part begins. `earlier` holds the parts before this.
    """

    start: Position
    moves: tuple[RecordedMove, ...] = ()
    comment: str = ""
    stock_known: bool = False
    format: str = field(default="position", compare=False)  # What the start was read from.
    name: str = field(default="", compare=False)  # Its file's, sample's or deal's, if it has one.
    origin: Origin = field(default=AS_TYPED, compare=False)
    app: AppNotes = field(default_factory=AppNotes)
    earlier: tuple[Record, ...] = ()

    @property
    def guess(self) -> Guess:
        return max(self.origin.guess, Guess.CARDS if self.app.unsure else Guess(self.app.depth_is_guess))

    @property
    def parts(self) -> tuple[Record, ...]:
        return (*self.earlier, replace(self, earlier=()))

    def stages(self) -> Iterator[Stage]:
        """The game before any move, and after each."""
        stage = Stage.begin(self.start)
        yield stage
        for entry in self.moves:
            stage = stage.after(entry.move, entry.shown)
            yield stage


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


@dataclass(frozen=True, slots=True)
class Stage:
    """A moment in a game. `start` and `position` both name every card that has been named so far."""

    start: Position
    position: Position
    origins: tuple[int, ...]  # For each talon card, its depth in the talon of `start`.
    drawn: int  # How many of the first talon's cards have been through the waste.

    @classmethod
    def begin(cls, start: Position) -> Stage:
        return cls(start, start, tuple(range(len(start.talon))), len(start.waste))

    def view(self, stock_known: bool = False) -> Position:
        """What the player knows: no face-down card, and a stock card only once it has been drawn."""
        position = self.position.hide_face_down()
        if stock_known:
            return position
        origins = self.origins[len(position.waste) :]
        stock = tuple(card if at < self.drawn else None for card, at in zip(position.stock, origins, strict=True))
        return replace(position, stock=stock)

    def places_shown(self, move: Move) -> list[Place]:
        """Where the cards that a legal move shows will lie after it."""
        position, depth = self.position, len(self.position.waste)
        if number := position.turns_card(move):
            return [Place(number, len(position.columns[number - 1].down) - 1)]
        if move == DRAW:
            return [Place(0, depth + n) for n in range(min(position.rules.draw, len(position.stock)))]
        if isinstance(move, CardMove) and move.card == position.waste_top and depth > 1:
            return [Place(0, depth - 2)]
        return []

    def after(self, move: Move, shown: Pile = ()) -> Stage:
        position, origins, drawn = self.position.play(move), self.origins, self.drawn
        depth = len(position.waste)
        if len(position.talon) < len(origins):
            origins = origins[:depth] + origins[depth + 1 :]
        if move == DRAW:
            drawn = max(drawn, origins[depth - 1] + 1)
        stage = Stage(self.start, position, origins, drawn)
        for place, card in stage._match(self.places_shown(move), shown) if shown else ():
            stage = stage.naming(place, card)
        return stage

    def _match(self, places: list[Place], shown: Pile) -> list[tuple[Place, Card]]:
        if len(shown) != len(places):
            places = [place for place in places if not card_at(self.position, place)]
        if len(shown) != len(places):
            raise RecordError(
                Message(
                    "this move shows {expected} new card(s), not {given}. List them in the order they came, with ? "
                    "for any that you missed, and put a # before a comment.",
                    expected=len(places),
                    given=len(shown),
                )
            )
        return [(place, card) for place, card in zip(places, shown, strict=True) if card]

    def origin(self, place: Place) -> Place:
        """Where a talon card, or a card that has not left its column, lay at the start."""
        return place if place.column else Place(0, self.origins[place.depth])

    def forgetting(self, place: Place) -> Stage:
        start = with_card(self.start, self.origin(place), None)
        return replace(self, start=start, position=with_card(self.position, place, None))

    def naming(self, place: Place, card: Card) -> Stage:
        """The stage once the player has said which card lies at a place."""
        present = card_at(self.position, place)
        if present == card:
            return self
        if present:
            raise RecordError(Message("{card} cannot be there: that card is {other}.", card=card, other=present))
        if elsewhere := place_of(self.position, card):
            raise RecordError(Message("{card} cannot be there: it is already in {place}.", card=card, place=elsewhere))
        start = with_card(self.start, self.origin(place), card)
        return replace(self, start=start, position=with_card(self.position, place, card))


def places_in(position: Position) -> Iterator[Place]:
    """Every place of the columns and the talon."""
    for number, (down, up) in enumerate(position.columns, 1):
        yield from (Place(number, depth) for depth in range(len(down) + len(up)))
    yield from (Place(0, depth) for depth in range(len(position.talon)))


def swapped(position: Position, other: dict[Card, Card]) -> Position:
    """With these cards of the columns and the talon renamed."""
    changed = position
    for place in places_in(position):
        if (card := card_at(position, place)) in other:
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
