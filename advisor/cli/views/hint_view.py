"""A hint on the terminal."""

from __future__ import annotations

from rich.padding import Padding
from rich.text import Text

from advisor.advice.hint.results import Hint, Suggestion
from advisor.cli.output import grid, heading, out, show
from advisor.tips.tip import TIP_NAMES
from advisor.words.language import say
from advisor.words.reason_words import tip_name


def chance_words(suggestion: Suggestion) -> str:
    chance = suggestion.win_chance
    if chance is None:
        return ""
    if suggestion.basis == "proved":
        return say("proved win") if chance else say("proved loss")
    if suggestion.basis == "rough":
        return say("wins roughly {percent}", percent=f"{chance:.0%}")
    return say("wins {percent}", percent=f"{chance:.1%}")


def print_suggestion(label: str, suggestion: Suggestion, with_tips: bool = True) -> None:
    figures = say(", ").join(
        filter(None, (chance_words(suggestion), say("score {score}", score=f"{suggestion.score:.1f}")))
    )
    title = grid("left", "left")
    title.add_row(label, Text.assemble((suggestion.words, "bold"), f"  ({figures})"))
    show(title)
    if with_tips:
        table = grid("right", "left", "left")
        for tip in suggestion.tips:
            points = Text(f"{tip.points:+5.1f}", "green" if tip.points > 0 else "red" if tip.points < 0 else "")
            table.add_row(
                points,
                say("tip {number}", number=tip.tip),
                Text.assemble((f"{tip_name(tip.tip)}: ", "cyan"), tip.reason),
            )
        show(Padding(table, (0, 0, 0, 2)))


def print_comparison(best: Suggestion, other: Suggestion) -> None:
    heading(say("Your move, at its best:"))
    print_suggestion("?.", other)
    if other.line == best.line:
        out.print(say("That is the best line."))
    elif best.win_chance is not None and other.win_chance is not None:
        gap = 100 * (best.win_chance - other.win_chance)
        out.print(say("It wins less often than the best line, by {gap} in 100.", gap=f"{gap:.1f}"))
    else:
        gaps = {tip: best.points_for(tip) - other.points_for(tip) for tip in TIP_NAMES}
        tip = max(gaps, key=lambda n: gaps[n])
        if best.score == other.score:
            out.print(say("It scores the same as the best line."))
        else:
            out.print(
                say(
                    "It scores {gap} less than the best line, mostly on tip {number}, {name}.",
                    gap=f"{best.score - other.score:.1f}",
                    number=tip,
                    name=tip_name(tip),
                )
            )


def print_advice(hint: Hint) -> None:
    for number, suggestion in enumerate(hint.suggestions[:1] if hint.compared else hint.suggestions, 1):
        out.print()
        print_suggestion(f"{number}.", suggestion)
    if hint.compared:
        print_comparison(hint.suggestions[0], hint.compared)
    elif hint.held_back:
        heading(say("Held back:"))
        table = grid("left", "left")
        for held in hint.held_back:
            table.add_row(
                "-",
                say("{move}: {reason} (tip {number})", move=held.words, reason=held.reason, number=held.tip),
            )
        show(table)
    if hint.notes:
        out.print()
    for note in hint.notes:
        show(Text(note))
