"""`advisor drill`."""

from __future__ import annotations

from random import Random
from typing import Annotated

from typer import Option

from advisor.advice.limits import within
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import print_json
from advisor.practice.course import TIPS
from advisor.practice.drilling import for_the_drill
from advisor.words.language import later

MOST_PUZZLES = 10_000
HELP = {
    "drill": Help(
        later("Solve puzzles: your own mistakes, your misses, and new ones at your level."),
        ["advisor drill", "advisor drill --tip 7", later("advisor drill --course (the nine tips, for a newcomer)")],
    ),
}


def drill(
    *,
    tip: Annotated[
        int | None, Option(help=later("Only this tip, and its exception. In the course, begin there."))
    ] = None,
    course: Annotated[bool, Option("--course", help=later("Learn each tip, with an example and two puzzles."))] = False,
    count: Annotated[int, Option(help=later("How many puzzles."))] = 10,
    seed: Annotated[int | None, Option(help=later("The same seed picks the same new puzzles."))] = None,
    as_json: Annotated[
        bool, Option("--json", help=later("Print puzzles with their answers. Nothing is saved."))
    ] = False,
) -> None:
    within("--tip", TIPS[0] if tip is None else tip, TIPS[0], TIPS[-1])
    within("--count", count, 1, MOST_PUZZLES)
    if as_json and course:
        raise options.exclusive("--course", "--json")
    if as_json:
        puzzles = for_the_drill(tip)
        print_json({"puzzles": [one.to_json() for one in Random(seed).sample(puzzles, min(count, len(puzzles)))]})
        return
    from advisor.cli.prompts.coaching import Trainer

    if course:
        Trainer().give_course(tip)
    else:
        Trainer().drill(Random(seed), tip, count)
