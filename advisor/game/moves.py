"""Moves, named as in a game record."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from advisor.game.cards import DECK, Card
from advisor.game.errors import Message, MoveError, quoted


@dataclass(frozen=True, slots=True)
class CardMove:
    """A card, with whatever lies on it, to a column (1 to 7) or, with no column, to its foundation."""

    card: Card
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.card}-{self.column or 'F'}"

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True, slots=True)
class StockMove:
    """A draw or a redeal."""

    name: Literal["draw", "redeal"]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self}>"


Move = CardMove | StockMove
Line = tuple[Move, ...]
DRAW = StockMove("draw")
REDEAL = StockMove("redeal")


def moves_a_card(line: Line) -> bool:
    return any(isinstance(move, CardMove) for move in line)


def move_named(name: str) -> Move:
    """The move that is written this way. The freer forms that players type are for `parse_move`."""
    moves: list[Move] = [CardMove(card, column or None) for card in DECK for column in range(8)]
    for move in [DRAW, REDEAL, *moves]:
        if str(move).lower() == name.lower():
            return move
    problem = Message("{text} is not a move's name, such as JH-3, JH-F or draw. Try parse_move.", text=quoted(name))
    raise MoveError(problem)
