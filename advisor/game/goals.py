"""What a player is after: the win, or the most cards home, for which Vegas pays."""

from __future__ import annotations

from typing import Literal

from advisor.game.position import Rules

Goal = Literal["win", "score", "vegas"]
"""The last is play for score, with the result also told as money."""

DEAL_COSTS, CARD_PAYS = 52, 5


def vegas_rules(draw: int, takeback: bool = True) -> Rules:
    """Three passes with draw 3, and one with draw 1."""
    return Rules(draw, 2 if draw == 3 else 0, takeback)


def money(cards_home: float) -> float:
    return CARD_PAYS * cards_home - DEAL_COSTS


def least_gap(goal: Goal) -> float:
    """Lines whose worths are closer are about equal: a point of chance, or a fifth of a card."""
    return 0.01 if goal == "win" else 0.2 / 52
