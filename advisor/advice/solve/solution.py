"""What the solver found, as data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from advisor.engine import Verdict
from advisor.formats.json_results import Json, json_of
from advisor.game.assumptions import NOTHING_ASSUMED
from advisor.game.cards import Card
from advisor.game.moves import Move
from advisor.game.places import Place, deduce_last_card
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove


class StuckCard(NamedTuple):
    """A card that can never move. Both cards that it fits on lie under stuck cards.

    So does `lower`, a card of its suit, unless that is stuck itself. `covers` are those that any of them needs from
    under this one.
    """

    card: Card
    parents: tuple[Card, ...]
    lower: Card
    covers: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Ways:
    """Of the ways that the unknown cards can lie, how many were `tried`, and `won` with every card in view.

    `kept` of `checked` winnable ways can still be won after the opening. `find_out` is the unknown card to go for next:
    one that `tells` most about the verdict, or else the one that the opening shows.
    """

    won: int
    tried: int
    sampled: bool
    undecided: int = 0
    kept: int = 0
    checked: int = 0
    find_out: Place | None = None
    tells: bool = False


@dataclass(frozen=True, slots=True)
class Solution:
    """`line` is every move of the win, or in play for score of the best line found, which sends `most_home` cards home.

    `limit` says what ended a search before it had its answer: "time", "memory" or "interrupted". It is "guess" where
    there is no win, but something was guessed. No win is shorter than `at_least`.
    With cards unknown there are `ways`, and an `opening` that needs none of them. `with_draw_1` is the verdict for
    draw 1, where draw 3 was only assumed and has no win.

    With a `target`, the line sends those cards home instead, if they are `reached`. The verdict is still on the deal.
    """

    position: Position
    verdict: Verdict
    line: tuple[Move, ...]
    states: int
    limit: str | None = None
    at_least: int | None = None
    most_moves: int | None = None  # What was asked of `within`.
    most_home: int | None = None
    stuck_cards: tuple[StuckCard, ...] = ()
    ways: Ways | None = None
    opening: tuple[Move, ...] = ()
    with_draw_1: Verdict | None = None
    target: tuple[Card, ...] = ()
    reached: Literal["found", "none", "unknown"] | None = None

    @property
    def has_line(self) -> bool:
        """For the target if there is one, or else for the win."""
        return self.reached == "found" if self.target else self.verdict == "winnable"

    @property
    def is_shortest(self) -> bool:
        return self.has_line and self.at_least == len(self.line)

    @property
    def most_home_is_proved(self) -> bool:
        return self.most_home is not None and (self.verdict == "winnable" or not self.limit)

    @property
    def within(self) -> Literal["found", "none", "unknown"] | None:
        if self.most_moves is None:
            return None
        if self.has_line and len(self.line) <= self.most_moves:
            return "found"
        is_ruled_out = self.reached == "none" if self.target else self.verdict == "unwinnable"
        return "none" if is_ruled_out or (self.at_least or 0) > self.most_moves else "unknown"

    def record(self) -> Record:
        start = replace(deduce_last_card(self.position), assumptions=NOTHING_ASSUMED)  # The line holds for no other.
        return Record(start, tuple(map(RecordedMove, self.line)), stock_known=True)

    def to_json(self) -> Json:
        reply = json_of(
            self, "position verdict line states limit", "with_draw_1 target reached within at_least most_home"
        )
        if self.at_least is not None:
            reply |= {"length": len(self.line) if self.has_line else None, "shortest": self.is_shortest}
        if self.most_home is not None:
            reply["most_home_proved"] = self.most_home_is_proved
        if self.stuck_cards:
            reply["stuck_cards"] = [str(stuck.card) for stuck in self.stuck_cards]
        if ways := self.ways:
            find_out = ways.find_out and self._named(ways.find_out)
            reply |= json_of(self, "opening", ways=json_of(ways, "won tried sampled undecided"), find_out=find_out)
        return reply

    def _named(self, place: Place) -> dict[str, object]:
        """Counted from 1, as the position lists each pile."""
        drawn = len(self.position.waste)
        if place.column or place.depth < drawn:
            return {"pile": str(place.column or "waste"), "number": place.depth + 1}
        return {"pile": "stock", "number": place.depth - drawn + 1}
