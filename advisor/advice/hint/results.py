"""What a hint is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from advisor.engine import Status, Verdict
from advisor.formats.json_results import Json, goal_name, json_of
from advisor.game.cards import Card
from advisor.game.goals import Goal
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.tips.reasons import Cause, Reason

Basis = Literal["proved", "estimated"]


@dataclass(frozen=True, slots=True)
class TipPoints:
    """What one tip gives to a line, or takes from it. `lesson` is its heading: the tip's name, or its exception's."""

    tip: int
    points: float
    reason: str
    lesson: str = ""
    facts: tuple[Reason, ...] = field(default=(), repr=False, compare=False)  # Internal: what `reason` tells.

    def to_json(self) -> Json:
        return json_of(self, "tip lesson points reason")


@dataclass(frozen=True, slots=True)
class Step:
    """Some moves of a line, told as one."""

    moves: tuple[Move, ...]
    words: str

    def to_json(self) -> Json:
        return json_of(self, "moves words")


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

    def to_json(self) -> Json:
        return json_of(
            self, "line words purpose steps score tips deciding", "plan ranked_lower win_chance basis expected_home"
        )


@dataclass(frozen=True, slots=True)
class HeldBack:
    """A tempting move that the best line leaves unplayed, and the tip that says why."""

    move: CardMove
    words: str
    tip: int
    reason: str
    sentence: str = ""  # All of it, as it is shown.
    cause: Cause | None = field(default=None, repr=False, compare=False)  # Internal: what `reason` tells.

    def to_json(self) -> Json:
        return json_of(self, "move words tip reason")


@dataclass(frozen=True, slots=True)
class WayBack:
    """What to do once a try is lost: "undo" so many `moves`, "restart", or "stop", if the deal is proved lost."""

    kind: Literal["undo", "restart", "stop"]
    words: str
    moves: int = 0

    def to_json(self) -> Json:
        return json_of(self, "kind moves words")


@dataclass(frozen=True, slots=True)
class Hint:
    """The advice for one position. `because` says why the first suggestion beats the second.

    `compared` is the line of the move that `why` asked about, and `comparison` says how it stands to the first.
    `with_draw_1` is the status for draw 1, where draw 3 was only assumed and leaves no way forward.

    With `remember` there is a `verdict` on this try. In a game whose try is over or lost, there is a `way_back`.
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
    with_draw_1: Status | None = None
    verdict: Verdict | None = None
    way_back: WayBack | None = None

    @property
    def board(self) -> Position:
        """The position with only those face-down cards named that the advice has used."""
        return self.position if self.verdict else self.position.hide_face_down()

    @property
    def card_to_move(self) -> Card | None:
        move = self.suggestions[0].first_card_move if self.suggestions else None
        return move.card if move else None

    def to_json(self) -> Json:
        told = json_of(
            self,
            "position status weights suggestions because held_back notes nudge",
            "with_draw_1 verdict way_back",
            goal=goal_name(self.goal),
        )
        return told | (json_of(self, "comparison", why=self.compared) if self.compared else {})
