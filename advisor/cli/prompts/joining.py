"""Asking what is on the table: the seven cards of a new deal, or a game under way pile by pile."""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.loading import from_snapshot, load_picture
from advisor.cli.output import print_error, show
from advisor.cli.prompts.prompt import Prompt, picture_named
from advisor.formats.card_text import parse_pile, tidy
from advisor.formats.position_text import parse_column
from advisor.formats.sighting_text import field_and_value, is_nothing, with_pile
from advisor.formats.sources import Loaded, Reading
from advisor.game.checks import check, check_column, check_no_repeats
from advisor.game.errors import AdvisorError, Message, PositionError
from advisor.game.position import COLUMNS, TALON_SIZE, Column, Position, Rules
from advisor.game.records import Origin
from advisor.game.sightings import Sighting
from advisor.words.language import say

_PILES = (*map(str, range(1, COLUMNS + 1)), "foundations", "waste", "stock")


def ask_for_table(prompt: Prompt, reading: Reading) -> Loaded:
    """Raises EOFError if the player leaves."""
    show(say("Type cards such as KC, 10h or 7♦, with spaces between them."))
    show(say("If the game is under way, press Enter. If you have copied a screenshot, type paste."))
    while True:
        answer = _ask(prompt, say("The seven face-up cards, left to right: "))
        try:
            if tidy(answer) in ("", "JOIN"):
                return _pile_by_pile(prompt, reading.rules)
            if picture := picture_named(answer):
                return from_snapshot(load_picture(picture), reading)
            return Loaded(_new_deal(answer, reading.rules), "position")
        except AdvisorError as error:
            print_error(error)


def _ask(prompt: Prompt, question: str) -> str:
    if tidy(answer := prompt.ask(question)) in ("Q", "QUIT"):
        raise EOFError
    return answer


def _new_deal(answer: str, rules: Rules) -> Position:
    cards = [card for card in parse_pile(answer) if card]
    if len(cards) != COLUMNS:
        raise PositionError(Message("type {expected} card(s), not {given}.", expected=COLUMNS, given=len(cards)))
    columns = tuple(Column((None,) * backs, (card,)) for backs, card in enumerate(cards))
    return check(Position(columns, stock=(None,) * TALON_SIZE, rules=rules))


def _question(pile: str) -> str:
    if pile.isdigit():
        return say("Column {number}: ", number=pile)
    if pile == "foundations":
        return say("The top cards of the foundations: ")
    if pile == "waste":
        return say("The cards that you can see on the waste, playable one last: ")
    return say("Cards left in the stock (0 if it is empty, Enter if you cannot tell): ")


def _pile_by_pile(prompt: Prompt, rules: Rules) -> Loaded:
    show(say("Type each column from the top of the screen down, with ? for each face-down card: ?? 8C 7D."))
    show(say("Enter is an empty pile. Type undo to go back one, or an earlier pile again, as in '2: ? 9H'."))
    answers: dict[str, str] = {}
    while True:
        pile = next((pile for pile in _PILES if pile not in answers), None)
        if pile == "stock" and not _sighting(answers).waste:
            pile = None  # With no waste, the stock holds the rest.
        try:
            if not pile:
                seen = _sighting(answers)
                position = seen.position(rules)
                is_guess = bool(position.waste and position.stock) and not seen.settles_depth()
                return Loaded(position, "position", Origin(assumes_depth=is_guess))
        except AdvisorError as error:
            print_error(error)
        answer = _ask(prompt, _question(pile) if pile else say("Type the wrong pile again, as in '2: ? 9H': "))
        try:
            answers = _with_answer(answers, pile, answer)
        except AdvisorError as error:
            print_error(error)


def _with_answer(answers: dict[str, str], pile: str | None, answer: str) -> dict[str, str]:
    if tidy(answer) in ("U", "UNDO"):
        return dict(list(answers.items())[:-1])
    named, value = field_and_value(answer)
    pile, answer = (named, value) if named in _PILES else (pile, answer)
    if not pile:
        return answers
    answers = {**answers, pile: "" if is_nothing(answer) and pile != "stock" else answer}
    seen = _sighting(answers)
    columns = tuple(parse_column(answers.get(str(number), "")) for number in range(1, COLUMNS + 1))
    for number, column in enumerate(columns, 1):
        check_column(number, column)
    waste = tuple(card for choices in seen.waste or () for card in choices)
    check_no_repeats(Position(columns, tuple(height or 0 for height in seen.foundations), waste))
    return answers


def _sighting(answers: dict[str, str]) -> Sighting:
    seen = Sighting()
    for pile, answer in answers.items():
        if pile != "stock" or answer.strip("? "):
            seen = with_pile(seen, pile, answer)
    columns = tuple(column and column._replace(down=column.down or 0, is_whole=True) for column in seen.columns)
    return replace(seen, columns=columns, foundations=tuple(height or 0 for height in seen.foundations))
