"""How the player stands: games, the points that their decisions cost, habits and puzzles, and what to drill next."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from sqlite3 import Connection
from statistics import fmean, stdev
from typing import get_args

from advisor.advice.review.habits import HABITS, HabitKind
from advisor.formats.json_results import Json, json_of
from advisor.practice.drilling import for_the_drill
from advisor.practice.intake import GameKind
from advisor.practice.store import progress_store
from advisor.words.language import phrase, say
from advisor.words.move_words import paragraph
from advisor.words.reason_words import tip_name

ENOUGH_GAMES, RECENT_GAMES, HABIT_GAMES, CHART_POINTS, HABITS_SHOWN = 10, 20, 100, 60, 3
ENOUGH_PUZZLES = 5  # Of one tip, to drill it.


@dataclass(frozen=True)
class GamesOfAKind:
    """`loss` is the points of chance given up in a game, on average, and `loss_margin` the half of its 95% interval."""

    kind: GameKind
    title: str
    games: int
    wins: int
    loss: float | None
    loss_margin: float | None
    loss_words: str

    def to_json(self) -> Json:
        return json_of(self, "kind games wins loss loss_margin")


@dataclass(frozen=True)
class CostlyHabit:
    """`cost` is in points a game."""

    kind: HabitKind
    name: str
    remedy: str
    tip: int
    times: int
    cost: float
    words: str

    def to_json(self) -> Json:
        return json_of(self, "kind name remedy tip times cost")


@dataclass(frozen=True)
class PuzzlesOfATip:
    tip: int
    name: str
    tried: int
    solved: int

    def to_json(self) -> Json:
        return json_of(self, "tip tried solved")


@dataclass(frozen=True)
class Progress:
    """`chart` has the points lost in the player's own games, oldest first, each a mean over `games_to_a_point`.

    `due` counts the puzzles that wait: misses to try again, and mistakes from the player's games.
    """

    groups: list[GamesOfAKind]
    chart: list[float]
    games_to_a_point: int
    trend: str
    habits: list[CostlyHabit]
    puzzles: list[PuzzlesOfATip]
    due: int
    next_tip: int | None
    next_words: str

    def to_json(self) -> Json:
        return json_of(self, "groups chart games_to_a_point trend habits puzzles due next_tip next_words")


def progress() -> Progress:
    with progress_store() as store:
        games = store.execute("SELECT kind, won, loss FROM games ORDER BY played_at, rowid").fetchall()
        habits = _habits(store)
        answers = store.execute("SELECT tip, count(*), sum(is_right) FROM answers GROUP BY tip ORDER BY tip").fetchall()
        (due,) = store.execute(
            "SELECT count(*) FROM puzzles WHERE due <= ? OR due IS NULL AND name NOT IN (SELECT name FROM answers)",
            (time.time(),),
        ).fetchone()
    groups = [_group(kind, [(won, loss) for its, won, loss in games if its == kind]) for kind in get_args(GameKind)]
    losses = [loss for kind, _, loss in games if kind == "own" and loss is not None]
    each = max(math.ceil(len(losses) / CHART_POINTS), 1)
    chart = [round(fmean(losses[at : at + each]), 1) for at in range(len(losses) % each, len(losses), each)]
    puzzles = [PuzzlesOfATip(tip, tip_name(tip), tried, solved) for tip, tried, solved in answers]
    shown = [group for group in groups if group.games]
    return Progress(shown, chart, each, _trend(losses), habits, puzzles, due, *_next(due, habits, puzzles))


def _margin(losses: list[int]) -> float:
    return 1.96 * stdev(losses) / math.sqrt(len(losses))


def _group(kind: GameKind, games: list[tuple[int, int | None]]) -> GamesOfAKind:
    title = {"own": say("On your own"), "hints": say("With hints"), "restart": say("After a restart or undo")}[kind]
    losses = [loss for _, loss in games if loss is not None]
    loss = round(fmean(losses), 1) if losses else None
    margin = round(_margin(losses), 1) if len(losses) >= ENOUGH_GAMES else None
    words = "–" if loss is None else f"{loss:.1f}" + ("" if margin is None else f" ± {margin:.1f}")
    return GamesOfAKind(kind, title, len(games), sum(won for won, _ in games), loss, margin, words)


def _trend(losses: list[int]) -> str:
    if len(losses) < ENOUGH_GAMES:
        return say(
            "There are too few games to tell how well you play: that takes {enough} on your own, and you have {count}.",
            enough=ENOUGH_GAMES,
            count=len(losses),
        )
    if len(losses) < 2 * ENOUGH_GAMES:
        return say(
            "There are too few games to tell whether you are getting better: that takes {enough}.",
            enough=2 * ENOUGH_GAMES,
        )
    count = min(max(RECENT_GAMES, len(losses) // 4), len(losses) // 2)
    before, now = losses[:-count], losses[-count:]
    figures = {"count": count, "now": f"{fmean(now):.0f}", "before": f"{fmean(before):.0f}"}
    told = say("In your last {count} games you lost {now} points a game, and before that {before}.", **figures)
    if abs(fmean(now) - fmean(before)) <= math.hypot(_margin(now), _margin(before)):
        return paragraph([told, say("That could be chance.")])
    return paragraph(
        [told, say("You are getting better.") if fmean(now) < fmean(before) else say("That is a step back.")]
    )


def _habits(store: Connection) -> list[CostlyHabit]:
    """In the latest games, so that a habit that has been broken drops out."""
    latest = "SELECT game FROM games WHERE loss IS NOT NULL ORDER BY played_at DESC LIMIT ?"
    (games,) = store.execute(f"SELECT count(*) FROM ({latest})", (HABIT_GAMES,)).fetchone()
    rows = store.execute(
        f"SELECT habit, sum(times), sum(cost) FROM habits WHERE game IN ({latest}) GROUP BY habit ORDER BY 3 DESC",
        (HABIT_GAMES,),
    )
    habits = []
    for kind, times, in_all in rows.fetchmany(HABITS_SHOWN):
        (tip, name, remedy), cost = HABITS[kind], round(in_all / games, 1)
        figures = {"name": name, "number": tip, "rate": round(times / games, 2), "cost": cost}
        words = say("{name} (tip {number}): {rate} times a game, at a cost of {cost} points a game.", **figures)
        habits.append(CostlyHabit(kind, phrase(name), phrase(remedy), tip, times, cost, words))
    return habits


def _next(due: int, habits: list[CostlyHabit], puzzles: list[PuzzlesOfATip]) -> tuple[int | None, str]:
    if due:
        return None, say("Next, drill your misses and the mistakes from your games: {count} waiting.", count=due)
    for habit in habits:
        if len(for_the_drill(habit.tip)) >= ENOUGH_PUZZLES:
            return habit.tip, say(
                "Next, drill tip {number}, for this habit: {name}.", number=habit.tip, name=habit.name
            )
    tried = [one for one in puzzles if one.solved < one.tried >= ENOUGH_PUZZLES <= len(for_the_drill(one.tip))]
    if weakest := min(tried, key=lambda one: one.solved / one.tried, default=None):
        return weakest.tip, say("Next, drill tip {number}, where you miss most.", number=weakest.tip)
    return None, say("Next, drill a mix of all the tips.")
