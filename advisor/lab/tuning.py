"""Tuning the weights: a search by either method, its checkpoints, and a test of what it finds."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from advisor.advice.limits import DEFAULT_BUDGET, within
from advisor.formats.files import check_writable, read_text, write_file
from advisor.formats.json_results import goal_name
from advisor.formats.weights_text import weights_text
from advisor.game.arguments import checked
from advisor.game.errors import ClusterError, Message, OptionError, one_of
from advisor.game.goals import Goal
from advisor.lab.blocks import Entrant
from advisor.lab.checkpoints import Checkpoint, digest, load_checkpoint
from advisor.lab.cluster import open_cluster_or_cores
from advisor.lab.evolving import MOST_GENERATIONS, POPULATION, Evolution
from advisor.lab.fitting import Fitting
from advisor.lab.measuring import Comparison, play_all, warm_up
from advisor.lab.players import LAST_SEED, MOST_GAMES, USUAL, Conditions, Player, check_names
from advisor.lab.searching import DEALS_PER_SEED, TRAINING_DEALS, Key, WeightSearch
from advisor.lab.statistics import LEVEL
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.tip import KNOWN_STOCK, STOCKS, UNKNOWN_STOCK, WITH_FEW_REDEALS, has_few_redeals
from advisor.tips.weights import FIRST_TIPS, KEYS, Weights
from advisor.words.language import say

Method = Literal["engine", "wins"]

SEARCHES: dict[Method, type[WeightSearch]] = {"engine": Fitting, "wins": Evolution}
DEFAULT_SECONDS: dict[Method, float] = {"engine": 30, "wins": 150}
LONGEST = 7 * 86_400.0
GAMES_EACH = 500
TEST_DEALS = 2 * TRAINING_DEALS


@dataclass(frozen=True, slots=True)
class Tuning:
    """`test` sets the tuned weights against the first ones on unseen deals; it is None after Ctrl-C or a `fault`.

    `curve` is each generation's mean win rate, or in play for score cards home, less that of the first weights.
    """

    start: Weights
    weights: Weights
    games: int
    curve: tuple[float, ...]
    test: Comparison | None
    fault: ClusterError | None = None
    goal: Goal = "win"

    @property
    def changes(self) -> list[tuple[Key, float, float]]:
        """Each weight that moved, with its old and new values, the largest move for its range first."""
        moved = [(key, old, self.weights.values[key]) for key, old in self.start.values.items()]
        return sorted(
            (row for row in moved if row[1] != row[2]),
            key=lambda row: -abs(row[2] - row[1]) / (KEYS[row[0]].high - KEYS[row[0]].low),
        )

    def to_json(self) -> dict[str, Any]:
        test = self.test
        return {
            "before": test.second.win_rate if test else None,
            "after": test.first.win_rate if test else None,
            **({"test_games": test.first.games, **test.difference.to_json()} if test else {}),
            "goal": goal_name(self.goal),
            "home_before": test.second.mean_cards_home if test else None,
            "home_after": test.first.mean_cards_home if test else None,
            "games": self.games,
            "curve": list(self.curve),
            "changes": [
                {"stock": s, "weight": name, "before": old, "after": new} for (s, name), old, new in self.changes
            ],
            "interrupted": test is None,
            "fault": str(self.fault) if self.fault else None,
        }


def _free_weights(
    start: Weights, conditions: Conditions, stock: str, fixed: Collection[str], filed: Mapping[str, int]
) -> list[Key]:
    """The weights that can change play here, less those held fixed. `filed` puts some under other tips."""
    check_names(fixed, [weight.name for weight in WEIGHTS] + [f"tip{tip}" for tip in TIP_NAMES], "--fix")
    return [
        key
        for key, weight in KEYS.items()
        if key[0] == stock and start.is_on(weight)
        if weight.matters(conditions.rules, stock) and weight.name not in fixed
        if f"tip{filed.get(weight.name, weight.tip)}" not in fixed
    ]


@checked
def tune(
    weights: str | Path | Weights | None = None,
    *,
    out: Path | None = None,
    seconds: float | None = None,
    games: int | None = None,
    test_games: int = 20_000,
    fixed: Collection[str] = (),
    conditions: Conditions = USUAL,
    budget: int = DEFAULT_BUDGET,
    seed: int = 0,
    checkpoint: Path | None = None,
    overwrite: bool = False,
    command: str = "advisor.tune()",
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float, str], None] | None = None,
    method: Method | None = None,
) -> Tuning:
    """Tune for `seconds` or `games`, whichever ends first, then test on other deals and write `out`.

    A run resumes from `checkpoint` (by default, beside `out`) if that exists. Ctrl-C keeps the best weights so
    far. `progress` is told the share done and a remark. `command` goes into the file's heading. The `method` is by
    default "engine" where that can be used, and otherwise "wins".
    """
    within("time", 1 if seconds is None else seconds, 0.001, LONGEST)
    within("games", MOST_GAMES if games is None else games, POPULATION + 1, MOST_GAMES)
    within("test games", test_games, 1, MOST_GAMES)
    within("seed", seed, 0, LAST_SEED)
    fixed = [fixed] if isinstance(fixed, str) else fixed
    start = Entrant.of(Player("tips", weights, budget), conditions)
    by_memory = UNKNOWN_STOCK if conditions.stock in ("forgotten", "tops") else KNOWN_STOCK
    tuned = WITH_FEW_REDEALS if has_few_redeals(conditions.rules) else by_memory
    free = _free_weights(start.weights, conditions, tuned, fixed, {})
    if len(free) < 2:
        raise OptionError(Message("tuning needs at least two weights that are free to move. Hold fewer fixed."))
    in_force = {stock: {weight.name: start.weights.value(stock, weight) for weight in WEIGHTS} for stock in STOCKS}
    task = {"start": in_force, "budget": budget, "seed": seed, **conditions.to_json()}
    # A run that was begun under version 1 goes on with what `--fix tip4` or `--fix tip6` held fixed then. One that
    # was begun before few redeals had their own weights goes on with the same names among those.
    choices = free, *(_free_weights(start.weights, conditions, by_memory, fixed, filed) for filed in ({}, FIRST_TIPS))
    tasks = [
        {**task, "method": way, "free": [name for _, name in keys]}
        for way in _methods(method, tuned, conditions)
        for keys in choices
    ]
    checkpoint = checkpoint or (out and Path(f"{out}.checkpoint"))
    state, overwrite = _prepare(out, checkpoint, overwrite, tasks, start.weights.name)
    free = [(tuned, name) for name in state.task["free"]]  # In the order of the saved candidates.
    start = replace(start, weights=state.first_weights(start.weights))
    search, test, fault = SEARCHES[state.task["method"]](start, free, seed, state.generations), None, None
    seconds = DEFAULT_SECONDS[state.task["method"]] if seconds is None and games is None else seconds
    report = progress or (lambda share, remark: None)
    # Games with the stock forgotten, or with few redeals, are quicker, and their differences harder to see.
    games_each = GAMES_EACH * (1 if tuned == KNOWN_STOCK else 10 if tuned == UNKNOWN_STOCK else 2)
    with open_cluster_or_cores(scheduler, jobs) as workers:
        try:
            if scheduler is None:
                warm_up((start,), conditions)
            while len(search.history) < MOST_GENERATIONS and state.seconds < (seconds or LONGEST):
                each = min(games_each, ((games or MOST_GAMES) - search.games_played) // search.entrants)
                if each < 1:
                    break
                started = time.monotonic()
                search.advance(workers, conditions, each)
                state.seconds += time.monotonic() - started
                if checkpoint:
                    state.save(checkpoint)
                share = max(
                    state.seconds / (seconds or LONGEST),
                    search.games_played / (games or MOST_GAMES),
                )
                report(0.9 * min(share, 1), _remark(search, conditions.goal))
            first = TEST_DEALS + seed * DEALS_PER_SEED
            entrants = replace(start, weights=search.best(), name="tuned"), start
            after, before = play_all(
                workers, entrants, conditions, range(first, first + test_games),
                lambda done: report(0.9 + 0.1 * done / test_games, say("testing on unseen deals")),
            )  # fmt: skip
            test, fault = None if after.interrupted else Comparison(after, before), after.fault
        except KeyboardInterrupt:
            pass
        except ClusterError as error:
            fault = error
    tuning = Tuning(
        start.weights,
        replace(search.best(), name="tuned"),
        search.games_played,
        search.curve,
        test,
        fault,
        conditions.goal,
    )
    text = weights_text(tuning.weights, _heading(tuning, command))
    if out:
        write_file(out, text, overwrite)
    if checkpoint and test:
        checkpoint.unlink(missing_ok=True)
    elif checkpoint:
        replace(state, written=digest(text)).save(checkpoint)
    return tuning


def _methods(asked: Method | None, tuned: str, conditions: Conditions) -> list[Method]:
    """The one for a new run, and then any other that a checkpoint may have."""
    can_fit = tuned == KNOWN_STOCK and conditions.rules.redeals is None
    if not asked:
        return ["engine", "wins"] if can_fit else ["wins"]
    one_of("method", asked, tuple(SEARCHES))
    if asked == "engine" and not can_fit:
        raise OptionError(
            Message("the engine can guide only a player who knows the stock, with free redeals. Use --method wins.")
        )
    return [asked]


def _remark(search: WeightSearch, goal: Goal) -> str:
    gain, history = np.mean(search.curve[-10:]), search.history
    if goal == "win":
        return say("generation {number}, {gain} points", number=len(history), gain=f"{100 * gain:+.1f}")
    return say("generation {number}, {gain} cards", number=len(history), gain=f"{gain:+.2f}")


def _prepare(
    out: Path | None, checkpoint: Path | None, overwrite: bool, tasks: list[dict[str, Any]], preset: str
) -> tuple[Checkpoint, bool]:
    """The state to go on from, and whether `out` may be replaced. Refuses what would fail at the end."""
    state = load_checkpoint(checkpoint, tasks, preset) if checkpoint and checkpoint.exists() else Checkpoint(tasks[0])
    if out:
        overwrite = overwrite or (bool(state.written) and out.is_file() and digest(read_text(out)) == state.written)
        check_writable(out, overwrite)
    if checkpoint:
        check_writable(checkpoint, overwrite=True)
    return state, overwrite


def _heading(tuning: Tuning, command: str) -> str:
    lines = [say("Tuned on {games} games by: {command}", games=f"{tuning.games:,}", command=command)]
    if (test := tuning.test) and tuning.goal != "win":
        low, high = test.lead.interval
        lines.append(
            say(
                "On {games} unseen deals: {before} cards home before, {after} after "
                "(gain {low} to {high}, {level} interval).",
                level=LEVEL,
                games=f"{test.first.games:,}",
                before=f"{test.second.mean_cards_home:.2f}",
                after=f"{test.first.mean_cards_home:.2f}",
                low=f"{low:+.2f}",
                high=f"{high:+.2f}",
            )
        )
    elif test:
        low, high = test.difference.interval
        lines.append(
            say(
                "On {games} unseen deals: {before} before, {after} after "
                "(gain {low} to {high} points, {level} interval).",
                level=LEVEL,
                games=f"{test.first.games:,}",
                before=f"{test.second.win_rate:.1%}",
                after=f"{test.first.win_rate:.1%}",
                low=f"{100 * low:+.1f}",
                high=f"{100 * high:+.1f}",
            )
        )
    else:
        lines.append(say("Stopped early, and not tested. The same command goes on from the checkpoint."))
    return "\n".join(lines)
