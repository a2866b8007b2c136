"""A position, its legal moves, and what each move does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from advisor.game.arguments import as_annotated, check_fields
from advisor.game.assumptions import NOTHING_ASSUMED, Assumptions
from advisor.game.cards import DECK, KING, SUITS, Card, Pile
from advisor.game.errors import IllegalMoveError, Message, OptionError
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move, move_named

COLUMNS = 7
TALON_SIZE = 24
MOST_REDEALS = 999


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules. `redeals` is how many are left, or None for no limit."""

    draw: int = 3
    redeals: int | None = None
    takeback: bool = True

    def __post_init__(self) -> None:
        if type(self.draw) is not int or type(self.redeals or 0) is not int:  # Rules are made at every redeal.
            check_fields(self, draw=int, redeals=int | None)
        if self.draw not in (1, 3):
            raise OptionError(Message("draw must be 1 or 3, not {value}.", value=self.draw))
        if self.redeals is not None and not 0 <= self.redeals <= MOST_REDEALS:
            raise OptionError(
                Message(
                    "redeals must be 'unlimited' or a number from 0 to {most}, not {value}.",
                    most=MOST_REDEALS,
                    value=self.redeals,
                )
            )


STANDARD = Rules()


class Column(NamedTuple):
    """Face-down cards, then the face-up run, each deepest first."""

    down: Pile = ()
    up: tuple[Card, ...] = ()

    def takes(self, card: Card) -> bool:
        return card.fits_on(self.up[-1]) if self.up else card.rank == KING and not self.down

    def without(self, card: Card) -> Column:
        """The column once `card` and its run have left. An unnamed card beneath stays down until named."""
        up = self.up[: self.up.index(card)]
        if not up and self.down and (turned := self.down[-1]):
            return Column(self.down[:-1], (turned,))
        return Column(self.down, up)


