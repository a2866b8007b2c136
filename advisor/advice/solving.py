"""Whether a fully known position can be won, and how."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from advisor.advice.limits import (
    LEAST_MEGABYTES,
    LONGEST_SOLVE,
    MOST_MEGABYTES,
    SOLVE_MEGABYTES,
    SOLVE_SECONDS,
    within,
)
from advisor.advice.loading import as_loaded
from advisor.engine import Solver, Verdict
from advisor.game.arguments import checked
from advisor.game.checks import check
from advisor.game.doubts import Guess
from advisor.game.errors import Message, UnknownCardsError
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.records import Record, RecordedMove, deduce_last_card


@dataclass(frozen=True, slots=True)
class Solution:
    """`line` is every move of the win. An unknown verdict names the `limit` reached: time or memory.

    It is "guess" where there is no win, but the position was read from a picture with something assumed.
    """

    position: Position
    verdict: Verdict
    line: tuple[Move, ...]
    states: int
    limit: str | None = None

    def record(self) -> Record:
        return Record(deduce_last_card(self.position), tuple(map(RecordedMove, self.line)), stock_known=True)

    def to_json(self) -> dict[str, Any]:
        return {
            "position": str(self.position),
            "verdict": self.verdict,
            "line": list(map(str, self.line)),
            "states": self.states,
            "limit": self.limit,
        }


@checked
def solve(
    position: Position | str | Path,
    *,
    seconds: float = SOLVE_SECONDS,
    megabytes: int = SOLVE_MEGABYTES,
    progress: Callable[[int], None] | None = None,
) -> Solution:
    """Search for a win with every card in view. `progress` is told the states searched so far."""
    within("time", seconds, 0.001, LONGEST_SOLVE)
    within("memory", megabytes, LEAST_MEGABYTES, MOST_MEGABYTES)
    loaded = as_loaded(position)
    return solve_guessed(loaded.position, loaded.origin.guess, seconds, megabytes, progress)


def solve_guessed(
    position: Position,
    guess: Guess,
    seconds: float = SOLVE_SECONDS,
    megabytes: int = SOLVE_MEGABYTES,
    progress: Callable[[int], None] | None = None,
) -> Solution:
    known = deduce_last_card(check(position))
    if unknown := known.unknown_cards:
        raise UnknownCardsError(
            Message(
                "solve needs every card, but {count} are unknown: {cards}. Name them, face-down ones in [brackets], "
                "or use 'advisor hint', which needs only the cards you can see.",
                count=len(unknown),
                cards=unknown,
            )
        )
    solution = Solution(position, *Solver().solve(known, seconds, megabytes * 10**6, progress))
    if solution.verdict == "unwinnable" and guess:
        return Solution(position, "unknown", (), solution.states, "guess")
    return solution
