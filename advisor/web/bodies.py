"""What requests hold, and the session's commands that they stand for."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from advisor import session
from advisor.advice.solve.winnable import Level
from advisor.formats.card_text import parse_card
from advisor.formats.reading import Reading
from advisor.game.cards import SUITS
from advisor.game.deals import LAST_DEAL
from advisor.game.goals import Goal, vegas_rules
from advisor.game.position import COLUMNS, TALON_SIZE, Rules
from advisor.game.sending_up import Which
from advisor.game.sightings import ANY_STOCK, SeenColumn, Sighting
from advisor.words.language import Language

CardName = Annotated[str, Field(pattern="^[A2-9TJQK][CDHS]$")]
MoveName = Annotated[str, Field(pattern="^(draw|redeal|[A2-9TJQK][CDHS]-[1-7F])$")]
Draw = Annotated[int, Field(ge=1, le=3, json_schema_extra={"enum": [1, 3]})]
LONGEST_LINE = 1000


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class HintAsked(Body):
    position: str = Field(description="A position, a record or a numbered deal. Never a path.", examples=["deal:7"])
    think: bool = False
    remember: bool = False
    goal: Literal["win", "score"] | None = None
    draw: Draw | None = None
    lang: Language | None = None


class House(NamedTuple):
    """The house rules. With no `draw`, draw 3 is assumed. Vegas has its own limit on redeals."""

    draw: int | None = None
    redeals: int | None = None
    takeback: bool = True
    goal: Goal | None = None

    def reading(self) -> Reading:
        draw, is_vegas = self.draw or 3, self.goal == "vegas" and self.redeals is None
        rules = vegas_rules(draw, self.takeback) if is_vegas else Rules(draw, self.redeals, self.takeback)
        return Reading(rules, given=frozenset(["draw"] if self.draw else []), is_vegas=is_vegas, goal=self.goal)


class ColumnTold(Body):
    down: int = Field(ge=0, lt=COLUMNS)
    up: list[CardName] = Field(max_length=13)


class TableTold(Body):
    """What the player sees. `foundations` has their top cards, and `waste` those that show, if it is told."""

    columns: list[ColumnTold] = Field(min_length=COLUMNS, max_length=COLUMNS)
    foundations: list[CardName] = Field(max_length=len(SUITS))
    waste: Annotated[list[CardName], Field(max_length=TALON_SIZE)] | None
    stock: Annotated[int, Field(ge=0, le=TALON_SIZE)] | None = None

    def sighting(self) -> Sighting:
        heights = {card.suit: card.rank for card in map(parse_card, self.foundations)}
        return Sighting(
            tuple(SeenColumn(one.down, tuple((parse_card(n),) for n in one.up)) for one in self.columns),
            tuple(heights.get(suit, 0) for suit in SUITS),
            None if self.waste is None else tuple((parse_card(name),) for name in self.waste),
            ANY_STOCK if self.stock is None else range(self.stock, self.stock + 1),
        )


class DealAsked(Body):
    """A `number`, or a winnable deal of a `level`, or else any. It `replaces` a deal that is untouched."""

    number: Annotated[int, Field(ge=0, le=LAST_DEAL)] | None = None
    level: Level | Literal["winnable"] | None = None
    replaces: str | None = None


class Moves(Body):
    do: Literal["move"]
    moves: list[MoveName] = Field(min_length=1, max_length=LONGEST_LINE)


class Plain(Body):
    """To "click" is to draw or redeal. The tutor, and the offer of a look at the stock, take "yes" or "no"."""

    do: Literal["click", "redo", "restart", "yes", "no"]


class GoBack(Body):
    do: Literal["undo"]
    moves: int | None = None


class Naming(Body):
    do: Literal["name"]
    cards: list[CardName | None] = Field(max_length=TALON_SIZE)


class Choosing(Body):
    do: Literal["choose"]
    index: int | None


class Settling(Body):
    """`doubt` counts from 0 in the game's `doubts`."""

    do: Literal["settle"]
    doubt: int = Field(ge=0)
    answer: str = Field(min_length=1, max_length=4)


class Fixing(Body):
    do: Literal["fix"]
    wrong: CardName
    right: CardName


class Drawing(Body):
    do: Literal["draw"]
    draw: Draw


class Automating(Body):
    do: Literal["auto"]
    which: Which


class Correcting(Body):
    do: Literal["correct"]
    table: TableTold


Order = Moves | Plain | GoBack | Naming | Choosing | Settling | Fixing | Drawing | Automating | Correcting


class ChangeAsked(Body):
    """It is refused unless the game is still at this `revision`. The `tutor` keeps quiet until the engine is ready."""

    revision: str
    tutor: bool = False
    command: Order = Field(discriminator="do")


def obey(game: session.Session, order: Order) -> tuple[session.Event, ...]:
    command: session.Command
    match order:
        case Correcting():
            return tuple(game.catch_up(order.table.sighting()))
        case Moves():
            command = session.MakeMoves(order.moves)
        case GoBack():
            command = session.Undo(order.moves)
        case Naming():
            command = session.NameCards([parse_card(name) if name else None for name in order.cards])
        case Choosing():
            command = session.Choose(order.index)
        case Settling():
            doubts = game.view().assumptions.doubts[order.doubt :]
            command = session.SettleDoubt(order.answer, doubts[0]) if doubts else session.SettleDoubt(None)
        case Fixing():
            command = session.FixCard(order.wrong, order.right)
        case Drawing():
            command = session.SetDraw(order.draw)
        case Automating():
            command = session.SetAuto(order.which)
        case Plain():
            command = _PLAIN[order.do]
    return game.apply(command).events


_PLAIN: dict[str, session.Command] = {
    "click": session.MakeMoves("d"),
    "redo": session.Redo(),
    "restart": session.Restart(),
    "yes": session.Confirm(True),
    "no": session.Confirm(False),
}
