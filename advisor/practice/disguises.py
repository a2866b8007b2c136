"""A puzzle with its suits and columns changed round, so that the idea is learnt and not the picture."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import NamedTuple

from advisor.game.cards import SUITS, Card, Pile
from advisor.game.moves import CardMove, Line
from advisor.game.position import COLUMNS, Column, Position
from advisor.tips.reasons import Cause

_COLUMNS_AMONG_ITS_NUMBERS = {"deeper": (0, 2), "deeper_first": (0, 2), "clears": (0,)}


class Disguise(NamedTuple):
    """What each suit becomes, and the new place of each column."""

    suits: str = SUITS
    places: tuple[int, ...] = tuple(range(COLUMNS))

    @staticmethod
    def for_position(position: Position, seed: int) -> Disguise:
        """Seed 0 changes nothing. Suits of one colour stay so, and no column has more face down than it was dealt."""
        if not seed:
            return Disguise()
        random, places = Random(seed), dict[int, int]()
        (clubs, spades), (diamonds, hearts) = (random.sample(pair, 2) for pair in random.sample(["CS", "DH"], 2))
        for old in sorted(range(COLUMNS), key=lambda place: -len(position.columns[place].down)):
            fitting = range(len(position.columns[old].down), COLUMNS)
            places[old] = random.choice([place for place in fitting if place not in places.values()])
        return Disguise(clubs + diamonds + hearts + spades, tuple(places[old] for old in range(COLUMNS)))

    def undone(self) -> Disguise:
        suits = "".join(SUITS[self.suits.index(suit)] for suit in SUITS)
        return Disguise(suits, tuple(map(self.places.index, range(COLUMNS))))

    def card(self, card: Card) -> Card:
        return Card(card.rank, self.suits[SUITS.index(card.suit)])

    def column(self, number: int) -> int:
        return self.places[number - 1] + 1

    def pile(self, cards: Pile) -> Pile:
        return tuple(card and self.card(card) for card in cards)

    def line(self, moves: Line) -> Line:
        return tuple(
            CardMove(self.card(move.card), move.column and self.column(move.column))
            if isinstance(move, CardMove)
            else move
            for move in moves
        )

    def position(self, position: Position) -> Position:
        back = self.undone()
        columns = (position.columns[old] for old in back.places)
        return replace(
            position,
            columns=tuple(Column(self.pile(down), tuple(map(self.card, up))) for down, up in columns),
            foundations=tuple(position.foundations[SUITS.index(suit)] for suit in back.suits),
            waste=self.pile(position.waste),
            stock=self.pile(position.stock),
        )

    def cause(self, cause: Cause) -> Cause:
        columns = _COLUMNS_AMONG_ITS_NUMBERS.get(cause.kind, ())
        numbers = tuple(self.column(number) if at in columns else number for at, number in enumerate(cause.numbers))
        by, on = self.pile((cause.by, cause.on))
        return cause._replace(cards=tuple(map(self.card, cause.cards)), by=by, on=on, numbers=numbers)
