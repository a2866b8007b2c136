"""`advisor tune` and `advisor train`."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from advisor.cli import options
from advisor.cli.commands.measure import Jobs, RunOptions, Seed
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import err, report
from advisor.cli.views import lab_view
from advisor.cli.views.progress import progress_bar
from advisor.formats.files import check_writable, write_file
from advisor.formats.weights_text import weights_text
from advisor.game.errors import FileError, Message, OptionError
from advisor.lab.players import Conditions
from advisor.sources.folders import record_files
from advisor.sources.loading import load_record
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
            "advisor tune --records my_games/",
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


def _fit_records(source: str, target: Path | None, force: bool, as_json: bool) -> None:
    from advisor.lab.leanings import leanings

    if target:
        check_writable(target, force)
    games = list(map(load_record, record_files([source])))
    with progress_bar(say("Reviewing"), len(games)) as update:
        result = leanings(games, update)
    report(result, as_json, lab_view.print_leanings)
    if target:
        write_file(target, weights_text(result.weights, say("Fitted to a player's own games.")), force)
        err.print(say("Wrote {path}.", path=target))


def tune(
    *,
    target: Annotated[Path | None, Option("--out", help=later("The YAML file to write."), readable=False)] = None,
    weights: options.WeightsName = None,
    method: Annotated[
        Literal["engine", "wins"] | None,
        Option(help=later("Fit to the engine's values, or count wins."), show_default=later("engine, where it can")),
    ] = None,
    records: Annotated[
        str | None,
        Option(help=later("Fit your own games, to see which tips you under-rate."), metavar="FOLDER"),
    ] = None,
    time: Annotated[float | None, Option(help=later("Tune for this many seconds."), show_default="30 | 150")] = None,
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
    if records:
        given = {"--weights": weights, "--method": method, "--time": time, "--games": games, "--fix": fix}
        for option in (option for option, value in given.items() if value is not None):
            raise options.exclusive("--records", option)
        _fit_records(records, target, force, as_json)
        return
    if not target:
        raise OptionError(Message("say where to write the weights, such as --out tuned.yaml."))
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
            method=method,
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
