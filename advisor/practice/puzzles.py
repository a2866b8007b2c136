"""A puzzle, its stored form, and the set that is shipped."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from advisor.formats.card_text import parse_card
from advisor.formats.json_results import Json, json_of
from advisor.formats.reading import parse_position
from advisor.game.moves import Line, move_named
from advisor.game.position import Position
from advisor.tips.reasons import Cause

SHIPPED = Path(__file__).parent / "shipped" / "puzzles.jsonl"
AS_GOOD = 0.04  # What a review lets pass.
SOLVERS = "greedy", "textbook", "tips", "engine"  # A puzzle's level is the place of the first that solves it, from 1.


@dataclass(frozen=True)
class Puzzle:
    """Find the best way to turn a card. Its fields are plain values, and are stored as they are.

    `ends` has the chance of winning, in percent, at the ends of all good lines and of some others, and those
    `accepted` are right.
    `cause` is why the answer beats the tempting line, and `weight` names the tip's weight that it comes under, unless
    it goes beyond what the tip says. A puzzle that `is_plain` only shows its tip at work, on the cause's card.
    One that `is_open` has too many good lines to list, so the engine judges any other end. None such is shipped.
    `sequel` and `stuck` are those of its `Sequel`, if it has one.
    """

    position: str
    answer: str
    tempting: str
    tip: int
    level: int
    cause: Mapping[str, object]
    weight: str
    ends: Mapping[str, int]
    accepted: list[str]
    gap: float
    is_plain: bool = False
    is_open: bool = False
    sequel: str = ""
    stuck: str = ""

    @cached_property
    def name(self) -> str:
        return sha256(self.position.encode()).hexdigest()[:12]

    @cached_property
    def start(self) -> Position:
        return parse_position(self.position)

    @property
    def answer_line(self) -> Line:
        return tuple(map(move_named, self.answer.split()))

    @property
    def tempting_line(self) -> Line:
        return tuple(map(move_named, self.tempting.split()))

    @property
    def reason(self) -> Cause:
        told: Json = dict(self.cause)
        by, on = (parse_card(told[part]) if part in told else None for part in ("by", "on"))
        return Cause(told["kind"], tuple(map(parse_card, told["cards"].split())), by, on, tuple(told["numbers"]))

    def to_json(self) -> Json:
        return json_of(self, "position gap tip level", answer=self.answer_line, tempting=self.tempting_line)

    def stored(self) -> str:
        return json.dumps({name: getattr(self, name) for name in self.__dataclass_fields__}, separators=(",", ":"))


def spelt(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def stored_cause(cause: Cause) -> Json:
    cards = {part: str(card) for part, card in (("by", cause.by), ("on", cause.on)) if card}
    return {"kind": cause.kind, "cards": spelt(cause.cards), "numbers": list(map(int, cause.numbers)), **cards}


def puzzle_from(stored: str) -> Puzzle:
    return Puzzle(**json.loads(stored))


@cache
def shipped_puzzles() -> list[Puzzle]:
    return list(map(puzzle_from, SHIPPED.read_text("utf-8").splitlines()))
