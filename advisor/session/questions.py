"""What a session asks of the player. Each question has its `words`, and names the command that answers it."""

from __future__ import annotations

from dataclasses import dataclass

from advisor.game.assumptions import Doubt
from advisor.game.cards import Pile
from advisor.game.errors import Message, MoveError
from advisor.game.moves import Line
from advisor.game.places import card_at
from advisor.session.turns import Turn
from advisor.session.waste_depth import may_be_last_draw, may_hide_cards
from advisor.words.language import say


@dataclass(frozen=True, slots=True)
class AskCards:
    """For `NameCards`. No move can be made until it is answered.

    `pile` is "1" to "7" or "waste". `named` has an entry for each card wanted: None, or the name that it had before an
    undo. With `may_be_fewer` the stock may have run out, with `may_be_missed` the line draws on, and with
    `may_be_empty` there may be no card at all.
    """

    words: str
    pile: str
    named: Pile
    may_be_fewer: bool = False
    may_be_missed: bool = False
    may_be_empty: bool = False


@dataclass(frozen=True, slots=True)
class AskWhich:
    """For `Choose`: what the player entered has several `meanings`."""

    words: str
    meanings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AskDoubt:
    """For `SettleDoubt`, in a game begun from a picture."""

    words: str
    doubt: Doubt


@dataclass(frozen=True, slots=True)
class AskLook:
    """For `Confirm`: whether to go through the stock once, and name its cards."""

    words: str


@dataclass(frozen=True, slots=True)
class AskDraw:
    """For `SetDraw`, in a game begun from a picture in which nothing shows the draw."""

    words: str


@dataclass(frozen=True, slots=True)
class AskTutor:
    """For `Confirm`: whether to make these `moves` all the same. Show the `nudge`, or `why`, only on request."""

    words: str
    moves: Line
    nudge: str
    why: str


Question = AskCards | AskWhich | AskDoubt | AskDraw | AskLook | AskTutor


def cards_wanted(turn: Turn) -> AskCards | None:
    game = turn.game
    if not (places := turn.places_to_name()):
        top = say("The top card of the waste")
        return AskCards(top, "waste", (None,), may_be_empty=True) if may_hide_cards(game) else None
    named = tuple(card_at(game.position, place) for place in places)
    if number := places[0].column:
        return AskCards(say("The card turned up in column {number}", number=number), str(number), named)
    several = say("The {count} cards of this draw, playable one last", count=len(places))
    words = several if places[1:] else say("The top card of the waste")
    return AskCards(words, "waste", named, may_be_last_draw(game), turn.draws_on and not turn.is_looking)


def name_it_first() -> MoveError:
    return MoveError(Message("a card has shown that has no name yet. Name it first."))
