"""What the two rankings, by the tips and by chance, have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from advisor.advice.hint.comparing import Contrast, Finding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.results import Suggestion
from advisor.engine import Plan, Planner
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position


class Ranking(ABC):
    remembers = False  # Whether it plans with face-down cards that the player has seen.

    def __init__(self, position: Position, planner: Planner, plan: Plan) -> None:
        self.position, self.planner, self.plan = position, planner, plan

    @abstractmethod
    def _lines(self, top: int) -> Iterable[Line]:
        """Lines that may be worth showing, the best first. No more are read than are needed."""

    @abstractmethod
    def _line_after(self, opening: Line) -> Line:
        """The best line that starts with these moves."""

    @abstractmethod
    def _suggestion(self, line: Line) -> Suggestion: ...

    @abstractmethod
    def _place(self, suggestion: Suggestion) -> tuple[float, ...]:
        """What to sort by, below the first."""

    @abstractmethod
    def _rule_against(self, other: Suggestion, above: Suggestion) -> str | None:
        """If `other` has the higher figure, the rule that puts it lower all the same."""

    @abstractmethod
    def is_proved(self, suggestion: Suggestion) -> bool:
        """Whether the line is known to keep a win."""

    @abstractmethod
    def because(self, contrast: Contrast) -> Finding:
        """Why the better line wins."""

    @abstractmethod
    def objection(self, best: Ending, move: CardMove) -> Finding | None:
        """What is wrong with a tempting move that the best line leaves. Its clause follows the move's name."""

    def notes(self, shown: list[Suggestion]) -> Iterator[str]:
        return iter(())

    def suggestions(self, top: int) -> list[Suggestion]:
        kept: list[Ending] = []
        for line in self._lines(top):
            ending = Ending(self.position, line)
            if not any(self._adds_nothing(ending, earlier) for earlier in kept):
                kept.append(ending)
            if len(kept) >= top:
                break
        return self._in_order([self._suggestion(ending.line) for ending in kept])

    def every_move(self, best: Suggestion) -> list[Suggestion]:
        """The best line for each legal move."""
        moves = [move for move in self.position.legal_moves() if move != best.line[0]]
        return self._in_order([best, *(self._suggestion(self._line_after((move,))) for move in moves)])

    def compared(self, best: Suggestion, opening: Line) -> Suggestion:
        if best.line[: len(opening)] == opening:
            return best
        other = self._suggestion(self._line_after(opening))
        return replace(other, ranked_lower=self._rule_against(other, best))

    def _in_order(self, suggestions: list[Suggestion]) -> list[Suggestion]:
        best, *others = suggestions
        ordered = [best, *sorted(others, key=self._place)]
        if self.is_proved(best) and not self.remembers:
            ordered.sort(key=lambda line: len(line.line) if self.is_proved(line) else float("inf"))
        return [
            replace(
                other, ranked_lower=next(filter(None, (self._rule_against(other, up) for up in ordered[:at])), None)
            )
            for at, other in enumerate(ordered)
        ]

    def _adds_nothing(self, line: Ending, shown: Ending) -> bool:
        """Whether a line starts or ends like one that is shown, or only has more or fewer moves that do not matter."""
        if _opening(line) == _opening(shown) or line.position.outcome() == shown.position.outcome():
            return True
        if not shown.moved or line.turning != shown.turning:
            return False
        extra, missing = Counter(line.moved) - Counter(shown.moved), Counter(shown.moved) - Counter(line.moved)
        if missing:
            return bool(line.moved) and not extra and missing.keys() <= set(self.plan.forced)
        if not any(card in shown.position.talon or not shown.can_move(card) for card in extra):
            return True  # They can all wait.
        at_hand = shown.stock_plays + [up[-1] for _, up in shown.position.columns if up]
        gets_home = [card for card in extra if line.position.is_home(card) and not shown.position.is_home(card)]
        gains_home = any(card not in at_hand or not shown.position.is_ready(card) for card in gets_home)
        gains_turn = not set(line.turn_ups) <= set(shown.turn_ups)
        return not (gains_home or gains_turn or len(line.stock_plays) > len(shown.stock_plays))


def _opening(ending: Ending) -> object:
    """The first card moved, and where it goes. One empty column is as good as another."""
    move = next((move for move in ending.start.up_to_unknown_draw(ending.line) if isinstance(move, CardMove)), None)
    return move.card if move and move.column and not ending.start.columns[move.column - 1].up else move