@dataclass(frozen=True, slots=True)
class Position:
    """The table at one moment.

    `foundations` holds the heights of clubs, diamonds, hearts and spades. `waste` ends with the playable
    card, and `stock` starts with the next one drawn. None stands for a card that is not known.
    `assumptions` pass on to every later position, and play no part in comparing two.
    """

    columns: tuple[Column, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    waste: Pile = ()
    stock: Pile = ()
    rules: Rules = STANDARD
    assumptions: Assumptions = field(default=NOTHING_ASSUMED, compare=False, repr=False)

    def __str__(self) -> str:
        """The canonical form: one line that reads back as this position, with any assumptions stated as facts."""
        return "; ".join(f"{name}: {value}".rstrip() for name, value in self.fields())

    def fields(self) -> Iterator[tuple[str, str]]:
        yield "draw", str(self.rules.draw)
        if self.rules.redeals is not None:
            yield "redeals", str(self.rules.redeals)
        if not self.rules.takeback:
            yield "takeback", "no"
        yield "foundations", _spell(self.foundation_tops)
        for number, (down, up) in enumerate(self.columns, 1):
            backs = f"[{_spell(down)}]" if any(down) else _spell(down)
            yield str(number), f"{backs} {_spell(up)}".strip()
        yield "waste", _spell(self.waste)
        yield "stock", _spell(self.stock)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    @property
    def talon(self) -> Pile:
        """The waste and the stock as one pile, in the order of a fresh pass."""
        return self.waste + self.stock

    @property
    def foundation_tops(self) -> tuple[Card, ...]:
        return tuple(Card(rank, suit) for suit, rank in zip(SUITS, self.foundations, strict=True) if rank)

    @property
    def home(self) -> list[Card]:
        """Every card on the foundations."""
        return [card for suit, height in enumerate(self.foundations) for card in DECK[KING * suit :][:height]]

    @property
    def waste_top(self) -> Card | None:
        return self.waste[-1] if self.waste else None

    @property
    def next_click(self) -> Move:
        """What a click on the stock does, if it is legal."""
        return DRAW if self.stock else REDEAL

    @property
    def look_is_free(self) -> bool:
        """Whether drawing through the stock and redealing comes back to just this position."""
        return self.rules.redeals is None and (len(self.waste) % self.rules.draw == 0 or not self.stock)

    @property
    def can_draw_new_card(self) -> bool:
        """Whether clicks on the stock alone can put an unknown card on top of the waste."""
        draw, passes = self.rules.draw, [self.stock] if self.rules.redeals == 0 else [self.stock, self.talon]
        return any(None in cards[draw - 1 :: draw] + cards[-1:] for cards in passes)

    @property
    def face_down(self) -> int:
        return sum(len(column.down) for column in self.columns)

    @property
    def named_face_down(self) -> int:
        return sum(bool(card) for column in self.columns for card in column.down)

    @property
    def unknown_cards(self) -> tuple[Card, ...]:
        """The cards that the position does not place."""
        named = {*self.home, *self.talon, *(card for down, up in self.columns for card in down + up)}
        return tuple(card for card in DECK if card not in named)

    def is_home(self, card: Card) -> bool:
        return card.rank <= self.foundations[SUITS.index(card.suit)]

    def is_ready(self, card: Card) -> bool:
        """Whether the card is the next one for its foundation."""
        return card.rank == self.foundations[SUITS.index(card.suit)] + 1

    def column_of(self, card: Card) -> int | None:
        """The number of the column where the card lies face up."""
        for number, column in enumerate(self.columns, 1):
            if card in column.up:
                return number
        return None

    def pile_of(self, card: Card) -> str | None:
        """Where the position names the card: "1" to "7", "foundations", "waste" or "stock"."""
        piles = {str(number): down + up for number, (down, up) in enumerate(self.columns, 1)}
        piles |= {"foundations": tuple(self.home), "waste": self.waste, "stock": self.stock}
        return next((name for name, cards in piles.items() if card in cards), None)

    def assuming(self, assumptions: Assumptions) -> Position:
        """A doubt about a card follows it to its present pile, and lapses if the position no longer names it."""
        located = (d._replace(pile=self.pile_of(d.card) or "") if d.card else d for d in assumptions.doubts)
        return replace(self, assumptions=replace(assumptions, doubts=tuple(doubt for doubt in located if doubt.pile)))

    def hide_face_down(self) -> Position:
        """The position as a player sees the columns."""
        return replace(self, columns=tuple(Column((None,) * len(down), up) for down, up in self.columns))

    def legal_moves(self) -> list[Move]:
        loose = [self.waste_top] if self.waste_top else []
        last = [column.up[-1] for column in self.columns if column.up]
        moves: list[Move] = [CardMove(card) for card in last + loose if self.is_ready(card)]
        if self.rules.takeback:
            loose += self.foundation_tops
        for card in [card for column in self.columns for card in column.up] + loose:
            moves += [CardMove(card, n) for n, column in enumerate(self.columns, 1) if column.takes(card)]
        return moves + [move for move in (DRAW, REDEAL) if not self.objection(move)]

    def turns_card(self, move: Move) -> int | None:
        """The number of the column in which the move turns up a card."""
        if isinstance(move, CardMove) and (number := self.column_of(move.card)):
            down, up = self.columns[number - 1]
            return number if down and up[0] == move.card else None
        return None

    def is_hop(self, move: Move) -> bool:
        """Whether a legal move only shifts a run to its parent's twin, or a king between empty columns."""
        if not (isinstance(move, CardMove) and move.column and (number := self.column_of(move.card))):
            return False
        down, up = self.columns[number - 1]
        return up[0] != move.card or (not down and move.card.rank == KING)

    def can_be_undone(self, move: Move) -> bool:
        """Whether a legal move is one of those that advice could go in circles by."""
        if not isinstance(move, CardMove):
            return self.rules.redeals is None
        if self.is_hop(move) or self.is_home(move.card):
            return True
        number = self.column_of(move.card)
        is_dealt = (
            number
            and self.columns[number - 1].up[0] == move.card
            and (self.columns[number - 1].down or move.card.rank != KING)
        )
        return bool(number) and not is_dealt and self.rules.takeback

    def in_reach(self) -> dict[Card, tuple[Move, ...]]:
        """Each known card that is on top of the waste or can be drawn there, with the fewest stock moves for it.

        It looks no further than a draw that puts an unknown card on top.
        """
        talon, drawn, clicks = self.talon, len(self.waste), list[Move]()
        found: dict[Card, tuple[Move, ...]] = {}
        while True:
            if drawn and (top := talon[drawn - 1]):
                found.setdefault(top, tuple(clicks))
            if drawn == len(talon):
                if not talon or self.rules.redeals == 0 or REDEAL in clicks:
                    return found
                drawn = 0
                clicks.append(REDEAL)
            if not (shown := talon[drawn : drawn + self.rules.draw])[-1]:
                return found
            drawn += len(shown)
            clicks.append(DRAW)

    def places_for(self, card: Card) -> list[CardMove]:
        """The moves that the card would have if it were free to make them, the foundation first."""
        moves = [CardMove(card)] * self.is_ready(card)
        return moves + [CardMove(card, n) for n, column in enumerate(self.columns, 1) if column.takes(card)]

    def outcome(self) -> object:
        """Equal for positions that differ only in ways that can be undone at no cost: hops, and free draws."""
        up = frozenset(card for column in self.columns for card in column.up)
        dealt = {
            (place if down else None, len(down), run[:1])
            for place, (down, run) in enumerate(self.columns)
            if down or (run and run[0].rank != KING)
        }
        drawn = 0 if self.look_is_free and not self.can_draw_new_card else len(self.waste)
        return up, frozenset(dealt), self.foundations, self.talon, drawn, self.rules

    def shows_new_card(self, move: Move) -> bool:
        """Whether the move turns up a column card or draws an unknown one to the top: a plan can go no further."""
        return bool(self.turns_card(move)) or (move == DRAW and self.stock[: self.rules.draw][-1:] == (None,))

    def up_to_new_card(self, line: Line) -> Line:
        """The line as far as it can be followed without knowing a card that this position does not name."""
        position = self
        for made, move in enumerate(line):
            if position.shows_new_card(move):
                return line[: made + 1]
            if position.objection(move):
                return line[:made]
            position = position.play(move)
        return line

    def up_to_unknown_draw(self, line: Line) -> Line:
        """A legal line as far as its first draw of any unknown card, even a covered one, which some apps show."""
        position = self
        for made, move in enumerate(line, 1):
            if move == DRAW and None in position.stock[: self.rules.draw]:
                return line[:made]
            position = position.play(move)
        return line

    def objection(self, move: Move) -> Message | None:
        """Why the move is illegal, if it is."""
        if isinstance(move, CardMove):
            return self._cannot_lift(move.card) or self._cannot_land(move)
        if move.name == "draw":
            return None if self.stock else Message("the stock is empty; redeal first.")
        if self.stock:
            return Message("the stock is not empty yet; draw instead.")
        if not self.waste:
            return Message("the waste is empty, so there is nothing to turn over.")
        return Message("no redeal is left.") if self.rules.redeals == 0 else None

    def _cannot_lift(self, card: Card) -> Message | None:
        if self.waste_top == card or self.column_of(card):
            return None
        if card not in self.foundation_tops:
            return Message("{card} is not face up in a column, nor on top of a pile.", card=card)
        return None if self.rules.takeback else Message("these rules do not let a card leave a foundation.")

    def _cannot_land(self, move: CardMove) -> Message | None:
        card = move.card
        if move.column is None:
            source = self.column_of(card)
            if source and self.columns[source - 1].up[-1] != card:
                return Message("{card} has cards lying on it.", card=card)
            return None if self.is_ready(card) else Message("{card} is not next on its foundation.", card=card)
        if not 1 <= move.column <= COLUMNS:
            return Message("the columns are numbered 1 to 7.")
        target = self.columns[move.column - 1]
        if target.takes(card):
            return None
        if not target.up:
            return Message("only a king may enter a column with no face-up card, and only an empty one.")
        return Message(
            "{card} does not fit on {other}: it must be one rank lower and of the other colour.",
            card=card,
            other=target.up[-1],
        )

    def play(self, move: Move | str) -> Position:
        """The position after a move, or its name, such as "JH-3". IllegalMoveError says why the rules forbid one."""
        if not isinstance(move, Move):
            move = move_named(as_annotated("play(): move", move, Move | str))
        if reason := self.objection(move):
            # Held in a variable, the error would form a cycle with this frame, and keep its callers' memory alive.
            raise IllegalMoveError(Message("{move} is not legal: {reason}", move=move, reason=reason)).showing(self)
        if isinstance(move, CardMove):
            return self._move_card(move)
        rules = self.rules
        if move.name == "draw":
            waste, stock = self.waste + self.stock[: rules.draw], self.stock[rules.draw :]
            return Position(self.columns, self.foundations, waste, stock, rules, self.assumptions)
        if rules.redeals is not None:
            rules = replace(rules, redeals=rules.redeals - 1)
        return Position(self.columns, self.foundations, (), self.waste, rules, self.assumptions)

    def after(self, line: Iterable[Move | str]) -> Position:
        """The position after several moves."""
        return reduce(Position.play, line, self)

    def card_moves(self, line: Sequence[Move]) -> Iterator[tuple[Position, CardMove]]:
        """Each card move of a legal line, with the columns and foundations that it meets.

        The draws are not made, so the waste and stock of these positions mean nothing.
        """
        position = self
        for move in line:
            if isinstance(move, CardMove):
                yield position, move
                position = position._move_card(move)

    def _move_card(self, move: CardMove) -> Position:
        card, suit = move.card, SUITS.index(move.card.suit)
        columns, foundations, waste = list(self.columns), list(self.foundations), self.waste
        run: tuple[Card, ...] = (card,)
        if number := self.column_of(card):
            source = columns[number - 1]
            run = source.up[source.up.index(card) :]
            columns[number - 1] = source.without(card)
        elif self.is_home(card):
            foundations[suit] -= 1
        else:
            waste = waste[:-1]
        if move.column is None:
            foundations[suit] += 1
        else:
            down, up = columns[move.column - 1]
            columns[move.column - 1] = Column(down, up + run)
        return Position(tuple(columns), tuple(foundations), waste, self.stock, self.rules, self.assumptions)


def _spell(pile: Pile) -> str:
    return " ".join(str(card) if card else "?" for card in pile)
