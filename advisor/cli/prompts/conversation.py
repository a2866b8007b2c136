"""The conversation of `advisor play`."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast, get_args

from rich.text import Text

from advisor.advice.hint.adviser import warm_up
from advisor.advice.hint.narrative import steps_words
from advisor.advice.loading import load_picture
from advisor.cli.output import grid, heading, print_error, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.prompts.mending import mend
from advisor.cli.prompts.naming import answer_card_question, card_question
from advisor.cli.prompts.prompt import Prompt, picture_named
from advisor.cli.prompts.suggesting import Suggester
from advisor.cli.views.board import draw_board
from advisor.cli.views.game_view import sending_up_words, standing_notes, unsure_in
from advisor.cli.views.review_view import print_review, review_with_progress
from advisor.formats.card_text import looks_like_cards, parse_pile, plain
from advisor.formats.move_text import entry_meanings
from advisor.formats.record_text import record_text
from advisor.formats.sighting_text import parse_sighting
from advisor.game.cards import Card
from advisor.game.errors import AdvisorError, Message, MoveError, OptionError, one_of, quoted
from advisor.game.in_progress import Game
from advisor.game.moves import CardMove, Line, Move, moves_a_card
from advisor.game.retyping import ask_again, retyped
from advisor.game.sending_up import SendingUp, Which
from advisor.game.waste_depth import may_hide_cards
from advisor.tips.weights import Weights
from advisor.words.language import phrase, say
from advisor.words.move_words import all_of, line_words, listed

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
    "undo, redo, restart": Message("go back, go forward, or start this deal again"),
    "fix WRONG RIGHT": Message("correct a card that was typed wrongly"),
    "solve": Message("the verdict with every card face up, once all are known"),
    "board, save [FILE], help, quit": Message("the game is saved after every move anyway"),
}
_SHORT = {
    "n": "next",
    "step": "next",
    "h": "hint",
    "u": "undo",
    "q": "quit",
    "exit": "quit",
    "?": "help",
    "correct": "fix",
}
_WHILE_NAMING = ("undo", "restart", "fix", "auto", "board", "save", "help", "quit")


class Conversation:
    def __init__(self, game: Game, prompt: Prompt, file: GameFile, weights: Weights | None, think: bool) -> None:
        self.game, self.prompt, self.file = game, prompt, file
        self.suggester = suggester = Suggester(weights, think, game.app.goal)
        self.mended: list[tuple[Game, int]] = []  # Each game that was corrected, and the moves of its correction.
        self.unmended: list[tuple[Game, int]] = []  # Each correction that was undone, and the moves before it.
        self.changed = self.playing = True
        self.solve_offered = game.dealt_here
        self.commands: dict[str, Callable[[str], None]] = {
            "hint": lambda _: suggester.explain(self.game),
            "why": lambda move: suggester.explain(self.game, top=1, why=move or None),
            "think": lambda seconds: suggester.think_longer(self.game, seconds),
            "tips": lambda _: suggester.explain(self.game, by_tips=True),
            "next": self._step,
            "auto": self._auto,
            "undo": self._undo,
            "redo": self._redo,
            "restart": self._restart,
            "fix": self._fix,
            "solve": lambda _: suggester.solve(self.game),
            "board": lambda _: show(draw_board(self.game.view, unsure=unsure_in(self.game))),
            "save": self._save_as,
            "help": self._help,
            "quit": self._quit,
        }

    def run(self) -> None:
        self._save()
        if not self.file.is_behind:
            show(Text(say("Saving to {path} after every move. Type help for the commands.", path=self.file.path)))
        if self.suggester.think and not self.game.dealt_here:
            warm_up(think=True)
        if self.game.app.depth_is_guess:
            show(say("How deep the waste is will show as you draw. If your app counts the stock, type: stock 12"))
        try:
            if self.game.sends_up and not self.game.places_to_name():
                self._play(())
            self._offer_look()
            while self.playing and not self.game.position.won:
                try:
                    self._take_turn()
                except AdvisorError as error:
                    print_error(error)
            if self.game.position.won:
                heading(say("The game is won."))
                for note in standing_notes(self.game):
                    show(note)
            if (self.game.turns or self.game.earlier) and self.prompt.confirm(say("Review the game?")):
                print_review(review_with_progress(self.game.record()))
        except EOFError:
            pass
        finally:
            self._save()
            self.file.say_where()

    def _offer_look(self) -> None:
        if look := self.game.free_look():
            show(Text(say("One look through the stock costs nothing, and makes the advice much stronger.")))
            if self.prompt.confirm(say("Look through it now?")):
                self._play(look)

    def _take_turn(self) -> None:
        game = self.game
        if game.places_to_name() or may_hide_cards(game):
            self._ask_for_cards()
        elif game.queued:
            if moves_a_card(line := game.view.up_to_new_card(game.queued)) and not game.sends_up:
                show(Text(say("Then: {line}", line=steps_words(game.view, line))))
            self._went_on(game.go_on())
        elif self.changed:
            self.changed = False
            self._show_position()
        else:
            words = [*map(str, game.view.legal_moves()), *self.commands]
            self._obey(self.prompt.ask("> ", words))

    def _show_position(self) -> None:
        if ending := self.suggester.show_position(self.game):
            self._play(ending)
        elif not self.solve_offered and not self.game.position.unknown_cards:
            self.solve_offered = True
            show(say("Every card is known now: 'solve' tells whether the game can be won."))

    def _command(self, text: str) -> tuple[str, str]:
        word, _, rest = text.replace("\u3000", " ").partition(" ")
        word = plain(word).lower()
        # With more after it, a single letter or a ? is the start of some cards.
        return word if rest and len(word) == 1 else _SHORT.get(word, word), rest.strip()

    def _obey(self, text: str) -> None:
        word, rest = self._command(text)
        if not text and self.suggester.line:
            self._play(self.suggester.line)
        elif not text:
            self.suggester.explain(self.game, top=1)
        elif word in self.commands:
            self.commands[word](rest)
        elif not self._mend(text):
            self._move(text)

    def _move(self, text: str) -> None:
        view = self.game.view
        try:
            meanings = entry_meanings(text, view)
        except MoveError:
            if looks_like_cards(text) and self._retype(text):
                return
            if close := difflib.get_close_matches(self._command(text)[0][:20], self.commands, 1, 0.7):
                raise MoveError(
                    Message("unknown name {name}. Did you mean '{close}'?", name=quoted(text), close=close[0])
                ) from None
            raise
        line = self.prompt.choose({line_words(view, line): line for line in meanings}) if meanings[1:] else meanings[0]
        if line:
            self._play(line)

    def _retype(self, text: str) -> bool:
        cards = parse_pile(text)
        if not (game := retyped(self.game, cards)):
            return False
        self.game = game
        self._changed()
        show(say("The move is made again, and shows {cards}.", cards=listed([card.symbol for card in cards if card])))
        self._went_on(self.game.go_on())
        return True

    def _mend(self, text: str) -> bool:
        """Whether the entry tells what the app shows."""
        picture, game = picture_named(text), self.game
        sighting = (
            load_picture(picture, game.is_mirrored or None).sighting if picture else parse_sighting(text, game.position)
        )
        if not sighting:
            return False
        self._go_on_with(mend(game, sighting, self.prompt))
        return True

    def _go_on_with(self, game: Game) -> None:
        if game is not self.game:
            self.mended.append((self.game, len(game.moves)))
            self.unmended.clear()
            self.game = game
            self._changed()

    def _step(self, _: str) -> None:
        step, rest = self.suggester.next_step(self.game)
        self._play(step, rest)

    def _auto(self, text: str) -> None:
        words = plain(text).lower().split()
        which = [word for word in words if word != "columns"] or ["safe"]
        one_of("auto", " ".join(which), get_args(Which))
        sends_up = SendingUp(cast("Which", which[0]), "columns" not in words)
        self.game.app = self.game.app._replace(sends_up=sends_up)
        show(sending_up_words(sends_up))
        if not self.game.places_to_name():
            self._play(())

    def _play(self, line: Sequence[Move], steps_left: Line = ()) -> None:
        self.unmended.clear()
        try:
            sent = self.game.follow(line)
        finally:
            self._changed(steps_left)
        self._went_on(sent)

    def _went_on(self, sent: list[Card]) -> None:
        if sent:
            show(say("The app sends {cards} up.", cards=all_of(sent, len(sent))))
        made = list(map(CardMove, sent))
        self._changed(tuple(move for move in self.suggester.steps_left if move not in made))

    def _changed(self, steps_left: Line = ()) -> None:
        self.changed, self.suggester.line, self.suggester.steps_left = True, (), steps_left
        self._save()

    def _ask_for_cards(self) -> None:
        game = self.game
        if (places := game.places_to_name()) and len(game.typed_ahead) >= len(places):
            game.name_shown(game.typed_ahead)
        else:
            answer = self.prompt.ask(card_question(game), [str(card) for card in game.position.unknown_cards])
            word, rest = self._command(answer)
            if word == "undo" and ask_again(game):
                return
            if word in _WHILE_NAMING:
                self.commands[word](rest)
                return
            if self._mend(answer):
                return
            self._go_on_with(game := answer_card_question(game, answer))
        self._went_on(game.go_on() if not (game.queued or game.places_to_name()) and game.sends_up else [])

    def _undo(self, _: str) -> None:
        if self.mended and len(self.game.moves) <= self.mended[-1][1]:
            before, _moves = self.mended.pop()
            self.unmended.append((self.game, len(before.moves)))
            self._switch_to(before)
        else:
            self._went_back(self.game.undo())

    def _switch_to(self, game: Game) -> None:
        game.app = game.app._replace(sends_up=self.game.app.sends_up)
        self.game = game
        self._changed()

    def _went_back(self, moved: bool) -> None:
        if not moved:
            show(say("There is no move to undo. To correct a card, type its pile again, as in '3: ? ? 5S'."))
            return
        self._changed()
        if self.game.to_confirm:
            show(say("If a card was typed wrongly, just type the right one."))
        show(Text(say("Cards that you have named are remembered, but the advice still ignores face-down cards.")))
        self.solve_offered = self.game.dealt_here

    def _redo(self, _: str) -> None:
        if self.unmended and len(self.game.moves) == self.unmended[-1][1]:
            corrected, _moves = self.unmended.pop()
            self.mended.append((self.game, len(corrected.moves)))
            self._switch_to(corrected)
        elif self.game.redo():
            self._changed()
        else:
            show(say("There is no move to redo."))

    def _restart(self, _: str) -> None:
        moved = bool(self.game.turns or self.game.earlier)
        self.game.restart()
        self.mended, self.unmended = [], []
        self._went_back(moved)

    def _fix(self, text: str) -> None:
        cards = [card for card in parse_pile(text) if card]
        if len(cards) != 2:
            raise OptionError(Message("type the wrong card and then the right one, such as: fix 8H 8D"))
        lost = self.game.correct(*cards)
        for other, _moves in self.mended + self.unmended:
            with suppress(AdvisorError):  # It may not have met that card yet.
                other.correct(*cards)
        if lost:
            show(
                say(
                    "The last {count} moves cannot be made with that card, so they were taken back.",
                    count=lost,
                )
            )
        self._changed()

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
