"""Going through a review with the arrow keys."""

from __future__ import annotations

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.console import Group
from rich.text import Text

from advisor.advice.review import narration
from advisor.advice.review.grades import Review
from advisor.cli.output import out, show
from advisor.cli.views.board import draw_small_board, talon_rows
from advisor.cli.views.review_view import move_text
from advisor.game.moves import CardMove
from advisor.words.language import say


class Stepper:
    def __init__(self, review: Review) -> None:
        self.review, self.index = review, 0

    def go(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.review.moves))

    def next_mistake(self) -> None:
        poor = [move.number - 1 for move in self.review.moves if move.is_poor or move.lost_the_game]
        self.go(next((index for index in poor if index > self.index), poor[0] if poor else self.index))

    def screen(self) -> ANSI:
        review = self.review
        move = review.moves[self.index] if self.index < len(review.moves) else None
        marked = move.entry.move.card if move and isinstance(move.entry.move, CardMove) else None
        with out.capture() as captured:
            show(Text(say("← → step   Home End   m next mistake   q quit"), "dim"))
            if move:
                title = say(
                    "Move {number} of {count} ({figure}): ",
                    number=move.number,
                    count=len(review.moves),
                    figure=f"{review.scale.title} {review.scale.figure(move.chance)}",
                )
                show(Text.assemble((title, "bold"), move_text(move, review.other_weights)))
            else:
                show(Text(narration.result_line(review), "bold"))
            out.print()
            view = move.before if move else review.last_view
            show(Group(draw_small_board(view, marked), *talon_rows(view, marked)))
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
