"""All that a player can do to a game in progress."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from advisor.game.arguments import check_fields
from advisor.game.assumptions import Doubt
from advisor.game.cards import Card
from advisor.game.moves import Move
from advisor.game.sending_up import Which


@dataclass(frozen=True, slots=True)
class MakeMoves:
    """One entry, which one `Undo` takes back. It pauses at each card that needs a name.

    Text is an entry as the prompt takes it, such as "JH-QC" or "d d d".
    """

    moves: Sequence[Move | str] | str

    def __post_init__(self) -> None:
        check_fields(self, moves=Sequence)


@dataclass(frozen=True, slots=True)
class NameCards:
    """The answer to `AskCards`, with None for a card that was missed. Text is a pile, such as "3H ? KH".

    Straight after `Undo`, it makes that entry again, with these in place of the last cards that it showed.
    """

    cards: Sequence[Card | None] | str


@dataclass(frozen=True, slots=True)
class TellPiles:
    """What the app really shows, such as "waste: 9S; 3: ? QC JH"."""

    text: str

    def __post_init__(self) -> None:
        check_fields(self, text=str)


@dataclass(frozen=True, slots=True)
class ShowPicture:
    """The same, as a screenshot: its file, its bytes, or "clipboard"."""

    picture: str | Path | bytes

    def __post_init__(self) -> None:
        check_fields(self, picture=str | Path | bytes)


@dataclass(frozen=True, slots=True)
class Choose:
    """The answer to `AskWhich`: an index into its `meanings`, or None for none of them."""

    index: int | None


@dataclass(frozen=True, slots=True)
class Confirm:
    """The answer to `AskLook` or `AskTutor`."""

    yes: bool = True


@dataclass(frozen=True, slots=True)
class SettleDoubt:
    """The answer to `AskDoubt`: "y", a suit, a card, a count or the pile. "" leaves it open, and None leaves all.

    With a `doubt` from the view's assumptions, it settles that one, at any time.
    """

    answer: str | None
    doubt: Doubt | None = None


@dataclass(frozen=True, slots=True)
class FixCard:
    """Rename a card that was given wrongly, or swap two, all through the game."""

    wrong: Card | str
    right: Card | str


@dataclass(frozen=True, slots=True)
class SetAuto:
    """Which cards the app sends up by itself."""

    which: Which = "safe"
    from_waste: bool = True


@dataclass(frozen=True, slots=True)
class SetDraw:
    """The answer to `AskDraw`: 1 or 3, or None to leave it assumed. It can also change a draw that was wrong."""

    draw: int | None


@dataclass(frozen=True, slots=True)
class SetTutor:
    """In a game dealt here: whether a mistake or a blunder is held back, and asked about. It needs the engine."""

    is_on: bool = True


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last entry, correction or restart; or else this many `moves` of the attempt, as one entry."""

    moves: int | None = None

    def __post_init__(self) -> None:
        check_fields(self, moves=int | None)


@dataclass(frozen=True, slots=True)
class Redo:
    """Make again what `Undo` took back."""


@dataclass(frozen=True, slots=True)
class Restart:
    """Begin a new attempt at the deal. The record keeps the old one."""


Command = (
    MakeMoves
    | NameCards
    | TellPiles
    | ShowPicture
    | Choose
    | Confirm
    | SettleDoubt
    | FixCard
    | SetAuto
    | SetDraw
    | SetTutor
    | Undo
    | Redo
    | Restart
)
