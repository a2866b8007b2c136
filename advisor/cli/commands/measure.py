"""`advisor bench`, `advisor compare` and `advisor ablate`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, cast, get_args

from typer import Argument, Exit, Option

from advisor.advice.limits import DEFAULT_BUDGET, within
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.main import INTERRUPTED
from advisor.cli.output import err, report
from advisor.cli.views import lab_view
from advisor.cli.views.progress import progress_bar
from advisor.formats.files import check_writable, write_file
from advisor.formats.record_text import record_text
from advisor.game.deals import LAST_DEAL
from advisor.game.stock_memory import Stock
from advisor.lab.players import Conditions, Player, PlayerKind, deals_of
from advisor.words.language import later, say

Games = Annotated[
    int | None, Option(help=later("How many deals to play."), show_default=later("10,000; 200 for think"))
]
StockSeen = Annotated[
    Stock,
    Option(
        help=later("What the player knows of the stock: all, what was drawn, what shows now, or what has been on top.")
    ),
]
Seed = Annotated[int, Option(help=later("Which deals. The same seed gives the same results."))]
Jobs = Annotated[int | None, Option(help=later("How many cores to use."), show_default=later("all"))]
Scheduler = Annotated[str | None, Option(help=later("Run on the Dask cluster at this address."), metavar="ADDRESS")]
Side = Annotated[
    str, Argument(help=later("A preset, a weights file, a net (.npz), or think, solver, greedy or random."))
]


@dataclass(frozen=True)
class RunOptions:
    stock: StockSeen = "known"
    budget: options.Budget = DEFAULT_BUDGET
    seed: Seed = 0
    jobs: Jobs = None
    scheduler: Scheduler = None


HELP = {
    "bench": Help(
        later("Play many games, and report the win rate."),
        [
            "advisor bench --games 10000",
            "advisor bench --player think --games 200 --csv results.csv",
            "advisor bench --vegas --stock learned",
            "advisor bench --games 20 --save game.txt --save-deal 7",
        ],
    ),
    "compare": Help(
        later("Play two sets of weights, or two players, on the same deals, and say whether one is better."),
        [
            "advisor compare mine.yaml default",
            "advisor compare think default --games 500",
        ],
    ),
    "ablate": Help(
        later("Turn each tip off in turn, and chart the win rate that it is worth."),
        [
            "advisor ablate --stock forgotten --games 50000",
        ],
    ),
}


def _game_count(games: int | None, seed: int, *players: Player) -> int:
    usual = 200 if any(player.kind == "think" for player in players) else 10_000
    return len(deals_of(seed, usual if games is None else games))


def bench(
    *,
    games: Games = None,
    player: Annotated[
        PlayerKind | None, Option(help=later("Who plays. The solver sees every card."), show_default="tips")
    ] = None,
    tries: Annotated[
        int, Option(help=later("Restart a lost deal, remembering its cards, up to this many tries. think plays."))
    ] = 1,
    weights: options.WeightsName = None,
    net: options.NetFile = None,
    run: RunOptions,
    csv: Annotated[Path | None, Option(help=later("Write each deal's result here."), readable=False)] = None,
    save: Annotated[Path | None, Option(help=later("Write one game here as a record."), readable=False)] = None,
    save_deal: Annotated[
        int | None, Option(help=later("The deal for --save."), show_default=later("the first"))
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
    house: options.GoalOptions,
) -> None:
    conditions = Conditions(house.rules, run.stock, house.aim or "win", tries)
    who = Player("think" if net else player or ("think" if tries > 1 else "tips"), weights, run.budget, net)
    count = _game_count(games, run.seed, who)
    within("--save-deal", save_deal or 0, 0, LAST_DEAL)
    if csv and save and csv.resolve() == save.resolve():
        raise options.exclusive(f"--csv {csv}", f"--save {save}")
    for path in filter(None, (csv, save)):
        check_writable(path, force)
    from advisor.lab import measuring

    with progress_bar(say("Playing"), count) as update:
        result = measuring.bench(
            who,
            games=count,
            conditions=conditions,
            seed=run.seed,
            jobs=run.jobs,
            scheduler=run.scheduler,
            progress=update,
        )
    report(result, as_json, lab_view.print_bench)
    if csv:
        write_file(csv, result.csv_rows(), force)
        err.print(say("Wrote {path}.", path=csv))
    if result.interrupted:
        raise result.fault or Exit(INTERRUPTED)
    if save:
        record = measuring.play_deal(result.first_deal if save_deal is None else save_deal, who, conditions)
        write_file(save, record_text(record), force)
        err.print(say("Wrote {path}.", path=save))


def _player(name: str, budget: int) -> Player:
    if name in get_args(PlayerKind):
        return Player(cast("PlayerKind", name), budget=budget)
    return Player("think", net=Path(name)) if name.endswith(".npz") else Player("tips", name, budget)


def compare(
    *,
    a: Side,
    b: Side,
    games: Games = None,
    run: RunOptions,
    as_json: options.Json = False,
    house: options.GoalOptions,
) -> None:
    conditions = Conditions(house.rules, run.stock, house.aim or "win")
    players = _player(a, run.budget), _player(b, run.budget)
    count = _game_count(games, run.seed, *players)
    from advisor.lab import measuring

    with progress_bar(say("Playing"), count) as update:
        result = measuring.compare(
            *players,
            games=count,
            conditions=conditions,
            seed=run.seed,
            jobs=run.jobs,
            scheduler=run.scheduler,
            progress=update,
        )
    report(result, as_json, lab_view.print_comparison)
    if result.first.interrupted:
        raise result.first.fault or Exit(INTERRUPTED)


def ablate(
    *,
    weights: options.WeightsName = None,
    games: Annotated[int, Option(help=later("How many deals to play with each tip off."))] = 10_000,
    only: Annotated[list[str] | None, Option(help=later("A single weight to turn off, in place of each tip."))] = None,
    run: RunOptions,
    as_json: options.Json = False,
    house: options.RuleOptions,
) -> None:
    conditions = Conditions(house.rules, run.stock)
    from advisor.lab import measuring

    with progress_bar(say("Playing"), games) as update:
        result = measuring.ablate(
            weights,
            games=games,
            conditions=conditions,
            budget=run.budget,
            seed=run.seed,
            jobs=run.jobs,
            scheduler=run.scheduler,
            progress=update,
            only=[name.strip() for names in only or () for name in names.split(",")],
        )
    report(result, as_json, lab_view.print_ablation)
    if result.full.interrupted:
        raise result.full.fault or Exit(INTERRUPTED)
