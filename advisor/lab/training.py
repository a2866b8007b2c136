"""Making a value net by self-play."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import call
from pathlib import Path
from statistics import fmean

from advisor.advice.limits import within
from advisor.engine import Learner, Net
from advisor.formats.files import check_writable
from advisor.formats.json_results import Json, json_of
from advisor.game.arguments import checked
from advisor.game.errors import Message, OptionError
from advisor.game.position import Rules
from advisor.lab.calibration import calibrate
from advisor.lab.players import LAST_SEED, MOST_GAMES
from advisor.lab.workers import Workers, open_workers
from advisor.words.language import say

CHECKPOINT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Training:
    """`curve` is the share of games won in each round, by the net alone with no look ahead."""

    games: int
    curve: tuple[float, ...]
    calibration_games: int = 0
    calibration_wins: int = 0
    interrupted: bool = False

    def to_json(self) -> Json:
        return json_of(self, "games curve calibration_games calibration_wins interrupted")


def _play_round(learner: Learner, workers: Workers) -> None:
    games = learner.round_games()
    studying = workers.executor.submit(learner.study)
    blocks = list(workers.map(call, games))
    workers.wait_for(studying)
    learner.end_round(blocks)


@checked
def train(
    out: Path,
    *,
    games: int = 500_000,
    draw: int = 3,
    seed: int = 0,
    calibration_games: int | None = None,
    checkpoint: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Callable[[float, str], None] | None = None,
    limited: bool = False,
    start: Path | None = None,
    tops: bool = False,
) -> Training:
    """Train a net, calibrate its figures on games played with look ahead, and write it to `out`.

    It is for free redeals, or with `limited` for any limit on them, or with `tops` for draw 3 in an app that shows
    only the waste's top card. It starts from nothing, or from the net `start`.
    A run resumes from `checkpoint` (by default, beside `out`) if that exists. Ctrl-C saves the checkpoint.
    """
    within("games", games, 1, MOST_GAMES)
    calibration_games = games // 500 if calibration_games is None else calibration_games
    within("calibration games", calibration_games, 0, MOST_GAMES)
    within("seed", seed, 0, LAST_SEED)
    checkpoint = checkpoint or Path(f"{out}.checkpoint")
    check_writable(out, overwrite)
    check_writable(checkpoint, overwrite=True)
    rules = Rules(draw)
    if tops and (limited or draw == 1):
        raise OptionError(
            Message("a net for top cards is for draw 3 with free redeals. Leave out --limited and --draw.")
        )
    learner = Learner(
        rules.draw,
        seed,
        games,
        "limited" if limited else "tops" if tops else "free",
        Net.for_rules(rules, start) if start else None,
    )
    if checkpoint.exists():
        learner.resume(checkpoint)
    report, saved_at = progress or (lambda share, remark: None), time.monotonic()
    try:
        with open_workers(jobs) as workers:
            while len(learner.curve) < learner.rounds:
                _play_round(learner, workers)
                report(
                    0.9 * len(learner.curve) / learner.rounds,
                    say("wins {share} with no look ahead", share=f"{fmean(learner.curve[-20:]):.1%}"),
                )
                if time.monotonic() > saved_at + CHECKPOINT_SECONDS or len(learner.curve) == learner.rounds:
                    learner.save(checkpoint)
                    saved_at = time.monotonic()
            fit = calibrate(
                workers,
                learner.net,
                seed,
                calibration_games,
                lambda done: report(0.9 + 0.1 * done / calibration_games, say("calibrating")),
            )
    except KeyboardInterrupt:
        learner.save(checkpoint)
        return Training(learner.net.games, tuple(learner.curve), interrupted=True)
    replace(learner.net, calibration=fit.calibration).save(out, overwrite)
    checkpoint.unlink(missing_ok=True)
    return Training(learner.net.games, tuple(learner.curve), calibration_games, fit.wins)
