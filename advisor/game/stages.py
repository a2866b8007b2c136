"""A moment in a game, with what the player has seen so far."""

from __future__ import annotations

from dataclasses import dataclass, replace

from advisor.game.cards import Card, Pile
from advisor.game.checks import place_of
from advisor.game.errors import Message, RecordError
from advisor.game.moves import DRAW, CardMove, Move
from advisor.game.places import Place, card_at, with_card
from advisor.game.position import Column, Position

Namings = tuple[tuple[Place, Card], ...]


@dataclass(frozen=True, slots=True)
class Stage:
    """`start` and `position` both name every card that has been named so far, seen or not."""

    start: Position
    position: Position
    origins: tuple[int, ...]  # For each talon card, its depth in the talon of `start`.
    seen: frozenset[Card]  # The talon cards and face-down cards of `start` that the player has seen.

    @classmethod
    def begin(cls, start: Position) -> Stage:
        return cls(start, start, tuple(range(len(start.talon))), frozenset(filter(None, start.waste)))

    def view(self, stock_known: bool = False) -> Position:
        """What the player knows: no face-down card, and a stock card only once it has been seen."""
        position = self.position.hide_face_down()
        if stock_known:
            return position
        return replace(position, stock=tuple(card if card in self.seen else None for card in position.stock))

    def remembering(self, stock_known: bool = False) -> Position:
        """The same, with the face-down cards that the player has seen."""
        columns = (
            Column(tuple(card if card in self.seen else None for card in down), up)
            for down, up in self.position.columns
        )
        return replace(self.view(stock_known), columns=tuple(columns))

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
        position, origins, places = self.position.play(move), self.origins, self.places_shown(move)
        if len(position.talon) < len(origins):
            depth = len(position.waste)
            origins = origins[:depth] + origins[depth + 1 :]
        new = [card for place in places if (card := card_at(position, place)) and card not in self.seen]
        stage = Stage(self.start, position, origins, self.seen.union(new) if new else self.seen)
        return stage.naming(stage._match(places, shown)) if shown else stage

    def _match(self, places: list[Place], shown: Pile) -> Namings:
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
        return tuple((place, card) for place, card in zip(places, shown, strict=True) if card)

    def origin(self, place: Place) -> Place:
        """Where a talon card, or a card that has not left its column, lay at the start."""
        return place if place.column else Place(0, self.origins[place.depth])

    def place_now(self, origin: Place) -> Place | None:
        """Where the card that lay there at the start is, unless it has been turned up or has left the talon."""
        if origin.column:
            return origin if origin.depth < len(self.position.columns[origin.column - 1].down) else None
        return Place(0, self.origins.index(origin.depth)) if origin.depth in self.origins else None

    def naming(self, namings: Namings) -> Stage:
        """The stage once the player has seen these cards at these places."""
        start, position = self.start, self.position
        for place, card in namings:
            if (present := card_at(position, place)) == card:
                continue
            if present:
                raise RecordError(Message("{card} cannot be there: that card is {other}.", card=card, other=present))
            if pile := place_of(position, card):
                raise RecordError(Message("{card} cannot be there: it is already in {place}.", card=card, place=pile))
            start, position = with_card(start, self.origin(place), card), with_card(position, place, card)
        return Stage(start, position, self.origins, self.seen.union(card for _, card in namings)) if namings else self
