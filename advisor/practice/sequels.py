"""What a puzzle's answer is good for: a second card that can be turned after it, whatever the first turns out to be."""

from __future__ import annotations

from typing import NamedTuple

from advisor.game.cards import Card
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.practice.line_ends import every_end
from advisor.tips.reasons import Cause

MOST_POSITIONS, MOST_CARD_MOVES = 400, 4
_PLAIN_TO_SEE = (
    "deeper", "deeper_first", "clears", "shares_place", "unseen_place", "unseen_sent_up", "next_turn", "wrong_king",
)  # fmt: skip


class Sequel(NamedTuple):
    """The moves that turn the second card. After the tempting line, no moves get the `stuck` card off its pile."""

    line: Line
    stuck: Card


def is_plain_to_see(position: Position, cause: Cause) -> bool:
    """Other causes name a card without showing why it matters, and may as well be said of either line."""
    if cause.kind in ("takes_place", "takes_column"):
        return bool(cause.numbers[0]) and cause.by in position.talon
    return cause.kind in _PLAIN_TO_SEE


def _cards_of(line: Line) -> list[Card]:
    return [move.card for move in line if isinstance(move, CardMove)]


def _ways_on(position: Position, line: Line) -> list[Line] | None:
    ends = every_end(position.after(line), MOST_POSITIONS)
    return None if ends is None else list(ends.values())


def sequel_of(position: Position, answer: Line, tempting: Line, cause: Cause) -> Sequel | None:
    """One that plays the cause's card, unless the answer has. The answer must give up no card that could turn."""
    if not (ours := _ways_on(position, answer)) or (theirs := _ways_on(position, tempting)) is None:
        return None
    can_turn, they_can = ({_cards_of(line)[-1] for line in lines} for lines in ([answer, *ours], [tempting, *theirs]))
    if not they_can < can_turn:
        return None
    # The lines come shortest first. A longer way to the same card has a move in it that plays no part.
    shortest = {_cards_of(line)[-1]: line for line in reversed(ours)}
    gains = {last: line for last, line in shortest.items() if last not in they_can or last == _cards_of(tempting)[-1]}
    fewest = min((len(_cards_of(line)) for line in gains.values()), default=0)
    for last, line in gains.items():
        # If what is lost is the answer's own turn, the cause must name a card of the answer.
        own = _cards_of(answer)[-1:] if set(cause.cards).intersection(_cards_of(answer)) else []
        stuck = [card for card in (last, *own) if card not in they_can]
        is_plainest = len(_cards_of(line)) == fewest <= MOST_CARD_MOVES
        if stuck and is_plainest and set(cause.cards).intersection(_cards_of(answer + line)):
            return Sequel(line, stuck[0])
    return None
