"""What a hint is made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from advisor.engine import Status
from advisor.game.cards import Card
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position

Basis = Literal["proved", "estimated", "rough"]


@dataclass(frozen=True, slots=True)
class TipPoints:
    """What one tip gives to a line, or takes from it."""

    tip: int
    points: float
    reason: str

    def to_json(self) -> dict[str, Any]:
        return {"tip": self.tip, "points": self.points, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A line of real moves up to the next new card. `win_chance` and its `basis` come with `think`."""

    line: tuple[Move, ...]
    words: str
    tips: tuple[TipPoints, ...]
    win_chance: float | None = None
    basis: Basis | None = None

    @property
    def score(self) -> float:
        return round(sum(tip.points for tip in self.tips), 2)

    def points_for(self, tip: int) -> float:
        return sum(points.points for points in self.tips if points.tip == tip)

    @property
    def first_card_move(self) -> CardMove | None:
        return next((move for move in self.line if isinstance(move, CardMove)), None)

    def to_json(self) -> dict[str, Any]:
        chance = {} if self.win_chance is None else {"win_chance": self.win_chance, "basis": self.basis}
        tips = [tip.to_json() for tip in self.tips]
        return {
            "line": list(map(str, self.line)),
            "words": self.words,
            "score": self.score,
            "tips": tips,
            **chance,
        }


@dataclass(frozen=True, slots=True)
class HeldBack:
    """A tempting move that the best line leaves unplayed, and the tip that says why."""

    move: CardMove
    words: str
    tip: int
    reason: str

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move), "words": self.words, "tip": self.tip, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Hint:
    """The advice for one position. `compared` is the line of the move that `why` asked about."""

    position: Position
    status: Status
    weights: str
    suggestions: tuple[Suggestion, ...] = ()
    held_back: tuple[HeldBack, ...] = ()
    notes: tuple[str, ...] = ()
    nudge: str = ""
    compared: Suggestion | None = None

    @property
    def card_to_move(self) -> Card | None:
        move = self.suggestions[0].first_card_move if self.suggestions else None
        return move.card if move else None

    def to_json(self) -> dict[str, Any]:
        return {
            "position": str(self.position),
            "status": self.status,
            "weights": self.weights,
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "held_back": [held.to_json() for held in self.held_back],
            "notes": list(self.notes),
            "nudge": self.nudge,
            **({"why": self.compared.to_json()} if self.compared else {}),
        }
