"""The prompt of `advisor play`: it turns what is typed into a session's commands, and shows what comes back."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import cast

from rich.text import Text

from advisor.advice.hint.adviser import warm_up
from advisor.advice.hint.results import Hint
from advisor.advice.review.reviewing import ReviewRequest
from advisor.cli.keeping import keep_for_the_drill
from advisor.cli.output import grid, heading, out, print_error, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.prompts.prompt import Prompt, picture_named
from advisor.cli.views.board import draw_board
from advisor.cli.views.game_view import guidance_view, standing_notes
from advisor.cli.views.hint_view import print_hint
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.review_view import print_review, review_with_progress
from advisor.cli.views.solution_view import print_solution
from advisor.formats.card_text import looks_like_cards, parse_pile, plain
from advisor.formats.sighting_text import names_a_pile
from advisor.game.errors import AdvisorError, Message, MoveError, OptionError, quoted
from advisor.game.position import Position
from advisor.game.sending_up import Which
from advisor.session import commands
from advisor.session.events import Event
from advisor.session.guide import Guide
from advisor.session.questions import AskCards, AskLook, AskTutor, AskWhich
from advisor.sources.file_names import plain_name
from advisor.words.language import phrase, say
from advisor.words.move_words import paragraph

THINK_SECONDS = 3.0

_HELP = {
    "Enter": Message("play the suggested line"),
    "n, next": Message("play just its next step"),
    "JH, JH-3, JH-QC, JH-F": Message("move a card; its name is enough when its move is clear"),
    "d, d d d, draw 3 times": Message("click the stock, to draw or redeal"),
    "waste shows 9S, 3: ? QC JH": Message("say what the app really shows, in any pile"),
    "paste, FILE.png": Message("the same, with a screenshot"),
    "auto [safe|all|aces|off]": Message("the app sends these cards up itself; add 'columns' if never from the waste"),
    "hint": Message("the best lines, with the reasons"),
    "why [MOVE]": Message("the reasons for the suggestion, or how a move compares"),
    "think [SECONDS]": Message("think for longer"),
    "tips": Message("what the tips alone suggest"),
    "undo, redo, restart": Message("go back, go forward, or begin another attempt at this deal"),
    "b, back": Message("once a try is lost, go back as far as the deal needs"),
    "fix WRONG RIGHT": Message("correct a card that was typed wrongly"),
    "solve": Message("the verdict with every card face up, once all are known"),
    "board, save [FILE], help, quit": Message("the game is saved after every move anyway"),
}
_SHORT = {
    "n": "next",
    "step": "next",
    "b": "back",
    "h": "hint",
    "u": "undo",
    "q": "quit",
    "exit": "quit",
    "?": "help",
    "correct": "fix",
}
_WHILE_NAMING = ("undo", "restart", "fix", "auto", "board", "save", "help", "quit")


class Conversation:
    def __init__(self, guide: Guide, prompt: Prompt, file: GameFile) -> None:
        self.guide, self.session, self.prompt, self.file = guide, guide.session, prompt, file
        self.changed = self.playing = True
        self.solve_offered = self.session.view().dealt_here
        self.commands: dict[str, Callable[[str], None]] = {
            "hint": lambda _: self._explain(guide.hint()),
            "why": lambda move: self._explain(guide.hint(top=1, why=move or None)),
            "think": lambda seconds: self._explain(guide.hint(seconds=_seconds(seconds))),
            "tips": lambda _: self._explain(guide.hint(think=False)),
            "next": lambda _: self._tell(guide.step().events),
            "auto": self._auto,
            "undo": lambda _: self.apply(commands.Undo()),
            "redo": lambda _: self.apply(commands.Redo()),
            "restart": lambda _: self.apply(commands.Restart()),
            "back": self._go_back,
            "fix": self._fix,
            "solve": self._solve,
            "board": lambda _: show(draw_board(self._board(), face_down=True)),
            "save": self._save_as,
            "help": self._help,
            "quit": self._quit,
        }

    def run(self, auto: Which | None) -> None:
        self.file.save(self.session.record())
        view = self.session.view()
        if not self.file.is_behind:
            show(Text(say("Saving to {path} after every move. Type help for the commands.", path=self.file.path)))
        if self.guide.think and not view.dealt_here:
            warm_up(think=True)
        if view.assumptions.depth_is_unknown:
            show(say("How deep the waste is will show as you draw. If your app counts the stock, type: stock 12"))
        try:
            if auto:
                self.apply(commands.SetAuto(auto))
            while self.playing and not self.session.view().position.won:
                try:
                    self._take_turn()
                except AdvisorError as error:
                    print_error(error)
            self._sum_up()
        except EOFError:
            pass
        finally:
            self.file.save(self.session.record())
            self.file.say_where()

    def _sum_up(self) -> None:
        if (view := self.session.view()).position.won:
            heading(say("The game is won."))
            for note in standing_notes(view):
                show(note)
        if self.session.record().move_count and self.prompt.confirm(say("Review the game?")):
            print_review(review := review_with_progress(self.session.record(), ReviewRequest()))
            keep_for_the_drill([review])

    def _take_turn(self) -> None:
        match self.session.question:
            case AskLook(words):
                show(words)
                self.apply(commands.Confirm(self.prompt.confirm(say("Look through it now?"))))
            case AskWhich(words, meanings):
                self.apply(commands.Choose(self.prompt.choose(words, meanings)))
            case AskTutor() as question:
                self._hear_the_tutor(question)
            case AskCards() as question:
                self._ask_for_cards(question)
            case _ if self.changed:
                self.changed = False
                self._show_position()
            case _:
                words_known = [*map(str, self.session.view().position.legal_moves()), *self.commands]
                self._obey(self.prompt.ask("> ", words_known))

    def apply(self, command: commands.Command) -> None:
        self._tell(self.session.apply(command).events)

    def _tell(self, events: tuple[Event, ...]) -> None:
        self.file.save(self.session.record())
        for event in events:
            self.changed |= event.kind not in ("unchanged", "refused")
            if event.kind == "refused":
                print_error(paragraph(event.words))
            elif words := [*event.words, *self._what_to_type(event)]:
                show(paragraph(words))

    def _what_to_type(self, event: Event) -> list[str]:
        if event.kind in ("moved", "lost"):
            return [*[say("Noted.")] * (not event.words), say("If that is wrong, type undo.")]
        if event.kind == "ran_out":
            return [say("If not, type undo, and then ? for each card that you cannot see.")]
        if event.kind in ("undone", "restarted") and not self.session.question:
            self.solve_offered = self.session.view().dealt_here
            retype = [say("If a card was typed wrongly, just type the right one.")] * self.session.can_retype
            remembers = self._board().named_face_down
            return [
                *retype,
                *[say("The advice now uses the face-down cards that you have seen, shown in (brackets).")]
                * bool(remembers),
            ]
        if event.kind == "played" and event.words and self.session.can_retype and not self.session.question:
            return [say("If it is another card, just type that.")]
        return []

    def _show_position(self) -> None:
        out.print()
        guidance, view = self.guide.guidance(), self.session.view()
        show(guidance_view(self._board(), guidance))
        if guidance.kind == "ending":
            show(paragraph(step.words for step in guidance.steps))
            self.apply(commands.MakeMoves(guidance.line))
            return
        for note in standing_notes(view):
            show(Text(note, "dim"))
        if not self.solve_offered and self.guide.can_solve:
            self.solve_offered = True
            show(say("Every card is known now: 'solve' tells whether the game can be won."))

    def _obey(self, text: str) -> None:
        word, rest = _command(text)
        if not text and self.guide.line:
            self.apply(commands.MakeMoves(self.guide.line))
        elif not text:
            self._explain(self.guide.hint(top=1))
        elif word in self.commands:
            self.commands[word](rest)
        elif command := _what_the_app_shows(text):
            self.apply(command)
        else:
            self._move(text)

    def _move(self, text: str) -> None:
        try:
            self.apply(commands.MakeMoves(text))
        except MoveError:
            if looks_like_cards(text) and self.session.can_retype and not self._is_on_the_table(text):
                self.apply(commands.NameCards(text))
            elif close := difflib.get_close_matches(_command(text)[0][:20], self.commands, 1, 0.7):
                raise MoveError(
                    Message("unknown name {name}. Did you mean '{close}'?", name=quoted(text), close=close[0])
                ) from None
            else:
                raise

    def _is_on_the_table(self, cards: str) -> bool:
        """Such a card was meant as a move, not as a name."""
        position = self.session.view().position
        return any(card and (position.column_of(card) or position.is_home(card)) for card in parse_pile(cards))

    def _ask_for_cards(self, question: AskCards) -> None:
        unknown = [str(card) for card in self.session.view().position.unknown_cards]
        answer = self.prompt.ask(_card_prompt(question), unknown)
        word, rest = _command(answer)
        if word in _WHILE_NAMING:
            self.commands[word](rest)
        else:
            self.apply(_what_the_app_shows(answer) or commands.NameCards(answer or question.named))

    def _hear_the_tutor(self, question: AskTutor) -> None:
        show(Text(question.words, "bold"))
        keys = say("Enter takes it back. Or type n for a nudge, w to see why, or p to play on: ")
        while (answer := _command(self.prompt.ask(keys))[0][:1]) not in ("", "t", "u", "p", "q"):
            show({"n": question.nudge, "w": question.why}.get(answer, question.words))
        self.apply(commands.Confirm(answer == "p"))
        self.changed, self.playing = True, answer != "q"

    def _explain(self, advice: Hint) -> None:
        print_hint(advice)
        if advice.suggestions:
            show(Text(say("Enter plays line 1."), "dim"))

    def _board(self) -> Position:
        view = self.session.view()
        return view.board if self.guide.remember else view.position

    def _go_back(self, _: str) -> None:
        if not (way := self.guide.hint(top=1, think=True).way_back):
            raise OptionError(Message("this try is not known to be lost. Type undo or restart to go back anyway."))
        self._tell(self.guide.go_back(way).events)

    def _solve(self, _: str) -> None:
        with progress_bar(say("Solving")):
            solution = self.guide.solve()
        print_solution(solution, with_line=True)
        if solution.line:
            show(Text(say("Enter plays it all."), "dim"))

    def _auto(self, text: str) -> None:
        words = plain(text).lower().split()
        which = " ".join(word for word in words if word != "columns") or "safe"
        self.apply(commands.SetAuto(cast("Which", which), "columns" not in words))

    def _fix(self, text: str) -> None:
        cards = [card for card in parse_pile(text) if card]
        if len(cards) != 2:
            raise OptionError(Message("type the wrong card and then the right one, such as: fix 8H 8D"))
        self.apply(commands.FixCard(*cards))

    def _save_as(self, name: str) -> None:
        path = Path(plain_name(name)) if name else None
        show(say("Wrote {path}.", path=self.file.save_as(path)))

    def _help(self, _: str) -> None:
        table = grid("left", "left")
        for command, meaning in _HELP.items():
            table.add_row(Text(command, "bold"), phrase(meaning))
        show(table)

    def _quit(self, _: str) -> None:
        self.playing = False


def _command(text: str) -> tuple[str, str]:
    word, _, rest = text.replace("\u3000", " ").partition(" ")
    word = plain(word).lower()
    # With more after it, a single letter or a ? is the start of some cards.
    return word if rest and len(word) == 1 else _SHORT.get(word, word), rest.strip()


def _what_the_app_shows(text: str) -> commands.Command | None:
    if picture := picture_named(text):
        return commands.ShowPicture(picture)
    return commands.TellPiles(text) if names_a_pile(text) else None


def _card_prompt(question: AskCards) -> str:
    if named := [card.symbol for card in question.named if card]:
        return say("{question} (Enter for {cards}): ", question=question.words, cards=" ".join(named))
    if question.may_be_empty:
        return say("The top card of the waste (- if it is empty): ")
    if question.may_be_fewer:
        return say("{question} (fewer if the stock ran out, - for none): ", question=question.words)
    if question.may_be_missed:
        return say("{question} (Enter if you missed that): ", question=question.words)
    return say("{question}: ", question=question.words)


def _seconds(text: str) -> float:
    try:
        return float(text or THINK_SECONDS)
    except ValueError:
        raise OptionError(
            Message("{name} must be a number such as 5, not {text}.", name="think", text=quoted(text))
        ) from None
