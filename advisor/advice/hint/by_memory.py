"""Suggestions for a player who remembers some face-down cards, and what is said of each kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.advice.hint.by_chance import ByChance
from advisor.advice.hint.comparing import Contrast, Finding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.results import Suggestion
from advisor.game.cards import Card
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.words.language import say
from advisor.words.move_words import all_of, listed

if TYPE_CHECKING:
    from advisor.engine import Chances, Rated

MOST_TURNS_NAMED = 6


class ByMemory(ByChance):
    """`known` is the position with those cards named."""

    remembers = True

    def __init__(self, chances: Chances, known: Position) -> None:
        super().__init__(chances)
        self.known = known

    def _lines(self, top: int) -> Iterator[Line]:
        yield self._noted(self.chances.best)
        yield from map(self._noted, self.chances.best_lines())

    def _suggestion(self, line: Line) -> Suggestion:
        suggestion = super()._suggestion(line)
        is_lost = self.plan.wins is False and self.planner.goal == "win"
        return replace(suggestion, win_chance=0.0, basis="proved") if is_lost else suggestion

    def _rule_against(self, other: Suggestion, above: Suggestion) -> str | None:
        return say("It is about as good.") if (other.win_chance or 0) > (above.win_chance or 0) else None

    def because(self, contrast: Contrast) -> Finding:
        better, other = (self._rated[line.line] for line in (contrast.better, contrast.other))
        if self.plan.wins is False:
            return Finding(say("neither can win, but {better} leaves more play in the game", better=contrast.names[0]))
        return by_the_guesses(contrast, better, other)

    def objection(self, best: Ending, move: CardMove) -> Finding | None:
        return None  # What a move spoils may lie face down, where the board cannot show it.

    def notes(self, shown: list[Suggestion]) -> Iterator[str]:
        if not (recall := self._rated[shown[0].line].recall):
            return
        if self.plan.wins:
            yield say("A sure win: every card is known now. Follow the hints, and the game is won.")
        elif self.plan.wins is False:
            yield from self._on_a_lost_try()
            return
        else:
            yield say("The best chance, with {count} cards still unknown.", count=len(self.known.unknown_cards))
        if recall.cards:
            yield say("{card} lies under {cover}.", card=recall.cards[0].symbol, cover=self._on(recall.cards[0]).symbol)
        later = recall.cards[1:]
        if recall.column and 0 < len(later) <= MOST_TURNS_NAMED:
            yield say(
                "The plan goes on to turn {cards}, and then an unknown card in column {column}.",
                cards=all_of(later, MOST_TURNS_NAMED),
                column=recall.column,
            )
        elif recall.column and recall.cards:
            yield say("The plan goes on to an unknown card in column {column}.", column=recall.column)

    def _on(self, card: Card) -> Card:
        pile = next(down + up for down, up in self.known.columns if card in down)
        cover = pile[pile.index(card) + 1]
        assert cover
        return cover

    def _on_a_lost_try(self) -> Iterator[str]:
        if self.known.unknown_cards:
            yield say("This try is lost: no order of moves wins, however the unknown cards lie.")
        else:
            yield say("This try is lost: no order of moves wins.")
        columns = sorted(
            {line.recall.column for line in self.chances.best_lines() if line.recall and line.recall.column}
        )
        if columns[1:]:
            yield say(
                "For the next try, it is still worth turning the unknown cards in columns {columns}.",
                columns=listed(list(map(str, columns))),
            )
        elif columns:
            yield say(
                "For the next try, it is still worth turning the unknown card in column {column}.", column=columns[0]
            )


def by_the_guesses(contrast: Contrast, better: Rated, other: Rated) -> Finding:
    """The reason is in the face-down cards, so it is told as it was found."""
    names = dict(zip(("better", "other"), contrast.names, strict=True))
    ours, theirs = better.recall, other.recall
    if better.exact and other.exact and better.chance == other.chance == 1:
        return Finding(say("both are proved wins"))
    if other.exact and not other.chance:
        return Finding(say("with the cards that you have seen, the game cannot be won after {other}", **names))
    if better.exact and better.chance == 1:
        return Finding(say("{better} is a sure win, and none was found after {other}", **names))
    if ours and theirs and ours.tried == theirs.tried and ours.won > theirs.won + 1:
        counts = {"tried": ours.tried, "won": ours.won, "fewer": theirs.won}
        return Finding(
            say(
                "of {tried} guesses at the unknown cards, {better} can go on to win {won}, and {other} only {fewer}",
                **names,
                **counts,
            )
        )
    if better.worth - other.worth < 0.02:
        return contrast.about_equal()
    return Finding(say("no one thing decides it, but the plan of {better} leaves the easier game", **names))
