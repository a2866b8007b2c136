"""Turns ranked lines into advice: each line's purpose, steps and deciding tips, and why the first is first."""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.hint.causes import MOST_CARDS_NAMED
from advisor.advice.hint.comparing import Contrast, Finding
from advisor.advice.hint.deciding import Said, deciding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.narrative import steps_of, told
from advisor.advice.hint.points import scored
from advisor.advice.hint.ranking import Ranking
from advisor.advice.hint.results import Suggestion
from advisor.game.position import Position
from advisor.words.language import say
from advisor.words.move_words import all_of, none_of


class Coach:
    """`typed` is the position as the player gave it. It may lack a card that the ranking has deduced."""

    def __init__(self, ranking: Ranking, typed: Position) -> None:
        self.ranking, self.typed = ranking, typed

    def present(self, lines: list[Suggestion]) -> tuple[tuple[Suggestion, ...], str | None]:
        """The lines, ready to show, and why the first beats the second."""
        best, *others = lines
        because = self._because(best, others[0], say("line 2")) if others else None
        said = Said(because)
        first = self._with_tips(best, others[0] if others else None, said)
        # "Why not 2" has said what is wrong with the second line.
        rest = [self._with_tips(other, best, said) if at else self._told(other) for at, other in enumerate(others)]
        rest = [_told_apart(self.ranking.position, other, first) for other in rest]
        return (first, *rest), because.words if because else None

    def compare(self, best: Suggestion, asked: Suggestion) -> tuple[Suggestion, str]:
        if asked.line == best.line:
            return self._with_tips(best, None, Said(None)), say("That is the best line.")
        because = self._because(best, asked, say("your line"))
        return self._with_tips(asked, best, Said(because)), because.words

    def _because(self, best: Suggestion, other: Suggestion, name: str) -> Finding:
        position = self.ranking.position
        if position.after(best.line).outcome() == position.after(other.line).outcome():
            return Finding(say("Both come to the same position."), is_sentence=True)
        if other.ranked_lower:
            return Finding(other.ranked_lower, is_sentence=True)
        return self.ranking.because(Contrast(position, best, other, (say("line 1"), name)))

    def _with_tips(self, line: Suggestion, rival: Suggestion | None, said: Said) -> Suggestion:
        told = self._told(line)
        if self.ranking.is_proved(line) or self.ranking.remembers:
            return told  # A proof decides for itself, and the tips know nothing of what lies face down.
        chosen = {tip.facts: tip for tip in deciding(self.ranking.position, told, rival, said)}
        # One of them may now be told beside its rival.
        return replace(told, deciding=tuple(chosen.values()), tips=tuple(chosen.get(t.facts, t) for t in told.tips))

    def _told(self, line: Suggestion) -> Suggestion:
        ranking, proved = self.ranking, self.ranking.is_proved(line)
        if self.typed != ranking.position:
            known = scored(ranking.planner, ranking.position, self.typed.up_to_new_card(line.line))
            line = replace(line, line=known.line, words=known.words, tips=known.tips)
        line = told(ranking.position, line, proved, ranking.plan.looking, ranking.planner.goal != "win")
        if (start := self.typed.up_to_unknown_draw(line.line)) != line.line:
            return replace(line, line=start, steps=steps_of(ranking.position, start), plan=line.steps)
        return line


def _told_apart(position: Position, line: Suggestion, first: Suggestion) -> Suggestion:
    """A line that has the first one's purpose is headed by how it differs."""
    own, theirs = (Ending(position, one.all_moves) for one in (line, first))
    if line.purpose != first.purpose or not own.turning:
        return line
    extra, fewer = (
        [card for card in one.moved if card not in other.moved] for one, other in ((own, theirs), (theirs, own))
    )
    if extra and fewer and len(extra + fewer) <= MOST_CARDS_NAMED:
        purpose = say(
            "Turn the same card as line 1, with {cards} instead of {others}.", cards=all_of(extra), others=all_of(fewer)
        )
    elif extra and not fewer:
        purpose = say("Turn the same card as line 1, but move {cards} on the way.", cards=all_of(extra))
    elif fewer and not extra:
        purpose = say("Turn the same card as line 1, without moving {cards}.", cards=none_of(fewer))
    else:
        purpose = say("Turn the same card as line 1, by another way.")
    return replace(line, purpose=purpose)
