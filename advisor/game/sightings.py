"""What a player, or a picture, shows of the table: some piles or all, which is less than a position."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from advisor.game.assumptions import Assumptions, Doubt
from advisor.game.cards import DECK, KING, SUITS, Card, Pile
from advisor.game.checks import check
from advisor.game.errors import Message, PositionError
from advisor.game.position import COLUMNS, TALON_SIZE, Column, Position, Rules

Choices = tuple[Card, ...]
"""What one card may be, the likeliest first. With none, it may be any."""

NO_STOCK, SOME_STOCK, ANY_STOCK = range(1), range(1, TALON_SIZE + 1), range(TALON_SIZE + 1)


class SeenColumn(NamedTuple):
    """`down` is None if the face-down cards were not counted. Unless `is_whole`, `up` may be just the last cards."""

    down: int | None
    up: tuple[Choices, ...]
    is_whole: bool = True

    def shows(self, column: Column) -> bool:
        up = column.up if self.is_whole else column.up[-len(self.up) :]
        return (
            len(up) == len(self.up)
            and (self.down if up else 0) in (None, len(column.down))
            and all(card in choices for card, choices in zip(up, self.up, strict=True))
        )


@dataclass(frozen=True, slots=True)
class Sighting:
    """None stands for a pile that was not seen.

    `waste` holds its top cards, `stock` the sizes that it may have, and `to_draw` its cards, if the player gave them.
    `unclear` has the doubts of a picture that are not among the choices for a card.
    """

    columns: tuple[SeenColumn | None, ...] = (None,) * COLUMNS
    foundations: tuple[int | None, ...] = (None,) * len(SUITS)
    waste: tuple[Choices, ...] | None = None
    stock: range = ANY_STOCK
    to_draw: Pile = ()
    unclear: tuple[Doubt, ...] = ()
    has_counter: bool = False  # Whether the stock's size was read from a number that the app shows.

    def without_counter(self) -> Sighting:
        return replace(self, stock=SOME_STOCK, has_counter=False) if self.has_counter else self

    @property
    def is_whole(self) -> bool:
        return None not in (*self.columns, *self.foundations, self.waste)

    @property
    def is_untouched(self) -> bool:
        """Whether the columns are as they were dealt."""
        return [seen and (seen.down, len(seen.up)) for seen in self.columns] == [(n, 1) for n in range(COLUMNS)]

    @property
    def home(self) -> list[Card]:
        return [card for suit, height in enumerate(self.foundations) for card in DECK[KING * suit :][: height or 0]]

    @property
    def face_up(self) -> list[Choices]:
        piles = [*(seen.up for seen in self.columns if seen), self.waste or ()]
        return [choices for pile in piles for choices in pile if choices]

    @property
    def sure_cards(self) -> set[Card]:
        return {*self.home, *(choices[0] for choices in self.face_up if len(choices) == 1)}

    def uncounted(self) -> Sighting:
        return replace(self, columns=tuple(seen and seen._replace(down=None) for seen in self.columns))

    def settles_depth(self) -> bool:
        return self.waste == () or len(self.stock) == 1

    def settles_pile(self, pile: str) -> bool:
        if pile.isdigit():
            return bool((column := self.columns[int(pile) - 1]) and column.is_whole)
        seen = {"foundations": None not in self.foundations, "waste": self.waste is not None}
        return seen.get(pile, self.stock != ANY_STOCK)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        piles = {str(number): seen.up for number, seen in enumerate(self.columns, 1) if seen}
        piles["waste"] = self.waste or ()
        cards = (Doubt(pile, choices[0], choices[1]) for pile, up in piles.items() for choices in up if choices[1:])
        return (*cards, *self.unclear)

    def position(self, rules: Rules, assumptions: Assumptions) -> Position:
        """A whole sighting as a position. Unless it settles the waste's depth, no card lies under those seen."""
        position = self.correcting(Position((Column(),) * COLUMNS, rules=rules))[0]
        is_unknown = position.waste and position.stock[1:] and not self.settles_depth()
        return position.assuming(replace(assumptions, waste="unknown" if is_unknown else "known", doubts=self.doubts))

    def correcting(self, old: Position) -> tuple[Position, bool]:
        """The position with these piles in place of its own, and whether its talon still has the old order."""
        heights = tuple(
            had if seen is None else seen for had, seen in zip(old.foundations, self.foundations, strict=True)
        )
        columns = tuple(map(_corrected, old.columns, self.columns))
        table = Position(columns, heights, rules=old.rules, assumptions=old.assumptions)
        placed = {*table.home, *(card for column in columns for card in column.up)}
        top = tuple(choices[0] if choices else None for choices in self.waste or ())
        lost = [
            card
            for card in (*old.home, *(card for column in old.columns for card in column.up))
            if card not in {*placed, *top}
        ]
        if lost and not self.is_whole:
            raise PositionError(
                Message("where is {card} now? Type its pile too, with ; between the piles.", card=lost[0])
            )
        columns = tuple(
            Column(tuple(None if card in (*placed, *top, *self.to_draw) else card for card in down), up)
            for down, up in columns
        )
        size = len(DECK) - sum(heights) - sum(len(down) + len(up) for down, up in columns)
        talon = tuple(card for card in old.talon if card not in placed)
        drawn = sum(card not in placed for card in old.waste)
        depths = [depth for depth in range(size + 1) if len(talon) == size and self._fits(talon, depth)]
        if depths and (len(depths) == 1 or self.waste is None or drawn in depths):
            depth = min(depths, key=lambda depth: abs(depth - drawn))
            return check(replace(table, columns=columns, waste=talon[:depth], stock=talon[depth:])), True
        shown: Pile = talon[:drawn][-1:] if self.waste is None else top
        hidden = max(size - len(shown), 0)
        stock = hidden if self.waste == () else min(self.stock[-1], hidden)
        position = replace(
            table, columns=columns, waste=(None,) * (hidden - stock) + shown, stock=self.to_draw or (None,) * stock
        )
        if len(check(position).stock) not in self.stock:
            raise PositionError(
                Message("that leaves {count} card(s) for the stock. Check the other piles.", count=stock)
            )
        return position, False

    def _fits(self, talon: Pile, depth: int) -> bool:
        if len(talon) - depth not in self.stock or self.to_draw not in ((), talon[depth:]):
            return False
        if not self.waste:
            return self.waste is None or not depth
        top = talon[:depth][-len(self.waste) :]
        return len(top) == len(self.waste) and all(
            card in choices or not choices for card, choices in zip(top, self.waste, strict=True)
        )


def _corrected(old: Column, seen: SeenColumn | None) -> Column:
    if seen is None or seen.shows(old):
        return old
    down = (len(old.down) if seen.up else 0) if seen.down is None else seen.down
    return Column(old.down if down == len(old.down) else (None,) * down, tuple(choices[0] for choices in seen.up))
