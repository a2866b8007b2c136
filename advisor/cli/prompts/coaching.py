"""The drill and the course, at a prompt."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from rich.console import Group
from rich.text import Text

from advisor.cli.output import heading, out, print_error, show
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.prose import Prose
from advisor.cli.views.hint_view import beside_the_board
from advisor.formats.card_text import tidy
from advisor.formats.move_text import entry_meanings, parse_opening
from advisor.game.errors import AdvisorError, MoveError
from advisor.game.moves import Line
from advisor.game.position import Position
from advisor.practice.course import TIPS, lesson
from advisor.practice.drilling import next_puzzle, no_puzzles_words, note_answer, solved_names
from advisor.practice.trying import Judgement, PuzzleTry
from advisor.session import Undo
from advisor.words.language import say
from advisor.words.move_words import paragraph


class Trainer:
    def __init__(self) -> None:
        self.solved = self.tried = 0
        self._prompt: Prompt | None = None

    @property
    def prompt(self) -> Prompt:
        self._prompt = self._prompt or Prompt()
        return self._prompt

    def drill(self, random: Random, tip: int | None, count: int) -> None:
        passed: list[str] = []
        with suppress(EOFError):
            while len(passed) < count and (chosen := next_puzzle(random, tip, passed)):
                if passed:
                    self._pause()
                passed.append(chosen.puzzle.name)
                heading(say("Puzzle {number}. {about}.", number=len(passed), about=chosen.words))
                self._set(PuzzleTry(chosen.puzzle, chosen.seed))
        if not passed and tip:
            show(paragraph([no_puzzles_words(tip), say("Try: advisor drill --course --tip {number}", number=tip)]))
        self._sum_up()

    def give_course(self, first: int | None) -> None:
        """By default, from the first lesson that has a puzzle still to solve."""
        solved = solved_names()
        first = first or next(
            (tip for tip in TIPS if any(one.name not in solved for one in lesson(tip).puzzles)), TIPS[0]
        )
        with suppress(EOFError):
            for taught in map(lesson, TIPS[TIPS.index(first) :]):
                heading(taught.title)
                show(taught.words)
                heading(say("An example"))
                example = PuzzleTry(taught.example)
                show(beside_the_board(example.start, None, example.task))
                self._pause()
                _print_judgement(example.judgement())
                for puzzle in taught.puzzles:
                    self._pause()
                    heading(say("Your turn"))
                    self._set(PuzzleTry(puzzle))
                self._pause()
            show(say("That was the last of the nine tips. 'advisor drill' has hundreds more puzzles."))
        self._sum_up()

    def _pause(self) -> None:
        if tidy(self.prompt.ask(say("Enter goes on, and q stops: "))) in ("Q", "QUIT"):
            raise EOFError

    def _sum_up(self) -> None:
        if self.tried:
            heading(say("You solved {count} of {total}.", count=self.solved, total=self.tried))

    def _set(self, attempt: PuzzleTry) -> None:
        how = say("Type one move at a time, such as JH-QC. For a stock card, the draws are made for you.")
        keys = say("d draws, u undoes, ? shows the answer, and q stops.")
        show(beside_the_board(attempt.start, None, "\n".join([attempt.task, how, keys])))
        while not attempt.is_over:
            position = attempt.session.view().position
            typed = self.prompt.ask(say("Your move: "), list(map(str, position.legal_moves())))
            if (word := tidy(typed)) in ("Q", "QUIT"):
                raise EOFError
            if word == "?":
                break
            try:
                if word in ("U", "UNDO"):
                    for words in attempt.session.apply(Undo()).events[0].words:
                        show(words)
                elif word:
                    attempt.play(_moves_meant(typed, position))
            except AdvisorError as error:
                print_error(error)
            else:
                if not attempt.is_over:
                    show(beside_the_board(attempt.session.view().position, None, say("And then?") if word else keys))
        judgement = attempt.judgement()
        _print_judgement(judgement)
        self.solved, self.tried = self.solved + judgement.is_right, self.tried + 1
        note_answer(attempt.puzzle, judgement.is_right)


def _moves_meant(typed: str, position: Position) -> Line:
    try:
        return entry_meanings(typed, position)[0]
    except MoveError:
        return parse_opening(typed, position)


def _print_judgement(judgement: Judgement) -> None:
    if judgement.words:
        heading(judgement.words)
    for at, line in enumerate(judgement.lines):
        out.print()
        told = Group(Text(line.title, "bold"), *(Prose(step.words) for step in line.steps))
        show(beside_the_board(line.end, None, told) if at < 2 else told)
    out.print()
    show(Text(paragraph([judgement.cause, judgement.tip]), "cyan"))
