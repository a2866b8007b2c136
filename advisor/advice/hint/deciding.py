"""The one or two tips that a hint shows beside a line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from advisor.advice.hint.comparing import Finding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.points import NOTABLE, facts_of
from advisor.advice.hint.relevance import teaches
from advisor.advice.hint.results import Suggestion, TipPoints
from advisor.game.cards import Card
from advisor.game.position import Position
from advisor.tips.tip7_deepest_pile_first import EACH_FACE_DOWN
from advisor.words.cause_words import deeper_words
from advisor.words.language import phrase
from advisor.words.reason_words import reason_words

BEARS_ON_THE_CHOICE = 1 / 3  # Of the gap in points between a line and its rival.
MOST_ALONE = 2  # For a line that has no rival.


class Said:
    """What a hint has told already. No heading, weight or card is the subject twice."""

    def __init__(self, because: Finding | None) -> None:
        self.lessons = {phrase(because.lesson)} if because and because.lesson else set()
        self.weights = set(because.weights if because else ())
        self.cards = set[Card](because.cause.cards if because and because.cause else ())

    def has(self, tip: TipPoints) -> bool:
        fact = tip.facts[0]
        return tip.lesson in self.lessons or fact.kind in self.weights or not self.cards.isdisjoint(fact.others)

    def note(self, tip: TipPoints) -> None:
        self.lessons.add(tip.lesson)
        self.cards.update(tip.facts[0].others)


def deciding(position: Position, line: Suggestion, rival: Suggestion | None, said: Said) -> Iterator[TipPoints]:
    """What speaks for a line, or else what sets it apart from its rival, in the direction that the two are ranked."""
    ending, *rivals = (Ending(position, one.all_moves) for one in (line, rival) if one)
    gap = line.score - rival.score if rival else 1.0

    def weight(tip: TipPoints) -> float:
        """What the tip gives this line over the other."""
        if not rival:
            return tip.points
        kind = tip.facts[0].kind
        lead = sum(
            sign * fact.points for sign, one in ((1, line), (-1, rival)) for fact in facts_of(one) if fact.kind == kind
        )
        is_shared = any(theirs.reason == tip.reason for theirs in rival.tips)
        return 0 if is_shared or tip.points * gap <= 0 or lead * gap <= 0 else min(abs(lead), abs(tip.points))

    least, left = max(NOTABLE, BEARS_ON_THE_CHOICE * abs(gap)), 1 if rival else MOST_ALONE
    for tip in sorted((tip for tip in line.tips if tip.facts), key=weight, reverse=True):
        if not left or weight(tip) < least:
            return
        if not said.has(tip) and tip.reason == reason_words(tip.facts[0]) and teaches(tip.facts[0], ending, rivals):
            said.note(tip)
            left -= 1
            yield _beside_its_rival(tip, ending, rivals)


def _beside_its_rival(tip: TipPoints, line: Ending, rivals: list[Ending]) -> TipPoints:
    """A pile's depth means little until it is set against that of the other line's."""
    if tip.facts[0].kind != EACH_FACE_DOWN or not (line.turning and rivals and (other := rivals[0].turning)):
        return tip
    columns = line.start.columns
    depths = line.turning, len(columns[line.turning - 1].down), other, len(columns[other - 1].down)
    return replace(tip, reason=deeper_words(*depths))
