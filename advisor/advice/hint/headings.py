"""The few words that head a suggestion and its tips, in every front end."""

from __future__ import annotations

from advisor.advice.hint.results import Suggestion, TipPoints
from advisor.game.goals import Goal
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import listed
from advisor.words.reason_words import percent


def _chance(suggestion: Suggestion, chance: float) -> str:
    if suggestion.basis == "proved":
        return say("proved win") if chance else say("proved loss")
    if not 1 <= percent(chance) <= 99:
        return say("wins under 1%") if chance < 0.5 else say("wins over 99%")
    return say("wins {percent}%", percent=percent(chance))


def worth_words(line: Suggestion, goal: Goal) -> list[str]:
    if line.expected_home is not None and not (line.basis == "proved" and line.win_chance):
        cards = say("{count} cards home", count=f"{line.expected_home:.1f}")
        return [listed([cards, money_words(line.expected_home)]) if goal == "vegas" else cards]
    return [] if line.win_chance is None else [_chance(line, line.win_chance)]


def tip_heading(tip: TipPoints) -> str:
    return say("{lesson} (tip {number}): ", lesson=tip.lesson, number=tip.tip)
