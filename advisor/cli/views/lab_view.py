"""The lab's results on the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from advisor.cli.output import grid, heading, out, safe, show
from advisor.cli.views.charts import area_chart, interval_bar
from advisor.lab.players import Conditions
from advisor.lab.statistics import Difference, wilson
from advisor.tips.tip import TIP_NAMES
from advisor.tips.weights import KEYS

if TYPE_CHECKING:
    from advisor.lab.measuring import Ablation, Bench, Comparison
    from advisor.lab.training import Training
    from advisor.lab.tuning import Tuning

DEALS_NAMED = 5


def _conditions(conditions: Conditions) -> str:
    rules = conditions.rules
    redeals = "unlimited redeals" if rules.redeals is None else f"redeals: {rules.redeals}"
    return (
        f"Draw {rules.draw}, {redeals}, {'take-back' if rules.takeback else 'no take-back'}, stock {conditions.stock}"
    )


def _rate(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins:,} of {games:,} = {wins / max(games, 1):.1%} (95% interval {low:.1%} to {high:.1%})"


def _points(difference: Difference) -> str:
    low, high = difference.interval
    return f"{100 * difference.value:+.1f} points (95% interval {100 * low:+.1f} to {100 * high:+.1f})"


def _print_setting(result: Bench) -> None:
    show(Text(f"{_conditions(result.conditions)}; from deal:{result.first_deal}."))
    if result.interrupted:
        out.print("Stopped early: these are the games played so far.")


def print_bench(result: Bench) -> None:
    _print_setting(result)
    show(Text(f"{safe(result.player)} won {_rate(result.wins, result.games)}", "bold"))
    if result.player == "solver":
        out.print(f"The solver sees every card. Undecided, and not counted as won: {result.undecided:,}.")
    else:
        out.print(f"Cards on the foundations at the end: {result.mean_cards_home:.1f} on average.")
    out.print(f"{result.games_per_second:,.1f} games a second.")


def print_comparison(result: Comparison) -> None:
    first, second, difference = result.first, result.second, result.difference
    _print_setting(first)
    for label, side in (("A", first), ("B", second)):
        show(Text(f"{label}: {safe(side.player)} won {_rate(side.wins, side.games)}"))
    heading(f"A less B: {_points(difference)}")
    if difference.is_clear:
        out.print(f"{safe((first if difference.value > 0 else second).player)} is better.")
    elif not difference.only_first + difference.only_second:
        out.print("They won exactly the same deals.")
    elif difference.more_games is None:
        out.print("Unclear: they are level, so there is no gap for more games to confirm.")
    else:
        out.print("Unclear: this may be noise.")
        out.print(f"If the gap is real, about {difference.more_games:,} more games would show it.")
    for label, deals in (("A", first.deals_won_without(second)), ("B", second.deals_won_without(first))):
        if deals:
            named = " ".join(f"deal:{number}" for number in deals[:DEALS_NAMED])
            show(Text(f"Only {label} won {len(deals):,}, such as {named}"))


def print_ablation(result: Ablation) -> None:
    _print_setting(result.full)
    show(Text(f"With every tip, {safe(result.full.player)} won {_rate(result.full.wins, result.full.games)}"))
    heading("Points of win rate that each tip is worth, with 95% intervals:")
    worth = {tip: result.worth(tip) for tip in result.without}
    ends = [0.0, *(end for difference in worth.values() for end in difference.interval)]
    table = grid("left", "right", "right", "left", "left")
    for tip, difference in worth.items():
        low, high = difference.interval
        table.add_row(
            f"{tip} {TIP_NAMES[tip]}",
            f"{100 * difference.value:+.1f}",
            f"({100 * low:+.1f} to {100 * high:+.1f})",
            interval_bar(difference.value, difference.interval, min(ends), max(ends), 22),
            "" if difference.is_clear else "noise",
        )
    show(table)


def print_tuning(result: Tuning) -> None:
    if result.curve:
        heading(
            f"Candidates' gain over the first weights, in {len(result.curve)} generations ({result.games:,} games):"
        )
        show(area_chart(result.curve, min(result.curve), max(result.curve), "+.1%"))
    if changes := result.changes:
        heading(f"What moved, under {changes[0][0][0]}:")
        table = grid("left", "left", "right", "left", "right")
        for key, old, new in changes:
            table.add_row(f"tip {KEYS[key].tip}", key[1], f"{old:.2f}", "→", f"{new:.2f}")
        show(table)
    if not (test := result.test):
        heading("Stopped early. The best weights so far are saved, untested; the same command goes on.")
        return
    heading("On deals that tuning never saw:")
    out.print(f"{_conditions(test.first.conditions)}.")
    out.print(
        f"Before: {_rate(test.second.wins, test.second.games)}\nAfter:  {_rate(test.first.wins, test.first.games)}"
    )
    out.print(f"Gain:   {_points(test.difference)}")
    if not test.difference.is_clear:
        out.print("That is within noise: the new weights may be no better.")
    elif test.difference.value < 0:
        out.print("The new weights are worse. Keep the old ones, or tune for longer.")


def print_training(result: Training) -> None:
    if result.curve:
        heading(f"Games won with no look ahead, over {result.games:,} games of self-play:")
        show(area_chart(result.curve, min(result.curve), max(result.curve), ".0%"))
    if result.interrupted:
        out.print("Stopped early. The same command goes on from the checkpoint.")
    elif result.calibration_games:
        show(Text(f"With look ahead it won {_rate(result.calibration_wins, result.calibration_games)}"))
