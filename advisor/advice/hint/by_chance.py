"""Suggestions ranked by the chance of winning, or by the cards that will go home, each with the tips' points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from advisor.advice.hint.comparing import Contrast, Finding, against_a_move
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.points import scored
from advisor.advice.hint.ranking import Ranking
from advisor.advice.hint.results import Basis, Suggestion
from advisor.game.goals import least_gap
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.words.cause_words import can_follow_a_move, tips_prefer_line_two
from advisor.words.language import say

if TYPE_CHECKING:
    from advisor.engine import Chances, Rated

LINES_WEIGHED = 4  # For each suggestion asked for: many lines share their first card.
SHORT_LINES_WEIGHED = 12
WORTH_A_NOTE, WORTH_TELLING = 2, 4  # Points by which the engine overrules the tips.


def _is_proof(rated: Rated) -> bool:
    return rated.exact and rated.chance == 1


class ByChance(Ranking):
    def __init__(self, chances: Chances) -> None:
        super().__init__(chances.position, chances.planner, chances.plan)
        self.chances = chances
        self._rated: dict[Line, Rated] = {}

    def _noted(self, rated: Rated) -> Line:
        self._rated.setdefault(rated.line, rated)
        return rated.line

    def _lines(self, top: int) -> Iterator[Line]:
        first = [*self._shorter_proofs(self.chances.advised), self.chances.advised]
        yield from map(self._noted, first)
        for rated in self._others(top):
            # Any shorter proof that is left leads nowhere, or would be forgotten on the way.
            if not (_is_proof(rated) and len(rated.line) < len(first[0].line)):
                yield self._noted(rated)

    def _others(self, top: int) -> Iterator[Rated]:
        yield from islice(self.chances.best_lines(), LINES_WEIGHED * top)
        yield self.chances.of_line(self.plan.lines[0])
        if self.position.rules.redeals is not None and not self.plan.wins and self.plan.most_home is None:
            # Only the best lines were followed through their draws, and those often start alike.
            yield from map(self.chances.of_line, self.planner.plan(self.position, top).lines)

    def _shorter_proofs(self, best: Rated) -> list[Rated]:
        """The net hands only its favourites to the solver, so a shorter line may win as surely."""
        if not (_is_proof(best) and best.line[1:]) or self.plan.wins:
            return []
        lines = [line for line in sorted(self._short_lines(self.position), key=len) if len(line) < len(best.line)]
        # With few redeals a mere draw often keeps the win, but brings it no nearer.
        lines = [line for line in lines if self.position.after(line[:-1]).shows_new_card(line[-1])]
        return [rated for rated in map(self.chances.of_line, lines) if _is_proof(rated) and self._lasts(rated.line)]

    def _short_lines(self, position: Position) -> Sequence[Line]:
        return self.planner.plan(position, SHORT_LINES_WEIGHED, forcing=False).lines

    def _lasts(self, line: Line) -> bool:
        """Whether a player who asks after each move is told the rest of it, up to a move that cannot be undone."""
        position = self.position
        for made, move in enumerate(line, 1):
            if not position.can_be_undone(move):
                return True
            position = position.play(move)
            if isinstance(move, CardMove) and line[made:] not in self._short_lines(position):
                return False
        return False

    def _line_after(self, opening: Line) -> Line:
        return self._noted(self.chances.after(opening))

    def _suggestion(self, line: Line) -> Suggestion:
        rated = self._rated[line]
        is_proved = rated.exact and (
            rated.chance == 1 or (rated.chance == 0 and not self.position.assumptions.is_guess)
        )
        if self.planner.goal != "win" and rated.chance == 0:
            is_proved = is_proved and self.plan.wins is False  # Else a line that scores less might win.
        basis: Basis = "proved" if is_proved else "estimated"
        chance = rated.chance if is_proved else min(max(rated.chance, 0.001), 0.999)  # An estimate is never certain.
        home = None if self.planner.goal == "win" else round(52 * rated.worth, 2)
        suggestion = scored(self.planner, self.position, line)
        return replace(suggestion, win_chance=round(chance, 4), basis=basis, expected_home=home)

    def is_proved(self, suggestion: Suggestion) -> bool:
        return suggestion.basis == "proved" and suggestion.win_chance == 1

    def _place(self, suggestion: Suggestion) -> tuple[float, ...]:
        return (self._rated[suggestion.line].rank,)

    def _rule_against(self, other: Suggestion, above: Suggestion) -> str | None:
        if (other.expected_home or other.win_chance or 0) <= (above.expected_home or above.win_chance or 0):
            return None
        if self._place(other) >= self._place(above):
            return say("It is about as good, but takes more moves.")
        if above.line == self.plan.lines[0] and self._are_about_equal(other, above):
            return say("It is about as good.")
        if self.chances.is_loose:
            return say(
                "With the stock unknown these chances are loose, so only lines that the tips favour may come first."
            )
        return say("The search did not weigh this line when it chose the first.")

    def _are_about_equal(self, one: Suggestion, other: Suggestion) -> bool:
        return abs(self._rated[one.line].worth - self._rated[other.line].worth) < least_gap(self.planner.goal)

    def because(self, contrast: Contrast) -> Finding:
        better, other = (self._rated[line.line] for line in (contrast.better, contrast.other))
        return contrast.by_chance(self.chances, better, other)

    def objection(self, best: Ending, move: CardMove) -> Finding | None:
        chances = self.chances
        better, after = self._rated[best.line], chances.after((move,))
        if better.worth - after.worth < least_gap(self.planner.goal):
            return None
        contrast = Contrast(self.position, Suggestion(best.line, "", ()), Suggestion((move,), "", ()), ("", ""))
        cause = contrast.real_cause(chances, better, after, is_whole=False)
        return against_a_move(cause) if cause and can_follow_a_move(cause) else None

    def notes(self, shown: list[Suggestion]) -> Iterator[str]:
        if overruled := self._overruled(shown):
            yield overruled
        home = sum(self.position.foundations)
        if (expected := shown[0].expected_home) is not None and expected < home:
            yield say("Stopping now keeps {count} cards home, which is more than any line is likely to.", count=home)

    def _overruled(self, shown: list[Suggestion]) -> str | None:
        theirs = self._suggestion(self._noted(self.chances.of_line(self.plan.lines[0])))
        ends = [self.position.after(line.line).outcome() for line in (theirs, *shown[:2])]
        if ends[0] == ends[1] or shown[0].line[: len(theirs.line)] == theirs.line:
            return None
        gap = self._rated[shown[0].line].worth - self._rated[theirs.line].worth
        if abs(gap) < WORTH_A_NOTE * least_gap(self.planner.goal):
            return None
        if ends[0] in ends[2:]:
            return tips_prefer_line_two() if gap >= WORTH_TELLING * least_gap(self.planner.goal) else None
        contrast = Contrast(self.position, shown[0], theirs, (say("line 1"), say("their line")))
        if not (why := self._rule_against(theirs, shown[0])):
            finding = self.because(contrast)
            if not finding.cause and gap < WORTH_TELLING * least_gap(self.planner.goal):
                return None  # A small gap with no cause teaches nothing.
            why = finding.words
        return say("By score alone, the tips would play: {line}. {why}", line=theirs.words, why=why)
