"""The lab's results on the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from advisor.cli.output import grid, heading, show
from advisor.cli.views.charts import area_chart, interval_bar
from advisor.lab.players import SPLIT_TIP, Conditions
from advisor.lab.statistics import LEVEL, Difference, Mean, wilson
from advisor.tips.weights import KEYS
from advisor.words.figures import money_words
from advisor.words.language import say, translate
from advisor.words.move_words import listed
from advisor.words.reason_words import tip_name

if TYPE_CHECKING:
    from advisor.lab.leanings import Leanings
    from advisor.lab.measuring import Ablation, Bench, Comparison
    from advisor.lab.training import Training
    from advisor.lab.tuning import Tuning

DEALS_NAMED = 5


def _conditions(conditions: Conditions) -> str:
    rules = conditions.rules
    parts = [say("Draw {count}", count=rules.draw)]
    parts.append(say("unlimited redeals") if rules.redeals is None else say("redeals: {count}", count=rules.redeals))
    parts.append(say("take-back") if rules.takeback else say("no take-back"))
    stocks = {
        "known": say("stock known"),
        "learned": say("stock learned"),
        "forgotten": say("stock forgotten"),
        "tops": say("top cards noted"),
    }
    return listed([*parts, stocks[conditions.stock], *[say("playing for score")] * (conditions.goal != "win")])


def _rate(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return say(
        "{wins} of {games} = {share} ({level} interval {low} to {high})",
        level=LEVEL,
        wins=f"{wins:,}",
        games=f"{games:,}",
        share=f"{wins / max(games, 1):.1%}",
        low=f"{low:.1%}",
        high=f"{high:.1%}",
    )


def _home(result: Bench) -> str:
    low, high = result.home_interval
    cards = say(
        "{count} cards home on average ({level} interval {low} to {high})",
        level=LEVEL,
        count=f"{result.mean_cards_home:.2f}",
        low=f"{low:.2f}",
        high=f"{high:.2f}",
    )
    if result.conditions.goal != "vegas":
        return cards
    return say("{cards}: {money} a game", cards=cards, money=money_words(result.mean_cards_home, 2))


def _achieved(result: Bench) -> str:
    return _rate(result.wins, result.games) if result.conditions.goal == "win" else _home(result)


def _points(difference: Difference | Mean) -> str:
    low, high = difference.interval
    if isinstance(difference, Mean):
        figures = {"gap": f"{difference.value:+.2f}", "low": f"{low:+.2f}", "high": f"{high:+.2f}"}
        return say("{gap} cards ({level} interval {low} to {high})", level=LEVEL, **figures)
    return say(
        "{gap} points ({level} interval {low} to {high})",
        level=LEVEL,
        gap=f"{100 * difference.value:+.1f}",
        low=f"{100 * low:+.1f}",
        high=f"{100 * high:+.1f}",
    )


def _won(result: Bench) -> str:
    return say("{name} won {rate}", name=result.player, rate=_rate(result.wins, result.games))


def _print_setting(result: Bench) -> None:
    show(say("{conditions}; from deal:{number}.", conditions=_conditions(result.conditions), number=result.first_deal))
    if result.interrupted:
        show(say("Stopped early: these are the games played so far."))


def print_bench(result: Bench) -> None:
    _print_setting(result)
    show(Text(_won(result), "bold"))
    if result.conditions.tries > 1:
        for tries, wins in enumerate(result.wins_within, 1):
            show(say("By try {number}: {rate}", number=tries, rate=_rate(wins, result.games)))
    elif result.player == "solver":
        show(
            say(
                "The solver sees every card. Undecided, and not counted as won: {count}.", count=f"{result.undecided:,}"
            )
        )
    elif result.conditions.goal != "win":
        show(Text(_home(result), "bold"))
    else:
        show(say("Cards on the foundations at the end: {count} on average.", count=f"{result.mean_cards_home:.1f}"))
    show(say("{count} games a second.", count=f"{result.games_per_second:,.1f}"))


def print_comparison(result: Comparison) -> None:
    first, second, difference = result.first, result.second, result.lead
    _print_setting(first)
    for label, side in (("A", first), ("B", second)):
        show(f"{label}: {_won(side)}")
        if side.conditions.goal != "win":
            show(f"   {_home(side)}")
    heading(say("A less B: {gap}", gap=_points(difference)))
    if difference.is_clear:
        show(say("{name} is better.", name=(first if difference.value > 0 else second).player))
    elif isinstance(difference, Difference) and not difference.only_first + difference.only_second:
        show(say("They won exactly the same deals."))
    elif difference.more_games is None:
        show(say("Unclear: they are level, so there is no gap for more games to confirm."))
    else:
        show(say("Unclear: this may be noise."))
        total = difference.games + difference.more_games
        show(
            say(
                "If the gap is real, about {total} games in all would show it: --games {count}",
                total=f"{total:,}",
                count=total,
            )
        )
    for label, deals in (("A", first.deals_won_without(second)), ("B", second.deals_won_without(first))):
        if deals:
            named = " ".join(f"deal:{number}" for number in deals[:DEALS_NAMED])
            show(say("Only {name} won {count}, such as {deals}", name=label, count=f"{len(deals):,}", deals=named))


def print_ablation(result: Ablation) -> None:
    _print_setting(result.full)
    show(
        say(
            "With every tip, {name} won {rate}",
            name=result.full.player,
            rate=_rate(result.full.wins, result.full.games),
        )
    )
    heading(say("Points of win rate that each is worth, with {level} intervals:", level=LEVEL))
    worth = {name: result.full.against(off) for name, off in result.without_weight.items()}
    for tip in result.without:
        worth[f"{tip} {tip_name(tip)}"] = result.worth(tip)
        for lesson, off in result.without_lesson.items() if tip == SPLIT_TIP else ():
            worth[f"  - {translate(lesson)}"] = result.full.against(off)
    ends = [0.0, *(end for difference in worth.values() for end in difference.interval)]
    table = grid("left", "right", "right", "left", "left")
    for name, difference in worth.items():
        low, high = difference.interval
        table.add_row(
            name,
            f"{100 * difference.value:+.1f}",
            say("({low} to {high})", low=f"{100 * low:+.1f}", high=f"{100 * high:+.1f}"),
            interval_bar(difference.value, difference.interval, min(ends), max(ends), 20),
            "" if difference.is_clear else say("noise"),
        )
    show(table)


def print_leanings(result: Leanings) -> None:
    heading(
        say("How much you heed each tip, from {count} choices. The tuned tips are 1.0.", count=f"{result.choices:,}")
    )
    ends = [0.0, 1.0, *(end for tip in result.tips for end in tip.interval)]
    table = grid("left", "right", "right", "left", "left")
    for tip in result.tips:
        low, high = tip.interval
        table.add_row(
            f"{tip.tip} {tip_name(tip.tip)}",
            f"{tip.factor:.1f}",
            say("({low} to {high})", low=f"{low:.1f}", high=f"{high:.1f}"),
            interval_bar(tip.factor, tip.interval, min(ends), max(ends), 16),
            say("under-rated") if tip.is_under_rated else "",
        )
    show(table)
    if not any(tip.is_under_rated for tip in result.tips):
        show(say("These games show no tip that you clearly under-rate."))


def print_tuning(result: Tuning) -> None:
    if result.curve:
        heading(
            say(
                "Candidates' gain over the first weights, in {count} generations ({games} games):",
                count=len(result.curve),
                games=f"{result.games:,}",
            )
        )
        show(area_chart(result.curve, min(result.curve), max(result.curve), "+.1%" if result.goal == "win" else "+.2f"))
    if changes := result.changes:
        heading(say("What moved, under {stock}:", stock=changes[0][0][0]))
        table = grid("left", "left", "right", "left", "right")
        for key, old, new in changes:
            table.add_row(say("tip {number}", number=KEYS[key].tip), key[1], f"{old:.2f}", "→", f"{new:.2f}")
        show(table)
    if not (test := result.test):
        heading(say("Stopped early. The best weights so far are saved, untested; the same command goes on."))
        return
    heading(say("On deals that tuning never saw:"))
    show(_conditions(test.first.conditions))
    show(say("Before: {rate}", rate=_achieved(test.second)))
    show(say("After:  {rate}", rate=_achieved(test.first)))
    show(say("Gain:   {gap}", gap=_points(test.lead)))
    if not test.lead.is_clear:
        show(say("That is within noise: the new weights may be no better."))
    elif test.lead.value < 0:
        show(say("The new weights are worse. Keep the old ones, or tune for longer."))


def print_training(result: Training) -> None:
    if result.curve:
        heading(say("Games won with no look ahead, over {games} games of self-play:", games=f"{result.games:,}"))
        show(area_chart(result.curve, min(result.curve), max(result.curve), ".0%"))
    if result.interrupted:
        show(say("Stopped early. The same command goes on from the checkpoint."))
    elif result.calibration_games:
        show(say("With look ahead it won {rate}", rate=_rate(result.calibration_wins, result.calibration_games)))
