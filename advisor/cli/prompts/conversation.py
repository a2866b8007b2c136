"""The conversation of `advisor play`."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from advisor.advice.hint.adviser import Adviser, warm_up
from advisor.advice.hint.narrative import steps_words
from advisor.advice.hint.results import Hint
from advisor.advice.solving import solve
from advisor.cli.output import grid, heading, out, print_error, safe, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.views.board import draw_board
from advisor.cli.views.hint_view import beside_the_board, print_hint, suggestion_view
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.review_view import print_review, review_with_progress
from advisor.cli.views.solution_view import print_solution
from advisor.formats.card_text import parse_pile, plain
from advisor.formats.move_text import parse_move
from advisor.formats.record_text import record_text
from advisor.game.errors import AdvisorError, Message, MoveError, OptionError, quoted
from advisor.game.in_progress import Game
from advisor.game.moves import Move
from advisor.game.records import Place
from advisor.tips.weights import Weights
from advisor.words.language import phrase, say
from advisor.words.move_words import paragraph

THINK_SECONDS = 3.0
_HELP = {
    "Enter": Message("play the suggested line"),
    "JH, JH-3, JH-QC, JH-F": Message("move a card; its name is enough when its move is clear"),
    "d, draw, redeal": Message("work the stock"),
    "hint": Message("the best lines, with the reasons"),
    "why [MOVE]": Message("the reasons for the suggestion, or how a move compares"),
    "think [SECONDS]": Message("think for longer"),
    "tips": Message("what the tips alone suggest"),
    "undo, redo, restart": Message("go back, go forward, or start this deal again"),
    "fix WRONG RIGHT": Message("correct a card that was typed wrongly"),
    "solve": Message("the verdict with every card face up, once all are known"),
    "board, save [FILE], help, quit": Message("the game is saved after every move anyway"),
}
_SHORT = {"h": "hint", "u": "undo", "q": "quit", "exit": "quit", "?": "help", "correct": "fix"}
_WHILE_NAMING = ("undo", "restart", "fix", "board", "save", "help", "quit")


class Conversation:
    def __init__(self, game: Game, prompt: Prompt, file: GameFile, weights: Weights | None, think: bool) -> None:
        self.game, self.prompt, self.file, self.think = game, prompt, file, think
        self.adviser = Adviser(weights)
        self.suggested: tuple[Move, ...] = ()
        self.changed = self.playing = True
        self.solve_offered = game.dealt_here
        self.commands: dict[str, Callable[[str], None]] = {
            "hint": lambda _: self._explain(self._advice()),
            "why": lambda move: self._explain(self._advice(why=move or None, top=1)),
            "think": self._think,
            "tips": lambda _: self._explain(self.adviser.hint(self.game.view)),
            "undo": lambda _: self._went_back(self.game.undo()),
            "redo": self._redo,
            "restart": self._restart,
            "fix": self._fix,
            "solve": self._solve,
            "board": lambda _: show(draw_board(self.game.view)),
            "save": self._save_as,
            "help": self._help,
            "quit": self._quit,
        }

    def run(self) -> None:
        self._save()
        if not self.file.is_behind:
            show(Text(say("Saving to {path} after every move. Type help for the commands.", path=self.file.path)))
        if self.think and not self.game.dealt_here:
            warm_up(think=True)
        try:
            self._offer_look()
            while self.playing and not self.game.position.won:
                try:
                    self._take_turn()
                except AdvisorError as error:
                    print_error(error)
            if self.game.position.won:
                heading(say("The game is won."))
            if self.game.turns and self.prompt.confirm(say("Review the game?")):
                print_review(review_with_progress(self.game.record()))
        except EOFError:
            pass
        finally:
            self._say_where_saved()

    def _say_where_saved(self) -> None:
        self._save()
        if self.file.is_behind:
            show(Text(say("The game could not be saved. Copy this into a file, to go on with it later:"), "bold"))
            out.print(safe(self.file.latest), soft_wrap=True)
        else:
            show(Text(say("Saved as {path}, for 'advisor play' or 'advisor replay'.", path=self.file.path)))

    def _offer_look(self) -> None:
        if look := self.game.free_look():
            show(Text(say("One look through the stock costs nothing, and makes the advice much stronger.")))
            if self.prompt.confirm(say("Look through it now?")):
                self._play(look)

    def _take_turn(self) -> None:
        if places := self.game.places_to_name():
            self._ask_for_cards(places)
        elif self.game.queued:
            if not self.game.is_looking:
                show(Text(say("Then: {line}", line=steps_words(self.game.view, self.game.queued))))
            self.game.go_on()
            self._changed()
        elif self.changed:
            self.changed = False
            self._show_position()
        else:
            words = [*map(str, self.game.view.legal_moves()), *self.commands]
            self._obey(self.prompt.ask("> ", words))

    def _show_position(self) -> None:
        view = self.game.view
        # A game dealt here gets hints on request, but is still told when it is over.
        advice = self.adviser.hint(view, top=1) if self.game.dealt_here else self._advice(top=1)
        best = advice.suggestions[0] if advice.suggestions else None
        out.print()
        if not best:
            show(
                beside_the_board(
                    view, None, Text(paragraph([*advice.notes, say("You can undo, restart or quit.")]), "bold")
                )
            )
        elif view.after(best.line).won:
            show(beside_the_board(view, None, say("The rest plays itself:")))
            show(paragraph(step.words for step in best.steps))
            self._play(best.line)
        elif self.game.dealt_here:
            show(beside_the_board(view, None, ""))
        else:
            show(beside_the_board(view, advice.card_to_move, suggestion_view(say("Enter:"), best)))
            self.suggested = best.line
        if not self.solve_offered and not self.game.position.unknown_cards and not self.game.position.won:
            self.solve_offered = True
            show(say("Every card is known now: 'solve' tells whether the game can be won."))

    def _command(self, text: str) -> tuple[str, str]:
        word, _, rest = text.replace("\u3000", " ").partition(" ")
        word = plain(word).lower()
        return _SHORT.get(word, word), rest.strip()

    def _obey(self, text: str) -> None:
        word, rest = self._command(text)
        if not text and self.suggested:
            self._play(self.suggested)
        elif not text:
            self._explain(self._advice(top=1))
        elif word in self.commands:
            self.commands[word](rest)
        elif word == "d" and not rest:
            self._play([self.game.position.next_click])
        else:
            try:
                self._play([parse_move(text, self.game.view)])
            except MoveError:
                if close := difflib.get_close_matches(word[:20], self.commands, 1, 0.7):
                    raise MoveError(
                        Message("unknown name {name}. Did you mean '{close}'?", name=quoted(text), close=close[0])
                    ) from None
                raise

    def _play(self, line: Sequence[Move]) -> None:
        try:
            self.game.follow(line)
        finally:
            self._changed()

    def _changed(self) -> None:
        self.changed, self.suggested = True, ()
        self._save()

    def _ask_for_cards(self, places: list[Place]) -> None:
        cards = self.game.typed_ahead
        if len(cards) < len(places):
            if places[0].column:
                question = say("The card turned up in column {number}: ", number=places[0].column)
            elif len(places) == 1:
                question = say("The top card of the waste: ")
            else:
                question = say("The {count} cards of this draw, playable one last: ", count=len(places))
            answer = self.prompt.ask(question, [str(card) for card in self.game.position.unknown_cards])
            word, rest = self._command(answer)
            if word in _WHILE_NAMING:
                self.commands[word](rest)
                return
            cards = parse_pile(answer)
        self.game.name_shown(cards)
        self._save()

    def _advice(self, top: int = 3, why: str | None = None) -> Hint:
        return self.adviser.hint(self.game.view, top=top, why=why, think=self.think)

    def _explain(self, advice: Hint) -> None:
        print_hint(advice)
        if advice.suggestions:
            self.suggested = advice.suggestions[0].line
            show(Text(say("Enter plays line 1."), "dim"))

    def _think(self, seconds: str) -> None:
        try:
            time = float(seconds or THINK_SECONDS)
        except ValueError:
            raise OptionError(
                Message("{name} must be a number such as 5, not {text}.", name="think", text=quoted(seconds))
            ) from None
        self._explain(self.adviser.hint(self.game.view, seconds=time))

    def _went_back(self, moved: bool) -> None:
        if not moved:
            show(say("There is no move to undo."))
            return
        self._changed()
        show(Text(say("Cards that you have named are remembered, but the advice still ignores face-down cards.")))
        self.solve_offered = self.game.dealt_here

    def _redo(self, _: str) -> None:
        if self.game.redo():
            self._changed()
        else:
            show(say("There is no move to redo."))

    def _restart(self, _: str) -> None:
        moved = bool(self.game.turns)
        self.game.restart()
        self._went_back(moved)

    def _fix(self, text: str) -> None:
        cards = [card for card in parse_pile(text) if card]
        if len(cards) != 2:
            raise OptionError(Message("type the wrong card and then the right one, such as: fix 8H 8D"))
        if lost := self.game.correct(*cards):
            show(
                say(
                    "The last {count} moves cannot be made with that card, so they were taken back.",
                    count=lost,
                )
            )
        self._changed()

    def _solve(self, _: str) -> None:
        with progress_bar(say("Solving")):
            solution = solve(self.game.position)
        print_solution(solution, with_line=True)
        if solution.line:
            self.suggested = solution.line
            show(Text(say("Enter plays it all."), "dim"))

    def _save(self) -> None:
        self.file.save(record_text(self.game.record()))

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name)) if name else None  # noqa: PTH111 - Path's own raises on ~nobody
        show(say("Wrote {path}.", path=self.file.save_as(path)))

    def _help(self, _: str) -> None:
        table = grid("left", "left")
        for command, meaning in _HELP.items():
            table.add_row(Text(command, "bold"), phrase(meaning))
        show(table)

    def _quit(self, _: str) -> None:
        self.playing = False
