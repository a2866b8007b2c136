"""What a review is made of, and the thresholds of its grades."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from advisor.advice.hint.results import Suggestion
from advisor.advice.review.between_attempts import AttemptChange
from advisor.advice.review.habits import Habit, HabitKind, habits_in
from advisor.engine import Verdict
from advisor.formats.json_results import Json, goal_name, json_of, source_json
from advisor.game.goals import Goal
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove
from advisor.tips.reasons import Cause
from advisor.words.figures import Scale
from advisor.words.language import Language

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
POOR: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")

# The fewest points lost that earn each grade: of chance, or in play for score tenths of a card.
THRESHOLDS: dict[Grade, tuple[int, int]] = {"blunder": (15, 50), "mistake": (8, 25), "inaccuracy": (4, 10)}
LEAST_LOSS = 0.01  # A move that loses less is among the best.
COSTLIEST = 3

Result = Literal["won", "lost", "stuck", "open"]


def grade_for(scale: Scale, worth: float, loss: float) -> Grade:
    points = scale.between(worth - loss, worth)
    poor = (grade for grade, least in THRESHOLDS.items() if points >= least[scale.is_score])
    return "best" if loss < LEAST_LOSS else next(poor, "good")


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move, judged on `before`: what the player knew then.

    `chance` is that of the best line there, and `loss` how much of it the move gave up. `luck` is what the
    cards that it showed then did to the chance. A poor move has a `better` line and a sentence on its `cost`, and
    most have a broken `tip`. `lost_the_game` marks the move that hindsight blames.

    In play for score, those three figures are shares of the deck that will go home, and `win_chance` is apart.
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
    goal: Goal = "win"
    win_chance: float | None = None
    habit: HabitKind | None = None
    by_the_tips: bool = False  # Whether the tips would have played this poor move too. It then breaks none.
    cause: Cause | None = field(default=None, repr=False, compare=False)  # Internal: what `cost` tells.

    @property
    def scale(self) -> Scale:
        return Scale(self.goal)

    @property
    def loss_points(self) -> int:
        return self.scale.between(self.chance - self.loss, self.chance)

    @property
    def luck_points(self) -> int:
        return self.scale.between(self.chance - self.loss, self.chance - self.loss + self.luck)

    @property
    def is_poor(self) -> bool:
        return self.grade in POOR

    def to_json(self) -> Json:
        scale = self.scale
        return json_of(
            self,
            "number grade better tip tip_reason lesson cost habit by_the_tips lost_the_game other_tips",
            **json_of(self.entry, "move mark comment"),
            win_chance=round(self.chance if self.win_chance is None else self.win_chance, 4),
            loss=scale.in_json(self.loss),
            luck=scale.in_json(self.luck),
        ) | ({"expected_home": scale.in_json(self.chance)} if scale.is_score else {})


@dataclass(frozen=True, slots=True)
class Hindsight:
    """With every card in view: the verdicts on the first and last positions, and the move that lost a win."""

    start: Verdict
    end: Verdict
    losing_move: int | None = None

    def to_json(self) -> Json:
        return json_of(self, "losing_move", verdict=self.start, verdict_at_end=self.end)


def tips_broken(moves: Iterable[ReviewedMove]) -> list[tuple[int, int]]:
    """Each tip with how often it was broken, most often first."""
    return Counter(move.tip for move in moves if move.tip).most_common()


def grade_counts(moves: Iterable[ReviewedMove]) -> dict[Grade, int]:
    counts = Counter(move.grade for move in moves)
    return {grade: counts[grade] for grade in GRADES}


def _tallies(moves: Sequence[ReviewedMove]) -> Json:
    broken = [{"tip": tip, "times": times} for tip, times in tips_broken(moves)]
    return {"grades": grade_counts(moves), "tips_broken": broken}


@dataclass(frozen=True, slots=True)
class Review:
    """`position` is the last one, with every card that the record names.

    `record` is the attempt that was graded, and `attempt` its number in the whole `game`. `draw_1_differs` says that
    draw 3 was only assumed, and that a loss found here is none with draw 1.

    The `result` is "lost" only with a proof, "stuck" if the search ran out, and "open" if play could go on.
    """

    record: Record
    moves: tuple[ReviewedMove, ...]
    position: Position
    last_view: Position
    final_chance: float
    hindsight: Hindsight | None = None
    other_weights: str | None = None
    result: Result = "open"
    earlier: tuple[Review, ...] = ()  # Of the record's earlier parts.
    goal: Goal = "win"
    final_win_chance: float | None = None  # In play for score, where `chances` are shares of the deck.
    game: Record | None = None
    attempt: int = 1
    draw_1_differs: bool = False
    lang: Language = "en"
    change: AttemptChange | None = None  # From the attempt before.

    @property
    def whole_game(self) -> Record:
        """Every attempt, with this one as it was graded."""
        attempts = list(self.game.attempts if self.game else [self.record])
        attempts[self.attempt - 1] = self.record
        return replace(attempts[-1], earlier_attempts=tuple(attempts[:-1]))

    @property
    def scale(self) -> Scale:
        return Scale(self.goal)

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
        return self.scale.between(self.chances[0], self.final_chance) + self.loss_points

    @property
    def costliest(self) -> list[ReviewedMove]:
        return sorted((move for move in self.moves if move.is_poor), key=lambda move: -move.loss_points)[:COSTLIEST]

    @property
    def habit(self) -> Habit | None:
        """The one that cost most."""
        return next(iter(habits_in(("", move) for move in self.moves)), None)

    def to_json(self) -> Json:
        record, scale = self.record, self.scale
        final = round(self.final_chance if self.final_win_chance is None else self.final_win_chance, 4)
        home = {"start_home": scale.in_json(self.chances[0]), "final_home": scale.in_json(self.final_chance)}
        return json_of(
            self,
            "won result position attempt moves hindsight habit change draw_1_differs earlier",
            **json_of(record, "start comment"),
            **source_json(record.format, record.origin, record.start),
            **_tallies(self.moves),
            goal=goal_name(self.goal),
            attempts=len(self.whole_game.attempts),
            start_chance=self.moves[0].to_json()["win_chance"] if self.moves else final,
            final_chance=final,
            luck=scale.in_json(self.luck),
            loss=scale.in_json(self.loss),
            costliest=[move.number for move in self.costliest],
        ) | (home if scale.is_score else {})


@dataclass(frozen=True, slots=True)
class Habits:
    """Several reviews taken together, each under a name."""

    reviews: dict[str, Review]

    @property
    def scale(self) -> Scale:
        return next((review.scale for review in self.reviews.values()), Scale())

    @property
    def moves(self) -> list[ReviewedMove]:
        return [move for review in self.reviews.values() for part in review.parts for move in part.moves]

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        named = self.reviews.items()
        return habits_in((name, move) for name, review in named for part in review.parts for move in part.moves)

    def to_json(self) -> Json:
        reviews = [{"name": name, **review.to_json()} for name, review in self.reviews.items()]
        return {
            "games": len(reviews),
            "wins": sum(review["won"] for review in reviews),
            **_tallies(self.moves),
            **json_of(self, "habits"),
            "reviews": reviews,
        }
