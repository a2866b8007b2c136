"""`advisor solve`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from advisor.advice import solving
from advisor.advice.limits import (
    LEAST_MEGABYTES,
    LONGEST_SOLVE,
    MOST_MEGABYTES,
    SOLVE_MEGABYTES,
    SOLVE_SECONDS,
    within,
)
from advisor.advice.loading import load_source
from advisor.advice.solving import Solution
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import answer_batch, err, out, print_json, show
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.board import draw_board
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.solution_view import print_solution
from advisor.cli.views.source_view import rules_title, source_notes, unsure_of
from advisor.formats.files import check_writable, write_file
from advisor.formats.record_text import record_text
from advisor.formats.sources import Loaded
from advisor.words.language import later, say

HELP = {
    "solve": Help(
        later("Find out whether a position whose cards are all known can be won, and how."),
        [
            "advisor solve deal:5",
            "advisor solve pysol:24 --draw 1 --no-line",
            "advisor solve game.txt --out win.txt",
        ],
    ),
}


def solve(
    source: options.Source = None,
    line: Annotated[bool, Option(help=later("Show the winning line, or only the verdict."))] = True,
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
    reading = options.reading(draw, redeals, takeback, form, pick)
    within("--time", time, 0.001, LONGEST_SOLVE)
    within("--memory", memory, LEAST_MEGABYTES, MOST_MEGABYTES)
    if batch and (target or source not in (None, "-")):
        raise options.exclusive("--batch", "--out" if target else "SOURCE")

    def search(loaded: Loaded, progress: Callable[[int], None] | None = None) -> Solution:
        return solving.solve_guessed(loaded.position, loaded.origin.guess, time, memory, progress)

    def reply(loaded: Loaded, solution: Solution) -> dict[str, Any]:
        return {**solution.to_json(), **loaded.to_json(), **({} if line else {"line": []})}

    if batch:
        answer_batch(reading, lambda loaded: reply(loaded, search(loaded)))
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
        show("\n".join([*source_notes(loaded, has_title=True), rules_title(loaded), ""]))
        show(draw_board(loaded.position, face_down=line, unsure=unsure_of(loaded.origin)))
        out.print()
        print_solution(solution, line)
    if target and solution.verdict == "winnable":
        write_file(target, record_text(solution.record()), force)
        err.print(say("Wrote {path}.", path=target))
    elif target:
        show(say("There is no win to save, so {path} was not written.", path=target), err)
