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
from advisor.words.reason_words import percent

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
POOR: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")

# The fewest points of chance lost that earn each grade.
THRESHOLDS: tuple[tuple[int, Grade], ...] = ((15, "blunder"), (8, "mistake"), (4, "inaccuracy"))
LEAST_LOSS = 0.01  # A move that loses less is among the best.
COSTLIEST = 3

Result = Literal["won", "lost", "stuck", "open"]


def points_between(before: float, after: float) -> int:
    """A change of chance, as the difference of the two figures shown. So the figures of a review always add up."""
    return percent(after) - percent(before)


def grade_for(chance: float, loss: float) -> Grade:
    points = points_between(chance - loss, chance)
    return "best" if loss < LEAST_LOSS else next((grade for least, grade in THRESHOLDS if points >= least), "good")


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move, judged on `before`: what the player knew then.

    `chance` is that of the best line there, and `loss` how much of it the move gave up. `luck` is what the
    cards that it showed then did to the chance. A poor move has a `better` line and a sentence on its `cost`, and
    most have a broken `tip`. `lost_the_game` marks the move that hindsight blames.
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
    cost: str = ""
    lesson: str = ""
    lost_the_game: bool = False

    @property
    def loss_points(self) -> int:
        return points_between(self.chance - self.loss, self.chance)

    @property
    def luck_points(self) -> int:
        return points_between(self.chance - self.loss, self.chance - self.loss + self.luck)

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
            "lesson": self.lesson,
            "cost": self.cost,
            "lost_the_game": self.lost_the_game,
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
    """`position` is the last one, with every card that the record names. `rough` marks untrained house rules.

    The `result` is "lost" only with a proof, "stuck" if the search ran out, and "open" if play could go on.
    """

    record: Record
    moves: tuple[ReviewedMove, ...]
    position: Position
    last_view: Position
    final_chance: float
    hindsight: Hindsight | None = None
    rough: bool = False
    other_weights: str | None = None
    result: Result = "open"
    earlier: tuple[Review, ...] = ()  # Of the record's earlier parts.

    @property
    def parts(self) -> tuple[Review, ...]:
        return (*self.earlier, self)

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
    def loss_points(self) -> int:
        return sum(move.loss_points for move in self.moves)

    @property
    def luck_points(self) -> int:
        return points_between(self.chances[0], self.final_chance) + self.loss_points

    @property
    def costliest(self) -> list[ReviewedMove]:
        return sorted((move for move in self.moves if move.is_poor), key=lambda move: -move.loss)[:COSTLIEST]

    def to_json(self) -> dict[str, Any]:
        return {
            "won": self.won,
            "result": self.result,
            "position": str(self.position),
            "start": str(self.record.start),
            "format": self.record.format,
            **self.record.origin.to_json(),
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
            "earlier": [part.to_json() for part in self.earlier],
        }


@dataclass(frozen=True, slots=True)
class Habits:
    """Several reviews taken together, each under a name."""

    reviews: dict[str, Review]

    @property
    def moves(self) -> list[ReviewedMove]:
        return [move for review in self.reviews.values() for part in review.parts for move in part.moves]

    def to_json(self) -> dict[str, Any]:
        reviews = self.reviews.values()
        return {
            "games": len(reviews),
            "wins": sum(review.won for review in reviews),
            "grades": grade_counts(self.moves),
            "tips_broken": [{"tip": tip, "times": times} for tip, times in tips_broken(self.moves)],
            "reviews": [{"name": name, **review.to_json()} for name, review in self.reviews.items()],
        }
