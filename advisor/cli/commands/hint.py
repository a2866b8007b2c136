"""`advisor hint`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any

from typer import Option

from advisor.advice.hint.adviser import Adviser, HintRequest, warm_up
from advisor.advice.hint.results import Hint
from advisor.advice.limits import DEFAULT_BUDGET, LARGEST_BUDGET, LONGEST_THOUGHT, within
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import answer_batch, height, print_json, show
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.hint_view import SCREEN_LINES, beside_the_board, print_hint
from advisor.cli.views.source_view import rules_title, source_notes
from advisor.formats.json_results import source_json
from advisor.formats.reading import Loaded
from advisor.formats.weights_text import load_weights
from advisor.game.records import Record
from advisor.sources.loading import load_seen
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
            "advisor hint game-1.txt --remember",
        ],
    ),
}


@dataclass(frozen=True)
class LineOptions:
    top: Annotated[int | None, Option(help=later("How many suggestions to show."), show_default="3")] = None
    every_move: Annotated[bool, Option("--all", help=later("Rank every legal move."))] = False
    why: Annotated[
        str | None, Option(help=later("Compare this move, even of a stock card, with the best."), metavar="MOVE")
    ] = None
    think: Annotated[
        bool, Option("--think", help=later("Rank by the chance of winning, or by the cards expected home."))
    ] = False
    remember: Annotated[
        bool, Option("--remember", help=later("Plan with the face-down cards that you have seen on an earlier try."))
    ] = False
    time: Annotated[float | None, Option(help=later("Think for up to this many seconds."))] = None

    def request(self) -> HintRequest:
        top = USUAL_TOP if self.top is None else self.top
        within("--top", top, 1, 1000)
        within("--time", 1 if self.time is None else self.time, 0.001, LONGEST_THOUGHT)
        return HintRequest(top, self.every_move, self.why, self.think, self.time, self.remember)


@dataclass(frozen=True)
class EngineOptions:
    weights: options.WeightsName = None
    net: options.NetFile = None
    budget: options.Budget = DEFAULT_BUDGET


def hint(
    *,
    source: options.Source = None,
    lines: LineOptions,
    points: Annotated[bool, Option("--points", help=later("Give the full account of each score."))] = False,
    nudge: Annotated[bool, Option("--nudge", help=later("Say only whether there is a good move, and where."))] = False,
    engine: EngineOptions,
    as_json: options.Json = False,
    batch: options.Batch = False,
    house: options.GoalOptions,
    form: options.InputOptions,
) -> None:
    reading, request = form.reading(house), lines.request()
    within("--budget", engine.budget, 1, LARGEST_BUDGET)
    if batch and source not in (None, "-"):
        raise options.exclusive("--batch", "SOURCE")
    weights = None if engine.weights is None else load_weights(engine.weights)
    adviser_for = cache(partial(Adviser, weights, engine.budget, engine.net))

    def advise(opened: Loaded | Record) -> Hint:
        adviser = adviser_for(opened.goal or "win")
        if isinstance(opened, Loaded) and not lines.remember:
            return adviser.hint(opened.position, request)
        from advisor.session.recalling import hint_for  # A plain hint starts sooner without it.

        return hint_for(opened, adviser, request)

    def reply(opened: Loaded | Record) -> dict[str, Any]:
        advice = advise(opened)
        answer = {**advice.to_json(), **source_json(opened.format, opened.origin, advice.position)}
        return {**answer, "suggestions": [], "because": None, "held_back": []} if nudge else answer

    if batch:
        warm_up(lines.think or lines.remember)
        answer_batch(reading, reply)
        return
    opened = load_seen(options.required(source), reading)
    if as_json:
        print_json(reply(opened))
        return
    opened = settled_if_asked(opened) if isinstance(opened, Loaded) else opened
    advice = advise(opened)
    loaded = opened if isinstance(opened, Loaded) else Loaded(advice.position, "position", opened.origin)
    title, above = rules_title(loaded), list(source_notes(loaded, has_title=True))
    for note in above:
        show(note)
    if weights is not None:
        title = say("{rules}. Weights: {name}.", rules=title, name=advice.weights)
    if nudge:
        show(beside_the_board(advice.board, None, advice.nudge, title))
    else:
        fits = lines.top is None and not (lines.every_move or points)
        print_hint(advice, title, points, SCREEN_LINES - sum(map(height, above)) if fits else None)
