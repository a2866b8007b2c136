"""A game as the page shows it: on the table, and in the list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from advisor.game.assumptions import Doubt
from advisor.game.errors import AdvisorError, printable
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.practice.shelf import Shelved
from advisor.session import AskCards, AskDraw, AskLook, AskTutor, AskWhich, Event, Session, View
from advisor.session.events import words_of
from advisor.web.scenes import Arrow, Choice, Names, Scene, arrow_of, choices_in, names, scene_of, scenes_on_the_way
from advisor.web.tables import OpenGame
from advisor.words.doubt_words import doubt_words, pile_question
from advisor.words.figures import money_words
from advisor.words.language import Language, phrase, say, speaking
from advisor.words.move_words import listed, rules_words, sentence

LONGEST_TITLE = 80


@dataclass(frozen=True)
class Asked:
    """A question. For "cards", `named` has an entry for each one wanted, and `may_be_fewer` says if fewer will do."""

    kind: Literal["cards", "which", "look", "draw", "tutor"]
    words: str
    pile: str = ""
    named: Names = field(default_factory=list)
    may_be_fewer: bool = False
    meanings: list[str] = field(default_factory=list)
    arrow: Arrow | None = None  # This and the next two are the tutor's.
    nudge: str = ""
    why: str = ""


@dataclass(frozen=True)
class OpenDoubt:
    """`answers` has the words for each. If there is only one, the other is to correct the pile."""

    words: str
    pile: str
    answers: dict[str, str]


@dataclass(frozen=True)
class GameState:
    """`on_the_way` has the scenes that the last command passed through, and `news` what there is to tell of it.

    `unknown` has the cards that may turn up.
    """

    name: str
    revision: str
    title: str
    standing: str
    dealt_here: bool
    won: bool
    moves: int
    draw: int
    draw_assumed: bool
    auto: str
    can_undo: bool
    can_redo: bool
    can_restart: bool
    scene: Scene
    choices: list[Choice]
    unknown: Names
    question: Asked | None
    doubts: list[OpenDoubt]
    news: str
    on_the_way: list[Scene]


def title_of(record: Record) -> str:
    first = record.all_parts[0]
    if title := first.comment.strip().partition("\n")[0]:
        return printable(title[:LONGEST_TITLE])
    if first.start.assumptions.from_picture:
        return say("In an app")
    return say("Real cards") if first.start.unknown_cards else say("A deal")


def state_of(game: OpenGame, events: Sequence[Event] = (), before: View | None = None) -> GameState:
    view, record = game.session.view(), game.session.record()
    position, doubts = view.position, view.assumptions.doubts
    goes_on = before and view.dealt_here and view.moves[: len(before.moves)] == before.moves
    # The player is looking at a game dealt here, and needs no telling.
    news = [event for event in events if not (view.dealt_here and event.kind == "sent_up")]
    return GameState(
        name=game.shelved.name,
        revision=game.revision,
        title=title_of(record),
        standing=listed(_standing(view)),
        dealt_here=view.dealt_here,
        won=position.won,
        moves=len(view.moves),
        draw=position.rules.draw,
        draw_assumed=view.assumptions.draw,
        auto=view.auto.which,
        can_undo=len(record.all_parts) > 1 or bool(view.moves),
        can_redo=view.can_redo,
        can_restart=bool(view.moves or record.earlier)
        and (view.dealt_here or game.session.game.was_followed_from_the_deal),
        scene=scene_of(view.board),
        choices=choices_in(position),
        unknown=names(position.unknown_cards),
        question=_asked(game.session),
        doubts=[_open_doubt(doubt, position) for doubt in doubts],
        news=sentence(words_of(news)),
        on_the_way=scenes_on_the_way(before.board, view.moves[len(before.moves) :]) if before and goes_on else [],
    )


def _standing(view: View) -> list[str]:
    home, rules = sum(view.position.foundations), view.position.rules
    parts = [rules_words(rules, say("Draw {count} (assumed)", count=rules.draw) if view.assumptions.draw else None)]
    parts += [say("attempt {number}", number=view.attempt)] * (view.attempt > 1)
    parts += [say("moves: {count}", count=len(view.moves))] * bool(view.moves)
    parts += [say("cards home: {count}", count=home)] * (view.goal == "score")
    return parts + [money_words(home)] * (view.goal == "vegas")


def _asked(session: Session) -> Asked | None:
    match question := session.question:
        case AskCards(words, pile, named):
            return Asked("cards", words, pile, names(named), question.may_be_fewer or question.may_be_empty)
        case AskWhich(words, meanings):
            return Asked("which", words, meanings=list(meanings))
        case AskLook(words):
            return Asked("look", words)
        case AskTutor(words, moves, nudge, why):
            return Asked("tutor", words, arrow=arrow_of(moves), nudge=nudge, why=why)
        case AskDraw(words):
            return Asked("draw", words)
    return None  # All the doubts are shown, whether they are asked about or not.


def _open_doubt(doubt: Doubt, position: Position) -> OpenDoubt:
    if doubt.card and doubt.other:
        answers = {"y": doubt.card.symbol, str(doubt.other): doubt.other.symbol}
    elif doubt.face_down is not None:
        answers = {
            "y": str(len(position.columns[int(doubt.pile) - 1].down)),
            str(doubt.face_down): str(doubt.face_down),
        }
    else:
        return OpenDoubt(pile_question(doubt.pile), doubt.pile, {"y": say("Yes")})
    return OpenDoubt(doubt_words(doubt, position), doubt.pile, answers)


@dataclass(frozen=True)
class ListedGame:
    """`saved_at` is in seconds since 1970. A game that `is_elsewhere` belongs to `advisor play`."""

    name: str
    title: str
    summary: str
    saved_at: float
    is_elsewhere: bool
    opens: bool = False
    has_moves: bool = False
    won: bool = False


@lru_cache(500)
def listed_game(game: Shelved, language: Language) -> ListedGame:
    with speaking(language):
        try:
            record = game.record()
        except AdvisorError as error:
            problem = sentence(phrase(error.message))
            return ListedGame(game.name, printable(game.path.name), problem, game.saved_at, game.is_elsewhere)
        view = Session(record).view()
        result = say("Won") if view.position.won else say("{count} of 52 up", count=sum(view.position.foundations))
        return ListedGame(
            game.name,
            printable(game.path.name) if game.is_elsewhere else title_of(record),
            " · ".join([result, listed(_standing(view))]),
            game.saved_at,
            game.is_elsewhere,
            opens=True,
            has_moves=bool(record.move_count),
            won=view.position.won,
        )
