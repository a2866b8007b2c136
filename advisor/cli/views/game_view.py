"""A game in progress on the terminal: its board, and the line that goes with it."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.advice.hint.results import Hint
from advisor.cli.prose import Prose
from advisor.cli.views.hint_view import beside_the_board, suggestion_view
from advisor.game.moves import CardMove
from advisor.game.position import Position
from advisor.session import Guidance, View
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import all_of, paragraph


def turn_view(advice: Hint, label: str) -> RenderableType:
    if not advice.suggestions:
        return beside_the_board(advice.board, None, Text(paragraph(advice.notes), "bold"))
    line = suggestion_view(label, advice.suggestions[0], advice.goal)
    notes = [Prose(Text(paragraph(advice.notes), "dim"))] * bool(advice.board.named_face_down or advice.way_back)
    return Group(beside_the_board(advice.board, advice.card_to_move, line), *notes)


def guidance_view(board: Position, guidance: Guidance) -> RenderableType:
    advice, card = guidance.hint, next((move.card for move in guidance.line if isinstance(move, CardMove)), None)
    if advice and guidance.kind == "best":
        return turn_view(advice, say("Enter:"))
    if advice and guidance.kind in ("over", "lost"):
        can_go_back = advice.way_back and advice.way_back.kind != "stop"
        words = paragraph(
            [*advice.notes, say("Type b to go back.") if can_go_back else say("You can undo, restart or quit.")]
        )
        return beside_the_board(board, None, Text(words, "bold"))
    if guidance.kind in ("ending", "on request"):
        return beside_the_board(board, None, say("The rest plays itself:") if guidance.line else "")
    cut_short = say("The app will send a card up on the way, so go only this far:")
    title = say("The rest of the line:") if guidance.kind == "rest" else cut_short
    steps = "\n".join(step.words for step in guidance.steps)
    return beside_the_board(board, card, Text.assemble((title, "bold"), "\n", steps))


def standing_notes(view: View) -> Iterator[str]:
    if view.goal == "vegas":
        home = sum(view.position.foundations)
        yield say("Cards home: {count}, which is {money}.", count=home, money=money_words(home))
    if unsure := view.assumptions.unsure_cards:
        yield say("Not seen for sure: {cards}.", cards=all_of(unsure, len(unsure)))
