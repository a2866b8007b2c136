"""Letting the player settle what a picture left in doubt."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.cli.output import out, print_error, show
from advisor.cli.views.board import draw_board
from advisor.cli.views.source_view import doubt_words, unsure_of
from advisor.formats.doubt_answers import settled
from advisor.formats.sources import Loaded
from advisor.game.doubts import Doubt
from advisor.game.errors import AdvisorError
from advisor.words.language import say

if TYPE_CHECKING:
    from advisor.cli.prompts.prompt import Prompt


def settled_if_asked(loaded: Loaded) -> Loaded:
    """Only a player at a terminal is asked."""
    if not (loaded.origin.doubts and sys.stdin.isatty() and sys.stdout.isatty()):
        return loaded
    from advisor.cli.prompts.prompt import Prompt

    return settle(loaded, Prompt())


def settle(loaded: Loaded, prompt: Prompt) -> Loaded:
    position, left = loaded.position, list[Doubt]()
    waiting = list(loaded.origin.doubts or ())
    show(draw_board(position, unsure=unsure_of(loaded.origin)))
    show(say("What is marked ? is in doubt. Enter leaves one as it was read, and q leaves them all."))
    while waiting:
        doubt = waiting[0]
        try:
            answer = prompt.ask(f"{doubt_words(doubt, position)} {_keys(doubt)}")
        except EOFError:
            break
        if answer.lower() == "q":
            break
        if not answer:
            left.append(waiting.pop(0))
            continue
        try:
            position, sure = settled(position, doubt, answer)
        except AdvisorError as error:
            print_error(error)
        else:
            waiting, left = (
                [other for other in doubts if other != doubt and other.card not in sure] for doubts in (waiting, left)
            )
    out.print()
    return replace(loaded, position=position, origin=loaded.origin._replace(doubts=(*left, *waiting)))


def _keys(doubt: Doubt) -> str:
    if doubt.card and doubt.other and doubt.card.rank == doubt.other.rank:
        return say("Type {first} or {second}: ", first=doubt.card.suit.lower(), second=doubt.other.suit.lower())
    if doubt.card:
        return say("Type the card: ")
    if doubt.face_down is not None or doubt.pile == "stock":
        return say("Type how many cards: ")
    return say("Type y, or the pile as it is: ")
