"""`advisor replay`."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Exit, Option

from advisor.advice.review.grades import Habits, Review
from advisor.advice.review.narration import annotated_record
from advisor.advice.review.reviewing import ReviewRequest
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.keeping import keep_for_the_drill
from advisor.cli.output import err, out, print_error, print_json, safe, show
from advisor.cli.views.review_view import print_habits, print_review, review_with_progress
from advisor.formats.files import check_writable, read_text, write_file
from advisor.formats.reading import Reading
from advisor.formats.record_text import parse_solution
from advisor.formats.weights_text import load_weights
from advisor.game.errors import AdvisorError, FileError, Message, OptionError
from advisor.sources.folders import record_files
from advisor.sources.loading import is_our_record, is_utf8, load_record
from advisor.sources.samples import sample_games
from advisor.words.language import later, phrase, say

HELP = {
    "replay": Help(
        later("Check and review a game: each decision's grade, luck against skill, and where it went wrong."),
        [
            "advisor replay one-blunder --step",
            "advisor replay game.txt --html review.html",
            "advisor replay my_games/",
            'advisor replay pysol:24 --moves "3C F3 DR1 WD"',
        ],
    ),
}


@dataclass(frozen=True)
class GradingOptions:
    attempt: Annotated[
        int | None, Option(help=later("Which attempt at the deal, from 1."), show_default=later("the last with a move"))
    ] = None
    stock_known: Annotated[
        bool, Option("--stock-known", help=later("The player knew the whole stock from the start."))
    ] = False
    hindsight: Annotated[bool, Option(help=later("Say whether a fully known deal could be won."))] = True
    weights: Annotated[str | None, Option(help=later("Also show what these tips would have played."), metavar="W")] = (
        None
    )

    def request(self) -> ReviewRequest:
        weights = None if self.weights is None else load_weights(self.weights)
        return ReviewRequest(self.stock_known, weights, self.hindsight, attempt=self.attempt)


@dataclass(frozen=True)
class FileOptions:
    target: Annotated[Path | None, Option("--out", help=later("Write the annotated record."), readable=False)] = None
    html: Annotated[Path | None, Option(help=later("Write the review as one web page."), readable=False)] = None
    force: options.Force = False

    def check(self, source: str) -> None:
        if self.target and self.html and self.target.resolve() == self.html.resolve():
            raise options.exclusive(f"--out {self.target}", f"--html {self.html}")
        for path in filter(None, (self.target, self.html)):
            check_writable(path, self.force)
            if is_our_record(source) and path.resolve() == Path(source).resolve() and not is_utf8(path):
                problem = Message(
                    "{path} is not in UTF-8, so writing over it could spoil it. Choose another name.", path=path
                )
                raise FileError(problem)

    def write(self, review: Review) -> None:
        if self.target:
            write_file(self.target, annotated_record(review), self.force)
            err.print(say("Wrote {path}.", path=self.target))
        if self.html:
            from advisor.web.review_page import review_page

            write_file(self.html, review_page(review), self.force)
            err.print(say("Wrote {path}.", path=self.html))


def replay(
    *,
    sources: Annotated[
        list[str] | None,
        Argument(
            help=later("Records, folders of them, or a sample game's name."), metavar="RECORD...", show_default=False
        ),
    ] = None,
    moves: Annotated[
        str | None,
        Option(help=later("Moves for a SOURCE that has none, as text or a file: ours or another solver's.")),
    ] = None,
    every_move: Annotated[bool, Option("--all", help=later("List every move."))] = False,
    step: Annotated[bool, Option("--step", help=later("Walk through the game with the arrow keys."))] = False,
    quiz: Annotated[bool, Option("--quiz", help=later("Try again at each mistake."))] = False,
    grading: GradingOptions,
    files: FileOptions,
    as_json: options.Json = False,
    house: options.GoalOptions,
    form: options.InputOptions,
) -> None:
    if not sources:
        raise OptionError(
            Message("give a record, or one of the sample games: {names}.", names=", ".join(sample_games()))
        )
    reading = form.reading(house)
    request = grading.request()
    asked = {"--step": step, "--quiz": quiz, "--json": as_json}
    if len(modes := [name for name, given in asked.items() if given]) > 1:
        raise options.exclusive(modes[0], modes[1])
    if len(sources) > 1 or os.path.isdir(sources[0]):
        singly = {"--step": step, "--out": files.target, "--html": files.html, "--moves": moves}
        for name, given in {**singly, "--attempt": grading.attempt is not None}.items():
            if given:
                raise OptionError(Message("{option} works on one record at a time.", option=name))
        _replay_many(record_files(sources), reading, request._replace(with_hindsight=False), as_json, quiz)
        return
    if step and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise OptionError(Message("--step needs a terminal. Use --all or --html instead."))
    if form.pick is not None and grading.attempt is not None:
        raise options.exclusive("--pick", "--attempt")
    files.check(sources[0])
    record = load_record(sources[0], reading)
    if moves is not None:
        if record.move_count:
            raise OptionError(Message("this record has moves of its own. Leave out --moves, or give only a deal."))
        record = parse_solution(read_text(moves) if moves == "-" or os.path.isfile(moves) else moves, record)
    review = review_with_progress(record, request)
    files.write(review)
    if review.earlier and (files.html or files.target or step):
        last = sum(len(attempt.parts) for attempt in record.attempts[: review.attempt])
        parts = {"count": len(review.parts), "first": last - len(review.earlier), "last": last}
        show(
            say(
                "This game has {count} parts, and that is for the last. Choose another with --pick {first} to {last}.",
                **parts,
            ),
            err,
        )
    if as_json:
        print_json(review.to_json())
    elif step:
        from advisor.cli.prompts.stepper import Stepper

        Stepper(review).run()
    elif quiz:
        _quiz({sources[0]: review})
    else:
        print_review(review, every_move)
    if os.path.isfile(sources[0]) and not as_json:
        keep_for_the_drill([review])


def _quiz(reviews: dict[str, Review]) -> None:
    from advisor.cli.prompts.quiz import quiz  # Its prompt is slow to import.

    quiz(reviews)


def _replay_many(names: list[str], reading: Reading, request: ReviewRequest, as_json: bool, quiz: bool) -> None:
    reviews: dict[str, Review] = {}
    failures: dict[str, str] = {}
    interrupted = False
    try:
        for name in names:
            try:
                reviews[name] = review_with_progress(load_record(name, reading), request)
                # Games can be added up only if they are all graded for the first one's goal.
                request = request._replace(goal=reviews[name].goal)
            except AdvisorError as error:
                print_error(error)
                failures[name] = phrase(error.message)
    except KeyboardInterrupt:
        interrupted = True
    if as_json:
        print_json({**Habits(reviews).to_json(), "errors": failures})
    elif reviews and quiz and not interrupted:
        _quiz(reviews)
    elif reviews:
        print_habits(Habits(reviews))
    if failures and not as_json:
        out.print()
        show(Text(say("Left out, as they could not be read: {names}", names=safe(", ".join(failures)))))
    if not (as_json or interrupted):
        keep_for_the_drill(review for name, review in reviews.items() if os.path.isfile(name))
    if failures or interrupted:
        raise Exit(130 if interrupted else 2)
