"""Going through a review by hand: step by step, or as a quiz."""

from __future__ import annotations

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.text import Text

from advisor.advice.review import narration
from advisor.advice.review.grades import Review, ReviewedMove
from advisor.advice.review.reviewing import Judge
from advisor.cli.output import heading, out, print_error, show
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.views.board import draw_board
from advisor.cli.views.review_view import move_text
from advisor.formats.move_text import parse_move
from advisor.game.errors import AdvisorError
from advisor.game.moves import CardMove
from advisor.game.records import RecordedMove
from advisor.words.language import say


class Stepper:
    def __init__(self, review: Review) -> None:
        self.review, self.index = review, 0

    def go(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.review.moves))

    def next_mistake(self) -> None:
        poor = [move.number - 1 for move in self.review.moves if move.is_poor]
        self.go(next((index for index in poor if index > self.index), poor[0] if poor else self.index))

    def screen(self) -> ANSI:
        review = self.review
        move = review.moves[self.index] if self.index < len(review.moves) else None
        marked = move.entry.move.card if move and isinstance(move.entry.move, CardMove) else None
        with out.capture() as captured:
            out.print(say("← → step   Home End   m next mistake   q quit"), style="dim")
            if move:
                title = say(
                    "Move {number} of {count}, chance {chance}: ",
                    number=move.number,
                    count=len(review.moves),
                    chance=f"{move.chance:.0%}",
                )
                show(Text.assemble((title, "bold"), move_text(move, review.other_weights)))
            else:
                show(Text(narration.result_line(review), "bold"))
            out.print()
            show(draw_board(move.before if move else review.last_view, marked))
        return ANSI(captured.get())

    def run(self) -> None:
        keys = KeyBindings()
        for name in ("right", "down", " "):
            keys.add(name)(lambda event: self.go(self.index + 1))
        for name in ("left", "up"):
            keys.add(name)(lambda event: self.go(self.index - 1))
        for name in ("m", "n"):
            keys.add(name)(lambda event: self.next_mistake())
        for name in ("q", "c-c", "c-d"):
            keys.add(name)(lambda event: event.app.exit())
        keys.add("home")(lambda event: self.go(0))
        keys.add("end")(lambda event: self.go(len(self.review.moves)))
        window = Window(FormattedTextControl(self.screen, show_cursor=False))
        Application[None](Layout(window), key_bindings=keys, full_screen=True).run()


def quiz(review: Review) -> None:
    """Put the player back at each poor move."""
    questions = [move for move in review.moves if move.is_poor]
    if not questions:
        out.print(say("This game has no mistake to try again."))
        return
    prompt, judge, found = Prompt(), Judge(), 0
    try:
        for move in questions:
            found += _ask(prompt, judge, move)
    except EOFError:
        out.print()
    heading(say("You found {count} of {total}.", count=found, total=len(questions)))


def _ask(prompt: Prompt, judge: Judge, move: ReviewedMove) -> bool:
    heading(say("Move {number}: you played {move}. Find a better move.", number=move.number, move=move.words))
    show(draw_board(move.before))
    found = False
    while not found and (
        answer := prompt.ask(say("Your move (Enter shows the answer): "), list(map(str, move.before.legal_moves())))
    ):
        if answer.lower() in ("q", "quit"):
            raise EOFError
        try:
            tried = judge.judge(move.number, move.before, RecordedMove(parse_move(answer, move.before)))
        except AdvisorError as error:
            print_error(error)
            continue
        found = not tried.is_poor
        out.print(say("Yes: {move} keeps your chance.", move=tried.words) if found else narration.verdict_line(tried))
    show(Text(" ".join(narration.remarks_on(move))))
    return found
