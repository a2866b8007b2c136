"""Turns ranked lines into advice: each line's purpose, steps and deciding tips, and why the first is first."""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.hint.comparing import Contrast
from advisor.advice.hint.narrative import steps_of, told
from advisor.advice.hint.points import deciding, scored, with_a_gain
from advisor.advice.hint.ranking import Ranking
from advisor.advice.hint.results import Suggestion
from advisor.game.position import Position
from advisor.words.language import say

TIPS_FOR_THE_FIRST, TIPS_FOR_OTHERS = 2, 1


class Coach:
    """`typed` is the position as the player gave it. It may lack a card that the ranking has deduced."""

    def __init__(self, ranking: Ranking, typed: Position) -> None:
        self.ranking, self.typed = ranking, typed

    def present(self, lines: list[Suggestion]) -> tuple[tuple[Suggestion, ...], str | None]:
        """The lines, ready to show, and why the first beats the second."""
        best, *others = lines
        because, covered = self._because(best, others[0], say("line 2")) if others else (None, ())
        rest = (self._other(other, best, () if at else covered, TIPS_FOR_OTHERS) for at, other in enumerate(others))
        return (self._first(best, others, covered), *rest), because

    def compare(self, best: Suggestion, asked: Suggestion) -> tuple[Suggestion, str]:
        if asked.line == best.line:
            return self._first(best, [], ()), say("That is the best line.")
        because, covered = self._because(best, asked, say("your line"))
        return self._other(asked, best, covered, TIPS_FOR_THE_FIRST), because

    def _because(self, best: Suggestion, other: Suggestion, name: str) -> tuple[str, tuple[int, ...]]:
        position = self.ranking.position
        if position.after(best.line).outcome() == position.after(other.line).outcome():
            return say("Both come to the same position."), ()
        if other.ranked_lower:
            return other.ranked_lower, ()
        return self.ranking.because(Contrast(position, best, other, (say("line 1"), name)))

    def _first(self, best: Suggestion, rivals: list[Suggestion], covered: tuple[int, ...]) -> Suggestion:
        line = self._told(best)
        if self.ranking.is_proved(best):
            return line  # A proof decides for itself.
        chosen = deciding(self.ranking.position, line, rivals, covered, TIPS_FOR_THE_FIRST)
        return replace(line, deciding=tuple(with_a_gain(line, chosen, covered)))

    def _other(self, other: Suggestion, best: Suggestion, covered: tuple[int, ...], most: int) -> Suggestion:
        line = self._told(other)
        if self.ranking.is_proved(other):
            return line
        return replace(line, deciding=tuple(deciding(self.ranking.position, line, [best], covered, most)))

    def _told(self, line: Suggestion) -> Suggestion:
        ranking, proved = self.ranking, self.ranking.is_proved(line)
        if self.typed != ranking.position:
            known = scored(ranking.planner, ranking.position, self.typed.up_to_new_card(line.line))
            line = replace(line, line=known.line, words=known.words, tips=known.tips)
        line = told(ranking.position, line, proved, ranking.plan.looking, ranking.planner.goal != "win")
        if (start := self.typed.up_to_unknown_draw(line.line)) != line.line:
            return replace(line, line=start, steps=steps_of(ranking.position, start), plan=line.steps)
        return line
