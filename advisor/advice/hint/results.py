"""What a hint is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from advisor.engine import Status
from advisor.game.cards import Card
from advisor.game.goals import Goal, goal_json
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.tips.reasons import Reason

Basis = Literal["proved", "estimated"]


@dataclass(frozen=True, slots=True)
class TipPoints:
    """What one tip gives to a line, or takes from it. `lesson` is its heading: the tip's name, or its exception's."""

    tip: int
    points: float
    reason: str
    lesson: str = ""
    facts: tuple[Reason, ...] = field(default=(), repr=False, compare=False)  # Internal: what `reason` tells.

    def to_json(self) -> dict[str, Any]:
        return {"tip": self.tip, "lesson": self.lesson, "points": self.points, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Step:
    """Some moves of a line, told as one."""

    moves: tuple[Move, ...]
    words: str

    def to_json(self) -> dict[str, Any]:
        return {"moves": list(map(str, self.moves)), "words": self.words}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A line of real moves up to the next new card. `win_chance` and its `basis` come with `think`.

    So does `expected_home`, in play for score: the cards that will be home at the end, on average.

    `tips` is the full account of its score, and `deciding` the few of those that matter most. `ranked_lower` says
    which rule puts it below a line with a lower figure.

    A draw may cover unknown cards, which some apps show. The line then stops there, and `plan` has all the steps
    that are meant if nothing new is seen. The purpose, the words and the figures are the plan's.
    """

    line: tuple[Move, ...]
    words: str
    tips: tuple[TipPoints, ...]
    win_chance: float | None = None
    basis: Basis | None = None
    purpose: str = ""
    steps: tuple[Step, ...] = ()
    deciding: tuple[TipPoints, ...] = ()
    ranked_lower: str | None = None
    expected_home: float | None = None
    plan: tuple[Step, ...] = ()

    @property
    def score(self) -> float:
        return round(sum(tip.points for tip in self.tips), 2)

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return self.plan or self.steps

    @property
    def all_moves(self) -> tuple[Move, ...]:
        return tuple(move for step in self.plan for move in step.moves) or self.line

    @property
    def first_card_move(self) -> CardMove | None:
        return next((move for move in self.all_moves if isinstance(move, CardMove)), None)

    def to_json(self) -> dict[str, Any]:
        chance = {} if self.win_chance is None else {"win_chance": self.win_chance, "basis": self.basis}
        tips = [tip.to_json() for tip in self.tips]
        return {
            "line": list(map(str, self.line)),
            "words": self.words,
            "purpose": self.purpose,
            "steps": [step.to_json() for step in self.steps],
            **({"plan": [step.to_json() for step in self.plan]} if self.plan else {}),
            "score": self.score,
            "tips": tips,
            "deciding": [tip.to_json() for tip in self.deciding],
            **({"ranked_lower": self.ranked_lower} if self.ranked_lower else {}),
            **chance,
            **({} if self.expected_home is None else {"expected_home": self.expected_home}),
        }


@dataclass(frozen=True, slots=True)
class HeldBack:
    """A tempting move that the best line leaves unplayed, and the tip that says why."""

    move: CardMove
    words: str
    tip: int
    reason: str
    sentence: str = ""  # All of it, as it is shown.

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move), "words": self.words, "tip": self.tip, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Hint:
    """The advice for one position. `because` says why the first suggestion beats the second.

    `compared` is the line of the move that `why` asked about, and `comparison` says how it stands to the first.
    """

    position: Position
    status: Status
    weights: str
    suggestions: tuple[Suggestion, ...] = ()
    held_back: tuple[HeldBack, ...] = ()
    notes: tuple[str, ...] = ()
    nudge: str = ""
    compared: Suggestion | None = None
    because: str | None = None
    comparison: str | None = None
    goal: Goal = "win"

    @property
    def card_to_move(self) -> Card | None:
        move = self.suggestions[0].first_card_move if self.suggestions else None
        return move.card if move else None

    def to_json(self) -> dict[str, Any]:
        return {
            "position": str(self.position),
            "status": self.status,
            "weights": self.weights,
            **goal_json(self.goal),
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "because": self.because,
            "held_back": [held.to_json() for held in self.held_back],
            "notes": list(self.notes),
            "nudge": self.nudge,
            **({"why": self.compared.to_json(), "comparison": self.comparison} if self.compared else {}),
        }
