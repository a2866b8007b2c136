"""The quiz: back at each poor move, for another try."""

from __future__ import annotations

from collections.abc import Mapping

from advisor.advice.review import narration
from advisor.advice.review.grades import Review
from advisor.cli.output import heading, out, print_error, safe, show
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.views.hint_view import beside_the_board
from advisor.formats.card_text import tidy
from advisor.game.errors import AdvisorError
from advisor.session import Quiz
from advisor.words.language import say
from advisor.words.move_words import paragraph


def quiz(reviews: Mapping[str, Review]) -> None:
    """`reviews` are by name, which is shown if there are several."""
    asking = Quiz(reviews)
    if not asking.poor_move:
        show(say("There is no mistake to try again."))
        return
    prompt = Prompt()
    try:
        while move := asking.poor_move:
            title = say("Move {number}: you played {move}. Find a better move.", number=move.number, move=move.words)
            heading(f"{safe(asking.name)}: {title}" if len(reviews) > 1 else title)
            _ask(prompt, asking)
            show(say("In the game: {remarks}", remarks=paragraph(narration.remarks_on(move))))
    except EOFError:
        out.print()
    heading(say("You found {count} of {total}.", count=asking.found, total=asking.answered))


def _ask(prompt: Prompt, asking: Quiz) -> None:
    how = say("Type a move, even of a stock card, or d to draw. Enter shows the answer, and q ends the quiz.")
    show(beside_the_board(asking.position, None, how))
    while answer := prompt.ask(say("Your move: "), list(map(str, (position := asking.position).legal_moves()))):
        if tidy(answer) in ("Q", "QUIT"):
            raise EOFError
        try:
            tried = asking.answer(answer)
        except AdvisorError as error:
            print_error(error)
            continue
        show(
            beside_the_board(asking.position, None, tried.explanation) if tried.is_right is None else tried.explanation
        )
        if tried.is_right:
            return
        if tried.is_right is False and asking.position != position:
            show(beside_the_board(asking.position, None, say("Try again, from where you were.")))
    asking.give_up()
