"""`advisor solve`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from advisor.advice.limits import (
    LEAST_MEGABYTES,
    LONGEST_SOLVE,
    LONGEST_WIN,
    MOST_MEGABYTES,
    SOLVE_MEGABYTES,
    SOLVE_SECONDS,
    within,
)
from advisor.advice.loading import load_source
from advisor.advice.solve.partly_known import solve_any
from advisor.advice.solve.solution import Solution
from advisor.advice.solve.solving import Question
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import answer_batch, err, out, print_json, show
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.board import draw_board
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.solution_view import print_solution
from advisor.cli.views.source_view import overruled_options, rules_title, source_notes, unsure_of
from advisor.formats.files import check_writable, write_file
from advisor.formats.record_text import record_text
from advisor.formats.sources import Loaded
from advisor.words.language import later, say

HELP = {
    "solve": Help(
        later("Find out whether a deal can be won, and how. Some of its cards may be unknown."),
        [
            "advisor solve deal:5",
            "advisor solve deal:5 --shortest --time 5",
            "advisor solve deal:6 --vegas",
            "advisor solve pysol:24 --draw 1 --no-line",
            "advisor solve game.txt --out win.txt",
        ],
    ),
}


def solve(
    source: options.Source = None,
    line: Annotated[bool, Option(help=later("Show the winning line, or only the verdict."))] = True,
    shortest: Annotated[
        bool, Option("--shortest", help=later("Keep looking for a shorter win, until there is a proof or time is up."))
    ] = False,
    most_moves: Annotated[
        int | None, Option("--within", help=later("Look for a win in at most this many moves."), metavar="N")
    ] = None,
    goal: options.GoalName = None,
    vegas: options.Vegas = False,
    target: Annotated[
        Path | None, Option("--out", help=later("Save the win as a game record."), readable=False)
    ] = None,
    time: Annotated[float, Option(help=later("Give up after this many seconds."))] = SOLVE_SECONDS,
    memory: Annotated[int, Option(help=later("Give up rather than use more megabytes than this."))] = SOLVE_MEGABYTES,
    force: options.Force = False,
    as_json: options.Json = False,
    batch: options.Batch = False,
    draw: options.SourceDraw = None,
    redeals: options.Redeals = None,
    takeback: options.Takeback = True,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    reading = options.reading(draw, redeals, takeback, form, pick, vegas)
    within("--time", time, 0.001, LONGEST_SOLVE)
    within("--memory", memory, LEAST_MEGABYTES, MOST_MEGABYTES)
    within("--within", most_moves or 0, 0, LONGEST_WIN)
    aim = options.goal_given(goal, vegas) or "win"
    if aim != "win" and (shortest or most_moves is not None):
        raise options.exclusive("--shortest" if shortest else "--within", "--vegas" if vegas else "--goal score")
    question = Question(time, memory, shortest, most_moves, aim, with_line=line or bool(target))
    if batch and (target or source not in (None, "-")):
        raise options.exclusive("--batch", "--out" if target else "SOURCE")

    def search(loaded: Loaded, progress: Callable[[int], None] | None = None) -> Solution:
        return solve_any(loaded.position, loaded.origin.guess, question, progress)

    def reply(loaded: Loaded, solution: Solution) -> dict[str, Any]:
        return {**solution.to_json(), **loaded.to_json(), **({} if line else {"line": []})}

    def in_a_batch(loaded: Loaded) -> dict[str, Any]:
        if (solution := search(loaded)).limit == "interrupted":
            print_json(reply(loaded, solution))
            raise Exit(INTERRUPTED)
        return reply(loaded, solution)

    if batch:
        answer_batch(reading, in_a_batch)
        return
    if target:
        check_writable(target, force)
    loaded = load_source(options.required(source), reading)
    loaded = loaded if as_json else settled_if_asked(loaded)
    with progress_bar(say("Solving")) as update:
        solution = search(loaded, lambda states: update(0, say("{count} positions", count=f"{states:,}")))
    if as_json:
        print_json(reply(loaded, solution))
    else:
        notes = *source_notes(loaded, has_title=True), *overruled_options(loaded.position.rules, reading)
        show("\n".join([*notes, rules_title(loaded), ""]))
        show(draw_board(loaded.position, face_down=line, unsure=unsure_of(loaded.origin)))
        out.print()
        print_solution(solution, line, aim)
    if target and (solution.line or solution.position.won):
        write_file(target, record_text(solution.record()), force)
        err.print(say("Wrote {path}.", path=target))
    elif target and solution.ways:
        show(say("A whole line needs every card, so {path} was not written.", path=target), err)
    elif target:
        show(say("There is no win to save, so {path} was not written.", path=target), err)
    if solution.limit == "interrupted":
        raise Exit(INTERRUPTED)
