"""A position, and a line of moves, as the board draws them. The page's scripts know no rule of the game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from advisor.advice.hint.results import Step
from advisor.game.cards import SUITS, Card, Pile
from advisor.game.moves import DRAW, CardMove, Line
from advisor.game.position import Position
from advisor.words.move_words import move_words, sentence

Names = list[str | None]


@dataclass(frozen=True)
class ColumnScene:
    """A face-down card has a name only if the player has seen it."""

    down: Names
    up: Names


@dataclass(frozen=True)
class Scene:
    """`foundations` has each one's last two cards, and `waste` those that show. `stock` is its size, if `is_counted`.

    `order` is the waste and then the stock, if more is known of them than shows: `drawn` cards are in the waste, and
    drawing can bring those `in_reach` on top. `unsure` has the cards and piles that are in doubt.
    """

    columns: list[ColumnScene]
    foundations: list[Names]
    waste: Names
    stock: int
    is_counted: bool
    can_redeal: bool
    order: Names
    drawn: int
    in_reach: Names
    unsure: list[str]
    is_mirrored: bool


@dataclass(frozen=True)
class Arrow:
    """From a card, or "stock", to a column's number, a foundation's suit, "waste" or "stock"."""

    start: str
    end: str
    label: str = ""


@dataclass(frozen=True)
class Frame:
    """A step of a line, on the board that it is made on."""

    words: str
    moves: list[str]
    scene: Scene
    arrow: Arrow | None


@dataclass(frozen=True)
class Choice:
    """Moves that the player may make, by taking the arrow's start to its end."""

    moves: list[str]
    words: str
    arrow: Arrow


def names(cards: Pile | Iterable[Card]) -> Names:
    return [str(card) if card else None for card in cards]


def scene_of(position: Position) -> Scene:
    """Every card that the position names is in it."""
    fan, assumed = list(position.waste[-position.rules.draw :]), position.assumptions
    while fan[1:] and not fan[0]:
        del fan[0]
    has_order = sum(map(bool, position.talon)) > sum(map(bool, fan))
    heights = zip(SUITS, position.foundations, strict=True)
    return Scene(
        columns=[ColumnScene(names(down), names(up)) for down, up in position.columns],
        foundations=[names(Card(rank, suit) for rank in range(1, top + 1))[-2:] for suit, top in heights],
        waste=names(tuple(fan)),
        stock=len(position.stock),
        is_counted=not assumed.depth_is_unknown,
        can_redeal=position.rules.redeals != 0,
        order=names(position.talon if has_order else ()),
        drawn=len(position.waste),
        in_reach=names(position.in_reach() if has_order else ()),
        unsure=[str(doubt.card or doubt.pile) for doubt in assumed.doubts],
        is_mirrored=assumed.is_mirrored,
    )


def arrow_of(moves: Line) -> Arrow:
    """For the first card that moves, or else for the clicks on the stock."""
    if move := next((move for move in moves if isinstance(move, CardMove)), None):
        return Arrow(str(move.card), str(move.column or move.card.suit))
    label = f"×{len(moves)}" * (len(moves) > 1)
    return Arrow("stock", "waste", label) if DRAW in moves else Arrow("waste", "stock")


def frames_of(position: Position, steps: Iterable[Step]) -> Iterator[Frame]:
    for step in steps:
        yield Frame(step.words, list(map(str, step.moves)), scene_of(position), arrow_of(step.moves))
        position = position.after(step.moves)


def choices_in(position: Position) -> list[Choice]:
    """The legal moves. Of a card's several, the first is the one that a tap makes."""

    def distance(move: CardMove) -> int:
        """Tapped again and again, a card goes round its places."""
        return (move.column - (position.column_of(move.card) or 0)) % 8 if move.column else -1

    moves = sorted(position.legal_moves(), key=lambda move: distance(move) if isinstance(move, CardMove) else 9)
    arrows = (arrow_of((move if isinstance(move, CardMove) else DRAW,)) for move in moves)
    return [
        Choice([str(move)], sentence(move_words(position, move)), arrow)
        for move, arrow in zip(moves, arrows, strict=True)
    ]


def scenes_on_the_way(position: Position, moves: Line) -> list[Scene]:
    """Between the moves of a line, for as long as the position names its cards."""
    scenes = []
    for move in moves[:-1]:
        if position.objection(move):
            break
        position = position.play(move)
        scenes.append(scene_of(position))
    return scenes
