"""What a review is made of, and the thresholds of its grades."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from advisor.advice.hint.results import Suggestion
from advisor.engine import Verdict
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
POOR: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")

# The least win chance lost that earns each grade.
THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.15, "blunder"),
    (0.08, "mistake"),
    (0.04, "inaccuracy"),
    (0.01, "good"),
)
COSTLIEST = 3


def grade_for(loss: float) -> Grade:
    return next((grade for least, grade in THRESHOLDS if loss >= least), "best")


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move, judged on `before`: what the player knew then.

    `chance` is that of the best line there, and `loss` how much of it the move gave up. `luck` is what the
    cards that it showed then did to the chance. A poor move has a `better` line, and most have a broken `tip`.
    """

    number: int
    entry: RecordedMove
    words: str
    before: Position
    grade: Grade
    chance: float
    loss: float
    luck: float = 0.0
    better: Suggestion | None = None
    tip: int | None = None
    tip_reason: str = ""
    other_tips: Suggestion | None = None  # What the weights asked about would have played, if not this.

    @property
    def is_poor(self) -> bool:
        return self.grade in POOR

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "move": str(self.entry.move),
            "mark": self.entry.mark,
            "comment": self.entry.comment,
            "grade": self.grade,
            "win_chance": round(self.chance, 4),
            "loss": round(self.loss, 4),
            "luck": round(self.luck, 4),
            "better": self.better and self.better.to_json(),
            "tip": self.tip,
            "tip_reason": self.tip_reason,
            "other_tips": self.other_tips and self.other_tips.to_json(),
        }


@dataclass(frozen=True, slots=True)
class Hindsight:
    """With every card in view: the verdicts on the first and last positions, and the move that lost a win."""

    start: Verdict
    end: Verdict
    losing_move: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.start, "verdict_at_end": self.end, "losing_move": self.losing_move}


def tips_broken(moves: Iterable[ReviewedMove]) -> list[tuple[int, int]]:
    """Each tip with how often it was broken, most often first."""
    return Counter(move.tip for move in moves if move.tip).most_common()


def grade_counts(moves: Iterable[ReviewedMove]) -> dict[Grade, int]:
    counts = Counter(move.grade for move in moves)
    return {grade: counts[grade] for grade in GRADES}


@dataclass(frozen=True, slots=True)
class Review:
    """`position` is the last one, with every card that the record names. `rough` marks untrained house rules."""

    record: Record
    moves: tuple[ReviewedMove, ...]
    position: Position
    last_view: Position
    final_chance: float
    hindsight: Hindsight | None = None
    rough: bool = False
    other_weights: str | None = None

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def chances(self) -> list[float]:
        """The chance before each move, and after the last."""
        return [move.chance for move in self.moves] + [self.final_chance]

    @property
    def views(self) -> list[Position]:
        return [move.before for move in self.moves] + [self.last_view]

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    @property
    def loss(self) -> float:
        return sum(move.loss for move in self.moves)

    @property
    def costliest(self) -> list[ReviewedMove]:
        return sorted((move for move in self.moves if move.is_poor), key=lambda move: -move.loss)[:COSTLIEST]

    def to_json(self) -> dict[str, Any]:
        return {
            "won": self.won,
            "position": str(self.position),
            "start": str(self.record.start),
            "format": self.record.format,
            "comment": self.record.comment,
            "moves": [move.to_json() for move in self.moves],
            "start_chance": round(self.chances[0], 4),
            "final_chance": round(self.final_chance, 4),
            "luck": round(self.luck, 4),
            "loss": round(self.loss, 4),
            "grades": grade_counts(self.moves),
            "costliest": [move.number for move in self.costliest],
            "tips_broken": [{"tip": tip, "times": times} for tip, times in tips_broken(self.moves)],
            "hindsight": self.hindsight and self.hindsight.to_json(),
            "rough": self.rough,
        }


@dataclass(frozen=True, slots=True)
class Habits:
    """Several reviews taken together, each under a name."""

    reviews: dict[str, Review]

    @property
    def moves(self) -> list[ReviewedMove]:
        return [move for review in self.reviews.values() for move in review.moves]

    def to_json(self) -> dict[str, Any]:
        reviews = self.reviews.values()
        return {
            "games": len(reviews),
            "wins": sum(review.won for review in reviews),
            "grades": grade_counts(self.moves),
            "tips_broken": [{"tip": tip, "times": times} for tip, times in tips_broken(self.moves)],
            "reviews": [{"name": name, **review.to_json()} for name, review in self.reviews.items()],
        }
