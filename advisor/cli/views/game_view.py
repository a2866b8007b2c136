"""A game in progress on the terminal: its board, and the line that goes with it."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.advice.hint.results import Hint
from advisor.cli.views.hint_view import beside_the_board, suggestion_view
from advisor.game.moves import CardMove
from advisor.session import Guidance, View
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import all_of, paragraph


def turn_view(view: View, advice: Hint, label: str) -> RenderableType:
    if not advice.suggestions:
        return beside_the_board(view.position, None, Text(paragraph(advice.notes), "bold"))
    return beside_the_board(
        view.position, advice.card_to_move, suggestion_view(label, advice.suggestions[0], advice.goal)
    )


def guidance_view(view: View, guidance: Guidance) -> RenderableType:
    advice, card = guidance.hint, next((move.card for move in guidance.line if isinstance(move, CardMove)), None)
    if advice and guidance.kind == "best":
        return turn_view(view, advice, say("Enter:"))
    if advice and guidance.kind == "over":
        words = paragraph([*advice.notes, say("You can undo, restart or quit.")])
        return beside_the_board(view.position, None, Text(words, "bold"))
    if guidance.kind in ("ending", "on request"):
        return beside_the_board(view.position, None, say("The rest plays itself:") if guidance.line else "")
    cut_short = say("The app will send a card up on the way, so go only this far:")
    title = say("The rest of the line:") if guidance.kind == "rest" else cut_short
    steps = "\n".join(step.words for step in guidance.steps)
    return beside_the_board(view.position, card, Text.assemble((title, "bold"), "\n", steps))


def standing_notes(view: View) -> Iterator[str]:
    if view.goal == "vegas":
        home = sum(view.position.foundations)
        yield say("Cards home: {count}, which is {money}.", count=home, money=money_words(home))
    if unsure := view.assumptions.unsure_cards:
        yield say("Not seen for sure: {cards}.", cards=all_of(unsure, len(unsure)))
