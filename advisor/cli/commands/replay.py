"""`advisor replay`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Exit, Option

from advisor.advice.loading import load_record
from advisor.advice.review.grades import Habits, Review
from advisor.advice.review.narration import annotated_record
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import err, out, print_error, print_json, safe, show
from advisor.cli.views.review_view import print_habits, print_review, review_with_progress
from advisor.formats.files import cannot_read, check_writable, read_text, write_file
from advisor.formats.record_text import parse_solution, sample_games
from advisor.formats.sources import Reading
from advisor.formats.weights_text import load_weights
from advisor.game.errors import AdvisorError, FileError, Message, OptionError
from advisor.game.goals import Goal
from advisor.tips.weights import Weights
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


def replay(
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
    target: Annotated[Path | None, Option("--out", help=later("Write the annotated record."), readable=False)] = None,
    html: Annotated[Path | None, Option(help=later("Write the review as one web page."), readable=False)] = None,
    stock_known: Annotated[
        bool, Option("--stock-known", help=later("The player knew the whole stock from the start."))
    ] = False,
    hindsight: Annotated[bool, Option(help=later("Say whether a fully known deal could be won."))] = True,
    weights: Annotated[
        str | None, Option(help=later("Also show what these tips would have played."), metavar="W")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
    draw: options.SourceDraw = None,
    redeals: options.Redeals = None,
    takeback: options.Takeback = True,
    goal: options.GoalName = None,
    vegas: options.Vegas = False,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    if not sources:
        raise OptionError(
            Message("give a record, or one of the sample games: {names}.", names=", ".join(sample_games()))
        )
    reading = options.reading(draw, redeals, takeback, form, pick, vegas)
    aim = options.goal_given(goal, vegas)
    other = None if weights is None else load_weights(weights)
    asked = {"--step": step, "--quiz": quiz, "--json": as_json}
    if len(modes := [name for name, given in asked.items() if given]) > 1:
        raise options.exclusive(modes[0], modes[1])
    if len(sources) > 1 or os.path.isdir(sources[0]):
        for name, given in {
            "--step": step,
            "--out": target,
            "--html": html,
            "--moves": moves,
        }.items():
            if given:
                raise OptionError(Message("{option} works on one record at a time.", option=name))
        _replay_many(_files(sources), reading, stock_known, other, aim, as_json, quiz)
        return
    if step and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise OptionError(Message("--step needs a terminal. Use --all or --html instead."))
    if target and html and target.resolve() == html.resolve():
        raise options.exclusive(f"--out {target}", f"--html {html}")
    for path in filter(None, (target, html)):
        check_writable(path, force)
    record = load_record(sources[0], reading)
    if moves is not None:
        if record.moves:
            raise OptionError(Message("this record has moves of its own. Leave out --moves, or give only a deal."))
        record = parse_solution(read_text(moves) if moves == "-" or os.path.isfile(moves) else moves, record)
    review = review_with_progress(record, stock_known, other, hindsight, aim)
    _write(review, target, html, force)
    if record.earlier and (html or target or step):
        show(
            say(
                "This game has {count} parts, and that is for the last. Choose another with --pick.",
                count=len(record.parts),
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


def _quiz(reviews: dict[str, Review]) -> None:
    from advisor.cli.prompts.quiz import quiz  # Its prompt is slow to import.

    quiz(reviews)


def _write(review: Review, target: Path | None, html: Path | None, force: bool) -> None:
    if target:
        write_file(target, annotated_record(review), force)
        err.print(say("Wrote {path}.", path=target))
    if html:
        from advisor.report.page import review_page

        write_file(html, review_page(review), force)
        err.print(say("Wrote {path}.", path=html))


def _files(sources: list[str]) -> list[str]:
    """The sources, with each folder replaced by its text files."""
    names = []
    for source in sources:
        if not os.path.isdir(source):
            names.append(source)
            continue
        try:
            paths = sorted(Path(source).iterdir())
        except OSError as error:
            raise cannot_read(source, error) from None
        skipped = (
            ".py",
            ".md",
            ".html",
            ".png",
            ".jpg",
            ".jpeg",
            ".webp",
            ".json",
            ".yaml",
            ".csv",
            ".npz",
            ".checkpoint",
        )
        names += [str(p) for p in paths if p.is_file() and not p.name.startswith(".") and p.suffix not in skipped]
    if not names:
        raise FileError(Message("there is no record in {path}.", path=sources[0]))
    return names


def _replay_many(
    names: list[str],
    reading: Reading,
    stock_known: bool,
    other: Weights | None,
    goal: Goal | None,
    as_json: bool,
    quiz: bool,
) -> None:
    reviews: dict[str, Review] = {}
    failures: dict[str, str] = {}
    interrupted = False
    try:
        for name in names:
            try:
                reviews[name] = review_with_progress(load_record(name, reading), stock_known, other, False, goal)
                goal = reviews[name].goal  # Games can be added up only if they are all graded for the first one's.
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
    if failures or interrupted:
        raise Exit(130 if interrupted else 2)
