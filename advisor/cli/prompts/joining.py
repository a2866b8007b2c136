"""Asking what is on the table: the seven cards of a new deal, or a game under way pile by pile."""

from __future__ import annotations

from advisor.cli.output import print_error, show
from advisor.cli.prompts.prompt import Prompt, picture_named
from advisor.formats.card_text import tidy
from advisor.formats.reading import Loaded, Reading
from advisor.game.errors import AdvisorError
from advisor.session.setting_up import PilesTold, new_deal
from advisor.sources.loading import load_source
from advisor.words.language import say


def ask_for_table(prompt: Prompt, reading: Reading) -> Loaded:
    """Raises EOFError if the player leaves."""
    show(say("Type cards such as KC, 10h or 7♦, with spaces between them."))
    show(say("If the game is under way, press Enter. If you have copied a screenshot, type paste."))
    while True:
        answer = _ask(prompt, say("The seven face-up cards, left to right: "))
        try:
            if tidy(answer) in ("", "JOIN"):
                return _pile_by_pile(prompt, reading)
            if picture := picture_named(answer):
                return load_source(picture, reading)
            return Loaded(new_deal(answer, reading), "position", goal=reading.goal)
        except AdvisorError as error:
            print_error(error)


def _ask(prompt: Prompt, question: str) -> str:
    if tidy(answer := prompt.ask(question)) in ("Q", "QUIT"):
        raise EOFError
    return answer


def _question(pile: str) -> str:
    if pile.isdigit():
        return say("Column {number}: ", number=pile)
    if pile == "foundations":
        return say("The top cards of the foundations: ")
    if pile == "waste":
        return say("The cards that you can see on the waste, playable one last: ")
    return say("Cards left in the stock (0 if it is empty, Enter if you cannot tell): ")


def _pile_by_pile(prompt: Prompt, reading: Reading) -> Loaded:
    show(say("Type each column from the top of the screen down, with ? for each face-down card: ?? 8C 7D."))
    show(say("Enter is an empty pile. Type undo to go back one, or an earlier pile again, as in '2: ? 9H'."))
    told = PilesTold()
    while True:
        try:
            if not told.next_pile:
                return Loaded(told.position(reading), "position", goal=reading.goal)
        except AdvisorError as error:
            print_error(error)
        wrong = say("Type the wrong pile again, as in '2: ? 9H': ")
        answer = _ask(prompt, _question(told.next_pile) if told.next_pile else wrong)
        try:
            told = told.less_the_last() if tidy(answer) in ("U", "UNDO") else told.with_answer(answer)
        except AdvisorError as error:
            print_error(error)
