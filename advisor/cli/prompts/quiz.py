"""The quiz: back at each poor move, for another try."""

from __future__ import annotations

from collections.abc import Mapping

from advisor.advice.review import narration
from advisor.advice.review.grades import Review, ReviewedMove
from advisor.advice.review.judge import Judge
from advisor.advice.review.retry import attempt
from advisor.cli.output import heading, out, print_error, safe, show
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.views.hint_view import beside_the_board
from advisor.formats.card_text import tidy
from advisor.formats.move_text import parse_opening
from advisor.game.errors import AdvisorError
from advisor.game.moves import Line
from advisor.words.language import say
from advisor.words.move_words import paragraph


def quiz(reviews: Mapping[str, Review]) -> None:
    """`reviews` are by name, which is shown if there are several."""
    questions = [
        (name, move) for name, review in reviews.items() for part in review.parts for move in part.moves if move.better
    ]
    if not questions:
        show(say("There is no mistake to try again."))
        return
    prompt, judge, results = Prompt(), Judge(questions[0][1].goal), []
    try:
        for name, move in questions:
            title = say("Move {number}: you played {move}. Find a better move.", number=move.number, move=move.words)
            heading(f"{safe(name)}: {title}" if len(reviews) > 1 else title)
            results.append(_ask(prompt, judge, move))
            show(say("In the game: {remarks}", remarks=paragraph(narration.remarks_on(move))))
    except EOFError:
        out.print()
    heading(say("You found {count} of {total}.", count=sum(results), total=len(results)))


def _ask(prompt: Prompt, judge: Judge, move: ReviewedMove) -> bool:
    """Draws that cost nothing are made, and the question stays open. A wrong answer starts it again."""
    how = say("Type a move, even of a stock card, or d to draw. Enter shows the answer, and q ends the quiz.")
    made: Line = ()
    show(beside_the_board(move.before, None, how))
    while True:
        position = move.before.after(made)
        answer = prompt.ask(say("Your move: "), list(map(str, position.legal_moves())))
        if not answer:
            return False
        if tidy(answer) in ("Q", "QUIT"):
            raise EOFError
        try:
            moves = made + parse_opening(str(position.next_click) if tidy(answer) == "D" else answer, position)
        except AdvisorError as error:
            print_error(error)
            continue
        tried = attempt(judge, move, moves)
        if tried.is_right is None:
            made = moves
            show(beside_the_board(move.before.after(made), None, tried.explanation))
            continue
        show(tried.explanation)
        if tried.is_right:
            return True
        if made:
            made = ()
            show(beside_the_board(move.before, None, say("Try again, from where you were.")))
