"""Suggestions ranked by the chance of winning, each with the tips' points."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from advisor.advice.hint.by_tips import distinct
from advisor.advice.hint.points import scored
from advisor.advice.hint.results import Basis, Suggestion
from advisor.game.position import Rules
from advisor.words.language import say
from advisor.words.reason_words import untrained_note

if TYPE_CHECKING:
    from advisor.engine import Chances, Rated

LINES_WEIGHED = 6  # For each suggestion asked for: many lines share their first card.


def is_trained_for(rules: Rules) -> bool:
    return rules.takeback and rules.redeals is None


class Ranking:
    def __init__(self, chances: Chances) -> None:
        self.chances, self.position, self.plan = chances, chances.position, chances.plan
        self.best = self.chances.best()

    def _suggestion(self, rated: Rated) -> Suggestion:
        chance = min(rated.chance, self.best.chance)
        basis: Basis = "estimated" if rated.exact or is_trained_for(self.position.rules) else "rough"
        if rated.exact and chance == rated.chance and chance in (0, 1):
            basis = "proved"
        else:
            # An estimate never claims to be certain.
            chance = min(max(round(chance, 1), 0.05), 0.95) if basis == "rough" else min(max(chance, 0.001), 0.999)
        return replace(
            scored(self.chances.planner, self.position, rated.line), win_chance=round(chance, 4), basis=basis
        )

    def suggestions(self, top: int) -> list[Suggestion]:
        found = [self._suggestion(self.best)]
        for rated in islice(self.chances.best_lines(), 1, LINES_WEIGHED * top):
            if len(found) >= top:
                break
            found = distinct(self.position, [*found, self._suggestion(rated)])
        return found

    def every_move(self) -> list[Suggestion]:
        others = [self.chances.after(move) for move in self.position.legal_moves() if move != self.best.line[0]]
        return [self._suggestion(rated) for rated in (self.best, *sorted(others, key=lambda rated: -rated.chance))]

    def notes(self) -> Iterator[str]:
        best, by_tips = self._suggestion(self.best), scored(self.chances.planner, self.position, self.plan.lines[0])
        if len(distinct(self.position, [best, by_tips])) > 1:
            gap = 100 * max(self.best.chance - self.chances.of_line(by_tips.line).chance, 0)
            yield say(
                "This overrules the tips, which prefer: {line} (score {score}). That wins less often, by {gap} in 100.",
                line=by_tips.words,
                score=f"{by_tips.score:.1f}",
                gap=f"{gap:.0f}" if best.basis == "rough" else f"{gap:.1f}",
            )
        if best.basis == "rough":
            yield untrained_note()
        if self.chances.follows_tips:
            yield say("With redeals limited the tips play better, so the first line is theirs.")
        if None in self.position.talon:
            yield say(
                "The chances are averages over what the unknown stock cards could be, for a player who notes the "
                "stock from here on."
            )
