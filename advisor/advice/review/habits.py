"""The habits that poor moves show, and the one that has cost most."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from advisor.formats.json_results import Json, json_of
from advisor.game.cards import KING
from advisor.game.errors import Message
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.tips.reasons import Cause
from advisor.words.language import phrase

if TYPE_CHECKING:
    from advisor.advice.review.grades import ReviewedMove

HabitKind = Literal[
    "waste_fits", "stock_order", "up_too_soon", "wrong_king", "shallow_pile", "hasty_turn", "draws_past",
    "empties_early",
]  # fmt: skip

# Each one's tip, its name, and what to do instead.
HABITS: dict[HabitKind, tuple[int, Message, Message]] = {
    "waste_fits": (
        5,
        Message("Playing a waste card because it fits"),
        Message("Before you play one, ask what it opens up, and which card loses its place."),
    ),
    "stock_order": (
        2,
        Message("Taking a stock card without minding the threes"),
        Message("Before you take one, check which cards will show on the next pass."),
    ),
    "up_too_soon": (
        4,
        Message("Sending a card up too soon"),
        Message("Before you send one up, ask which card could still lie on it."),
    ),
    "wrong_king": (
        8,
        Message("Giving an empty column to the first king"),
        Message("Before you fill one, ask which king turns a card or takes a waiting queen."),
    ),
    "shallow_pile": (
        7,
        Message("Digging the wrong pile"),
        Message("With a choice of cards to turn, count the face-down cards under each."),
    ),
    "hasty_turn": (
        1,
        Message("Turning a card before looking round"),
        Message("Before you turn one, look for a move that it would take away."),
    ),
    "draws_past": (
        1,
        Message("Drawing past a useful move"),
        Message("Before you draw, look at the waste's top card and at each column."),
    ),
    "empties_early": (
        9,
        Message("Emptying a column too early"),
        Message("Before you empty one, make sure that a king is about to use it."),
    ),
}


def habit_shown(position: Position, move: Move, cause: Cause | None) -> HabitKind | None:
    """By a move that was poor."""
    kind = cause.kind if cause else None
    if not isinstance(move, CardMove):
        return "draws_past"
    if move.column and move.card.rank == KING and kind in ("takes_column", "wrong_king", "unseen_column"):
        return "wrong_king"
    if move.card == position.waste_top:
        return (
            "waste_fits" if move.column else "up_too_soon" if kind in ("sent_up", "unseen_sent_up") else "stock_order"
        )
    if kind in ("deeper", "deeper_first", "clears"):
        return "shallow_pile"
    if position.turns_card(move) and kind not in ("sent_up", "unseen_sent_up"):
        return "hasty_turn"
    if not move.column:
        return "up_too_soon"
    source = position.column_of(move.card)
    return "empties_early" if source and position.columns[source - 1].up[0] == move.card else None


@dataclass(frozen=True, slots=True)
class Habit:
    """`cost` is in the points that a review shows. `example` is its clearest move, from the review called `game`.

    It has no `tip` if the tips would have played the same moves.
    """

    kind: HabitKind
    tip: int | None
    times: int
    cost: int
    example: ReviewedMove
    game: str = ""

    @property
    def name(self) -> str:
        return phrase(HABITS[self.kind][1])

    @property
    def remedy(self) -> str:
        return phrase(HABITS[self.kind][2])

    def to_json(self) -> Json:
        cost = self.cost / (10 if self.example.scale.is_score else 100)
        return json_of(self, "kind name tip times remedy game", cost=cost, example=self.example.number)


def habits_in(moves: Iterable[tuple[str, ReviewedMove]]) -> list[Habit]:
    """The costliest first. Each move comes with its game's name."""
    groups = defaultdict[HabitKind, list[tuple[str, "ReviewedMove"]]](list)
    for game, move in moves:
        if move.habit:
            groups[move.habit].append((game, move))
    habits = []
    for kind, shown in groups.items():
        own = [(game, move) for game, move in shown if not move.by_the_tips]
        game, example = max(own or shown, key=lambda named: (named[1].cause is not None, named[1].loss_points))
        cost = sum(move.loss_points for _, move in shown)
        habits.append(Habit(kind, HABITS[kind][0] if own else None, len(shown), cost, example, game))
    return sorted(habits, key=lambda habit: -habit.cost)
