"""`advisor solve`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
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
from advisor.advice.solve.partly_known import solve_any
from advisor.advice.solve.solution import Solution
from advisor.advice.solve.solving import SolveRequest
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import answer_batch, err, out, print_json, show
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.board import draw_board
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.solution_view import print_solution
from advisor.cli.views.source_view import rules_title, source_notes
from advisor.formats.card_text import parse_target
from advisor.formats.files import check_writable, write_file
from advisor.formats.reading import Loaded
from advisor.formats.record_text import record_text
from advisor.game.goals import Goal
from advisor.session.recalling import as_loaded_deal
from advisor.sources.loading import load_seen
from advisor.words.language import later, say

HELP = {
    "solve": Help(
        later("Find out whether a deal can be won, and how. Some of its cards may be unknown."),
        [
            "advisor solve deal:5",
            "advisor solve deal:5 --shortest --time 5",
            "advisor solve deal:6 --vegas",
            "advisor solve deal:6 --target A --within 20",
            "advisor solve pysol:24 --draw 1 --no-line",
            "advisor solve game.txt --out win.txt",
        ],
    ),
}


@dataclass(frozen=True)
class SearchOptions:
    shortest: Annotated[
        bool, Option("--shortest", help=later("Keep looking for a shorter win, until there is a proof or time is up."))
    ] = False
    most_moves: Annotated[
        int | None, Option("--within", help=later("Look for a win in at most this many moves."), metavar="N")
    ] = None
    cards: Annotated[
        str | None,
        Option(
            "--target",
            help=later("Send these cards home, instead of winning. A stands for all four aces."),
            metavar="CARDS",
        ),
    ] = None
    time: Annotated[float, Option(help=later("Give up after this many seconds."))] = SOLVE_SECONDS
    memory: Annotated[int, Option(help=later("Give up rather than use more megabytes than this."))] = SOLVE_MEGABYTES

    def request(self, goal: Goal, with_line: bool) -> SolveRequest:
        within("--time", self.time, 0.001, LONGEST_SOLVE)
        within("--memory", self.memory, LEAST_MEGABYTES, MOST_MEGABYTES)
        within("--within", self.most_moves or 0, 0, LONGEST_WIN)
        if goal != "win" and (self.shortest or self.most_moves is not None):
            aim = "--vegas" if goal == "vegas" else "--goal score"
            raise options.exclusive("--shortest" if self.shortest else "--within", aim)
        target = () if self.cards is None else parse_target(self.cards)
        return SolveRequest(self.time, self.memory, self.shortest, self.most_moves, goal, with_line, target)


def solve(
    *,
    source: options.Source = None,
    line: Annotated[bool, Option(help=later("Show the winning line, or only the verdict."))] = True,
    asked: SearchOptions,
    target: Annotated[
        Path | None, Option("--out", help=later("Save the win as a game record."), readable=False)
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
    batch: options.Batch = False,
    house: options.GoalOptions,
    form: options.InputOptions,
) -> None:
    reading, request = form.reading(house), asked.request(house.aim or "win", line or bool(target))
    if batch and (target or source not in (None, "-")):
        raise options.exclusive("--batch", "--out" if target else "SOURCE")

    def search(loaded: Loaded, progress: Callable[[int], None] | None = None) -> Solution:
        return solve_any(loaded.position, replace(request, goal=loaded.goal or "win"), progress)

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
    loaded = as_loaded_deal(load_seen(options.required(source), reading))
    loaded = loaded if as_json else settled_if_asked(loaded)
    with progress_bar(say("Solving")) as update:
        solution = search(loaded, lambda states: update(0, say("{count} positions", count=f"{states:,}")))
    if as_json:
        print_json(reply(loaded, solution))
    else:
        show("\n".join([*source_notes(loaded, has_title=True), rules_title(loaded), ""]))
        show(draw_board(loaded.position, face_down=line))
        out.print()
        print_solution(solution, line, loaded.goal or "win")
    if target and (solution.line or solution.position.won):
        write_file(target, record_text(solution.record()), force)
        err.print(say("Wrote {path}.", path=target))
    elif target and solution.ways:
        show(say("A whole line needs every card, so {path} was not written.", path=target), err)
    elif target:
        show(say("There is no win to save, so {path} was not written.", path=target), err)
    if solution.limit == "interrupted":
        raise Exit(INTERRUPTED)
