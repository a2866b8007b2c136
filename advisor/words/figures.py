"""What a game is worth, as it is shown: a chance in percent, or in play for score a number of cards."""

from __future__ import annotations

from typing import NamedTuple

from advisor.game.goals import Goal, money
from advisor.words.language import say


class Scale(NamedTuple):
    """Every difference that is told is one between two figures shown, so that figures always add up."""

    goal: Goal = "win"

    @property
    def is_score(self) -> bool:
        return self.goal != "win"

    def points(self, worth: float) -> int:
        """Hundredths of a chance, or tenths of a card."""
        return round((520 if self.is_score else 100) * worth)

    def between(self, before: float, after: float) -> int:
        return self.points(after) - self.points(before)

    def amount(self, points: int) -> str:
        return f"{points / 10:.1f}" if self.is_score else str(points)

    def signed(self, points: int) -> str:
        return "+" * (points > 0) + self.amount(points) if points else "0"

    def figure(self, worth: float) -> str:
        return self.amount(self.points(worth)) + "%" * (not self.is_score)

    def in_json(self, worth: float) -> float:
        return round(52 * worth, 2) if self.is_score else round(worth, 4)

    @property
    def title(self) -> str:
        return say("Cards expected home") if self.is_score else say("Win chance")


def money_words(cards_home: float, decimals: int = 0) -> str:
    """What a Vegas game with this many cards home wins or loses."""
    dollars = round(money(cards_home), decimals)
    return f"{'-' if dollars < 0 else '+'}${abs(dollars):.{decimals}f}"
