"""Why a line is good or poor, as data that the plain rules can confirm. `words` turns these into sentences."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

from advisor.game.cards import Card
from advisor.game.errors import Message
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.tip import Weight


class Reason(NamedTuple):
    """Why a tip gave points to one line, or took them."""

    kind: int  # The weight that it comes from.
    points: float
    move: int | None  # The place in the line of the move that it is about; None for what the line leaves behind.
    card: Card | None
    others: tuple[Card, ...]
    column: int | None
    face_down: int
    sense: Literal["plain", "lost", "used"] = "plain"  # Which of the weight's sentences tells it.
    redeals: int | None = None  # Left at the move.

    @property
    def weight(self) -> Weight:
        return WEIGHTS[self.kind]

    @property
    def tip(self) -> int:
        return self.weight.tip

    def told_apart(self, played: Collection[Card]) -> list[Reason]:
        """The reason itself. But cards that no longer count are split: those that the line played, and the rest."""
        if not self.weight.says_lost or (self.points > 0) == (self.weight.high > 0):
            return [self]
        each = self.points / len(self.others)
        used = tuple(card for card in self.others if card in played)
        lost = tuple(card for card in self.others if card not in played)
        parts = (
            self._replace(points=each * len(used), others=used, sense="used"),
            self._replace(points=each * len(lost), others=lost, sense="lost"),
        )
        return [part for part in parts if part.others]


CauseKind = Literal[
    "takes_place", "takes_column", "sent_up", "wrong_king", "out_of_reach", "frees", "into_reach", "passes",
    "last_pass", "ladder", "stock_out", "vanishes", "saves_redeal", "comes_again", "after_the_draw", "turns",
    "can_wait", "next_turn", "turn_ready", "deeper", "clears", "unseen_place", "unseen_column", "unseen_sent_up",
    "unseen", "stock_play", "in_reserve", "columns_first", "keeps_line", "needless", "safe_first", "shares_place",
    "covers", "locks", "too_soon", "free_look", "dead", "dead_if", "lost_if", "uncovers", "deeper_first",
    "stock_place", "reaches", "empties", "can_follow", "buries", "shifts",
]  # fmt: skip


class Cause(NamedTuple):
    """A difference between two lines that favours the first. `words.cause_words` has what each kind claims."""

    kind: CauseKind
    cards: tuple[Card, ...] = ()
    by: Card | None = None  # The card whose move makes the difference.
    on: Card | None = None  # The card whose place is at stake, or a second one that shifts the threes.
    numbers: tuple[int, ...] = ()
    weights: tuple[int, ...] = ()  # Those by which the tips count it. The first gives its tip and lesson,
    is_by_the_book: bool = True  # unless the tip itself does not speak of this case.
    stranded: Card | None = None  # The card that the poorer line seems to leave with no move at all.

    @property
    def tip(self) -> int | None:
        return WEIGHTS[self.weights[0]].tip if self.weights and self.is_by_the_book else None

    @property
    def lesson(self) -> Message | None:
        return WEIGHTS[self.weights[0]].lesson if self.tip else None
