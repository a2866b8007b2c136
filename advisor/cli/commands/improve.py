"""`advisor tune` and `advisor train`."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from advisor.cli import options
from advisor.cli.commands.measure import Jobs, RunOptions, Seed
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import err, report
from advisor.cli.views import lab_view
from advisor.cli.views.progress import progress_bar
from advisor.game.errors import FileError, Message
from advisor.lab.players import Conditions
from advisor.words.language import later, say

CheckpointFile = Annotated[
    Path | None,
    Option("--checkpoint", help=later("Where to save progress."), show_default=later("beside --out"), readable=False),
]
Resume = Annotated[
    bool, Option("--resume", help=later("Insist on a checkpoint. A run always resumes from one that exists."))
]

HELP = {
    "tune": Help(
        later("Search for better weights, each within its range, and test them on unseen deals."),
        [
            "advisor tune --weights textbook --out tuned.yaml",
            "advisor tune --stock forgotten --fix tip9 --fix turn_card --time 600 --out blind.yaml",
        ],
    ),
    "train": Help(
        later("Make a net for --think by self-play."),
        [
            "advisor train --games 50000 --out net.npz",
        ],
    ),
}


def _checkpoint(checkpoint: Path | None, target: Path, resume: bool) -> Path:
    path = checkpoint or Path(f"{target}.checkpoint")
    if path.resolve() == target.resolve():
        raise options.exclusive(f"--out {target}", f"--checkpoint {path}")
    if path.exists():
        err.print(say("Resuming from {path}.", path=path))
    elif resume:
        raise FileError(Message("there is no checkpoint at {path}. Leave out --resume to start afresh.", path=path))
    return path


def tune(
    *,
    target: Annotated[Path, Option("--out", help=later("The YAML file to write."), readable=False)],
    weights: options.WeightsName = None,
    time: Annotated[float | None, Option(help=later("Tune for this many seconds."), show_default="150")] = None,
    games: Annotated[int | None, Option(help=later("Tune for this many games."))] = None,
    test_games: Annotated[int, Option(help=later("Unseen deals for the before and after."))] = 20_000,
    fix: Annotated[list[str] | None, Option(help=later("A weight, or a tip such as tip9, to hold fixed."))] = None,
    run: RunOptions,
    checkpoint: CheckpointFile = None,
    resume: Resume = False,
    force: options.Force = False,
    as_json: options.Json = False,
    house: options.GoalOptions,
) -> None:
    conditions = Conditions(house.rules, run.stock, house.aim or "win")
    from advisor.lab import tuning

    with progress_bar(say("Tuning"), 1) as update:
        result = tuning.tune(
            weights,
            out=target,
            seconds=time,
            games=games,
            test_games=test_games,
            fixed=[name.strip() for names in fix or () for name in names.split(",")],
            conditions=conditions,
            budget=run.budget,
            seed=run.seed,
            checkpoint=_checkpoint(checkpoint, target, resume),
            overwrite=force,
            command=shlex.join(["advisor", *sys.argv[1:]]),
            jobs=run.jobs,
            scheduler=run.scheduler,
            progress=update,
        )
    report(result, as_json, lab_view.print_tuning)
    err.print(say("Wrote {path}.", path=target))
    if not result.test:
        raise result.fault or Exit(INTERRUPTED)


def train(
    target: Annotated[Path, Option("--out", help=later("The net to write, an .npz file."), readable=False)],
    games: Annotated[int, Option(help=later("Games of self-play."))] = 500_000,
    draw: Annotated[int, Option(help=later("Cards to a draw: 3 or 1."))] = 3,
    limited: Annotated[bool, Option("--limited", help=later("Train for limits on redeals, such as Vegas."))] = False,
    tops: Annotated[bool, Option("--tops", help=later("Train for apps that show only the waste's top card."))] = False,
    start: Annotated[Path | None, Option(help=later("A net to go on training."), readable=False)] = None,
    seed: Seed = 0,
    calibration_games: Annotated[
        int | None, Option(help=later("Games with look ahead to fit the chances on."), show_default=later("one in 500"))
    ] = None,
    checkpoint: CheckpointFile = None,
    resume: Resume = False,
    jobs: Jobs = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    from advisor.lab import training

    with progress_bar(say("Training"), 1) as update:
        result = training.train(
            target,
            games=games,
            draw=draw,
            seed=seed,
            calibration_games=calibration_games,
            checkpoint=_checkpoint(checkpoint, target, resume),
            overwrite=force,
            jobs=jobs,
            progress=update,
            limited=limited,
            start=start,
            tops=tops,
        )
    report(result, as_json, lab_view.print_training)
    if result.interrupted:
        raise Exit(INTERRUPTED)
    err.print(say("Wrote {path}.", path=target))
