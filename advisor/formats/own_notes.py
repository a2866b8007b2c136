"""The advisor's own comments, `# [advisor: …]`, in which a position or a record keeps what its fields cannot hold.

Those that hold a review's remarks are dropped on reading, so that they never pile up.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import get_args

from advisor.formats.card_text import parse_card, parse_pile, split_comment
from advisor.game.assumptions import Assumptions, Doubt
from advisor.game.errors import Message, RecordError, quoted
from advisor.game.goals import Goal
from advisor.game.places import Place
from advisor.game.position import Position
from advisor.game.sending_up import BY_HAND, SendingUp, Which
from advisor.game.stages import Namings

RECORD_VERSION = 3
STOCK_KNOWN, HINTED = "stock known", "played with hints"
_DEPTH_UNKNOWN, _PICTURE, _MIRRORED = "waste depth unknown", "read from a picture", "column 1 is on the right"
_VEGAS_REDEALS = "the redeals are those of Vegas for that draw"
_NOTE = re.compile(r"\[advisor: ([^\[\]]*)\]")
_CARD = "[2-9TJQKA][CDHS]"
_PILE = "(?:column )?([1-7]|foundations|waste|stock)(?:(?<=[1-7]) may have ([0-6]) face down)?"
_DOUBT = f"in doubt: (?:({_CARD}) or ({_CARD})|{_PILE})"


def as_comment(note: str) -> str:
    return f"[advisor: {note.replace('[', '(').replace(']', ')')}]"


def comment_lines(notes: Iterable[str]) -> str:
    return "".join(f"# {as_comment(note)}\n" for note in notes)


def authors_words(comments: Iterable[str]) -> str:
    return "\n".join(filter(None, (_NOTE.sub("", comment).strip() for comment in comments)))


def assumption_notes(position: Position) -> Iterator[str]:
    assumed = position.assumptions
    yield from [_PICTURE] * assumed.from_picture + [_MIRRORED] * assumed.is_mirrored
    yield from [f"draw {position.rules.draw} assumed"] * assumed.draw + [_DEPTH_UNKNOWN] * assumed.depth_is_unknown
    yield from [_VEGAS_REDEALS] * assumed.redeals
    for pile, card, other, face_down in assumed.doubts:
        count = "" if face_down is None else f" may have {face_down} face down"
        yield f"in doubt: {card} or {other}" if card else f"in doubt: {'column ' * pile.isdigit()}{pile}{count}"


def goal_notes(goal: Goal | None) -> list[str]:
    return [f"goal {goal}"] * (goal not in (None, "win"))


def seen_notes(seen: Namings, position: Position) -> Iterator[str]:
    """Each pile is listed as a position lists it, up to its last card that was seen."""

    def pile_and_depth(place: Place) -> tuple[str, int]:
        drawn = len(position.waste)
        if place.column or place.depth < drawn:
            return str(place.column or "waste"), place.depth
        return "stock", place.depth - drawn

    for pile, group in groupby(sorted((*pile_and_depth(place), card) for place, card in seen), lambda row: row[0]):
        cards = {depth: card for _, depth, card in group}
        yield f"seen in {pile}: " + " ".join(str(cards.get(depth, "?")) for depth in range(max(cards) + 1))


class OwnNotes:
    """Those of some lines of text. Each must be the whole of its comment."""

    def __init__(self, text: str) -> None:
        comments = (split_comment(line)[1] for line in text.splitlines() if "[advisor: " in line)
        self.notes = dict.fromkeys(match[1] for match in map(_NOTE.fullmatch, comments) if match)
        if (version := self._first("format ([0-9]{1,9})")) and int(version) > RECORD_VERSION:
            problem = Message("this advisor reads version {version} of the format. Upgrade it.", version=RECORD_VERSION)
            raise RecordError(problem)

    def __contains__(self, note: str) -> bool:
        return note in self.notes

    def _matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return filter(None, map(re.compile(pattern).fullmatch, self.notes))

    def _first(self, pattern: str) -> str | None:
        return next((match[1] for match in self._matches(pattern)), None)

    @property
    def assumed_draw(self) -> int | None:
        return int(draw) if (draw := self._first("draw ([13]) assumed")) else None

    @property
    def has_vegas_redeals(self) -> bool:
        return _VEGAS_REDEALS in self

    @property
    def goal(self) -> Goal | None:
        return next((goal for goal in get_args(Goal) if f"goal {goal}" in self), None)

    @property
    def sends_up(self) -> SendingUp:
        habits = (SendingUp(which, from_waste) for which in get_args(Which) for from_waste in (True, False))
        return next((habit for habit in habits if f"auto {habit}" in self), BY_HAND)

    def added_to(self, assumptions: Assumptions) -> Assumptions:
        """A doubt about a card has no pile yet: `Position.assuming` finds it."""
        doubts = [
            Doubt(pile, face_down=int(count) if count else None)
            if pile
            else Doubt("", parse_card(card), parse_card(other))
            for card, other, pile, count in map(re.Match.groups, self._matches(_DOUBT))
        ]
        for match in self._matches(f"not seen for sure:((?: {_CARD}){{1,52}})"):  # As version 2 has it.
            doubts += [Doubt("", card, card.twin) for card in parse_pile(match[1]) if card]
        waste = "unknown" if _DEPTH_UNKNOWN in self else assumptions.waste
        return replace(
            assumptions, waste=waste, doubts=tuple(doubts), from_picture=_PICTURE in self, is_mirrored=_MIRRORED in self
        )

    def seen_in(self, position: Position) -> Namings:
        piles = {str(number): (number, 0, len(down)) for number, (down, _) in enumerate(position.columns, 1)}
        piles |= {"waste": (0, 0, len(position.waste)), "stock": (0, len(position.waste), len(position.stock))}
        seen = []
        for match in self._matches(rf"seen in ([1-7]|waste|stock):((?: (?:{_CARD}|\?))+)"):
            (column, first, size), cards = piles[match[1]], parse_pile(match[2])
            if len(cards) > size:
                problem = Message(
                    "{note} lists more hidden cards than that pile has. Delete it.", note=quoted(match[0])
                )
                raise RecordError(problem)
            seen += [(Place(column, depth), card) for depth, card in enumerate(cards, first) if card]
        return tuple(sorted(seen))
