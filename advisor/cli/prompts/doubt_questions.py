"""Letting the player settle what a picture left in doubt."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.cli.output import out, print_error, show
from advisor.cli.views.board import draw_board
from advisor.formats.card_text import tidy
from advisor.formats.reading import Loaded
from advisor.game.assumptions import Doubt
from advisor.game.errors import AdvisorError
from advisor.game.what_if import with_cautious_depth
from advisor.words.language import say

if TYPE_CHECKING:
    from advisor.cli.prompts.prompt import Prompt
    from advisor.session import Session


def settled_if_asked(loaded: Loaded) -> Loaded:
    """Only a player at a terminal is asked."""
    assumed = loaded.position.assumptions
    asks_draw = loaded.format == "picture" and assumed.draw and not loaded.origin.draw_sign
    if not ((assumed.doubts or asks_draw) and sys.stdin.isatty() and sys.stdout.isatty()):
        return loaded
    from advisor.cli.prompts.prompt import Prompt
    from advisor.formats.record_text import record_of
    from advisor.session import Session

    session = Session(record_of(loaded))
    ask_about_doubts(session, Prompt())
    return replace(loaded, position=with_cautious_depth(session.record().start))


def ask_about_doubts(session: Session, prompt: Prompt) -> None:
    from advisor.session import AskDraw, SetDraw

    _settle_doubts(session, prompt)
    while isinstance(question := session.question, AskDraw):
        try:
            answer = (
                tidy(prompt.ask(question.words + say(" Type 1 or 3, or Enter if unsure: "))) if prompt.session else ""
            )
        except EOFError:
            answer = ""
        if answer in ("", "Q", "1", "3"):
            session.apply(SetDraw(int(answer) if answer.isdigit() else None))


def _settle_doubts(session: Session, prompt: Prompt) -> None:
    from advisor.session import AskDoubt, SettleDoubt

    if not isinstance(session.question, AskDoubt):
        return
    show(draw_board(session.view().position))
    show(say("What is marked ? is in doubt. Enter leaves one as it was read, and q leaves them all."))
    while isinstance(question := session.question, AskDoubt):
        try:
            answer = prompt.ask(f"{question.words} {_keys(question.doubt)}")
        except EOFError:
            answer = "q"
        try:
            session.apply(SettleDoubt(None if answer.lower() == "q" else answer))
        except AdvisorError as error:
            print_error(error)
    out.print()


def _keys(doubt: Doubt) -> str:
    if doubt.card and doubt.other and doubt.card.rank == doubt.other.rank:
        return say("Type {first} or {second}: ", first=doubt.card.suit.lower(), second=doubt.other.suit.lower())
    if doubt.card:
        return say("Type the card: ")
    if doubt.face_down is not None or doubt.pile == "stock":
        return say("Type how many cards: ")
    return say("Type y, or the pile as it is: ")
