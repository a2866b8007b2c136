"""`advisor hint`."""

from __future__ import annotations

from typing import Annotated, Any

from typer import Option

from advisor.advice.hint.adviser import Adviser, warm_up
from advisor.advice.hint.results import Hint
from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, LONGEST_THOUGHT, within
from advisor.advice.loading import load_source
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import answer_batch, height, print_json, show
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.hint_view import SCREEN_LINES, beside_the_board, print_hint
from advisor.cli.views.source_view import overruled_options, rules_title, source_notes, unsure_of
from advisor.formats.sources import Loaded
from advisor.words.language import later, say

USUAL_TOP = 3
HELP = {
    "hint": Help(
        later("Rank the best moves, with the reasons, from the cards that you can see."),
        [
            "advisor hint deal:7",
            "advisor hint screenshot.png",
            'advisor hint "1: KC; 2: ? 8C; 3: ?x2 5S; 4: ?x3 7D; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S"',
            "advisor hint game.txt --think --why 7D-2",
            "advisor hint deal:7 --vegas --think",
        ],
    ),
}


def hint(
    source: options.Source = None,
    top: Annotated[int | None, Option(help=later("How many suggestions to show."), show_default="3")] = None,
    every_move: Annotated[bool, Option("--all", help=later("Rank every legal move."))] = False,
    why: Annotated[
        str | None, Option(help=later("Compare this move, even of a stock card, with the best."), metavar="MOVE")
    ] = None,
    points: Annotated[bool, Option("--points", help=later("Give the full account of each score."))] = False,
    nudge: Annotated[bool, Option("--nudge", help=later("Say only whether there is a good move, and where."))] = False,
    think: Annotated[
        bool, Option("--think", help=later("Rank by the chance of winning, or by the cards expected home."))
    ] = False,
    time: Annotated[float | None, Option(help=later("Think for up to this many seconds."))] = None,
    weights: options.WeightsName = None,
    net: options.NetFile = None,
    budget: options.Budget = DEFAULT_BUDGET,
    as_json: options.Json = False,
    batch: options.Batch = False,
    draw: options.SourceDraw = None,
    redeals: options.Redeals = None,
    takeback: options.Takeback = True,
    goal: options.GoalName = None,
    vegas: options.Vegas = False,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    reading = options.reading(draw, redeals, takeback, form, pick, vegas)
    fit, top = top is None and not (every_move or points), USUAL_TOP if top is None else top
    within("--top", top, 1, 1000)
    within("--budget", budget, 1, LARGEST_BUDGET)
    within("--time", 1 if time is None else time, 0.001, LONGEST_THOUGHT)
    if batch and source not in (None, "-"):
        raise options.exclusive("--batch", "SOURCE")
    adviser = Adviser(weights, budget, net, options.goal_given(goal, vegas) or "win")

    def advise(loaded: Loaded) -> Hint:
        return adviser.hint(
            loaded.position,
            top=top,
            every_move=every_move,
            why=why,
            think=think,
            seconds=time,
            guess=loaded.origin.guess,
        )

    def reply(loaded: Loaded) -> dict[str, Any]:
        answer = {**advise(loaded).to_json(), **loaded.to_json()}
        return {**answer, "suggestions": [], "because": None, "held_back": []} if nudge else answer

    if batch:
        warm_up(think)
        answer_batch(reading, reply)
        return
    loaded = load_source(options.required(source), reading)
    if as_json:
        print_json(reply(loaded))
        return
    loaded = settled_if_asked(loaded)
    advice, unsure = advise(loaded), unsure_of(loaded.origin)
    title, above = (
        rules_title(loaded),
        [*source_notes(loaded, has_title=True), *overruled_options(loaded.position.rules, reading)],
    )
    for note in above:
        show(note)
    if weights is not None:
        title = say("{rules}. Weights: {name}.", rules=title, name=advice.weights)
    if nudge:
        show(beside_the_board(advice.position, None, advice.nudge, title, unsure))
    else:
        print_hint(advice, title, points, SCREEN_LINES - sum(map(height, above)) if fit else None, unsure)
