"""What a tip is made of, and the lists that the tips' files fill."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from advisor.board.kernels import small_kernel
from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.game.position import Rules
from advisor.tips.sheet import Outlook, Play, Sheet

KNOWN, UNKNOWN = "known_stock", "unknown_stock"
STOCKS = (KNOWN, UNKNOWN)

MoveScorer = Callable[[Sheet, Table, Spot, Play], None]
EndingScorer = Callable[[Sheet, Outlook, Outlook, bool], None]


@dataclass(frozen=True, slots=True)
class Weight:
    """One number that a tip is judged by. `Tip.weight` describes the fields."""

    tip: int
    name: str
    meaning: str
    low: float
    high: float
    defaults: dict[str, float]
    says: Message | None
    says_reversed: Message | None
    warns: int
    matters: Callable[[Rules, str], bool]


TIP_NAMES: dict[int, Message] = {}
WEIGHTS: list[Weight] = []
MOVE_SCORERS: list[MoveScorer] = []
ENDING_SCORERS: list[EndingScorer] = []


class Tip:
    def __init__(self, number: int, name: Message) -> None:
        assert number not in TIP_NAMES, f"two files claim to be tip {number}"
        self.number, TIP_NAMES[number] = number, name

    def weight(
        self,
        name: str,
        meaning: str,
        *,
        between: tuple[float, float],
        known: float | None = None,
        unknown: float | None = None,
        says: Message | None = None,
        says_reversed: Message | None = None,
        warns: int = 0,
        matters: Callable[[Rules, str], bool] = lambda rules, stock: True,
    ) -> int:
        """Declare a weight, and return the number by which the tip's scoring names it.

        between:        Its range. Keep the sign that the tip asks for, so that a tuned tip means what it says.
        known, unknown: Its defaults with the stock known and unknown. Without one, it has no use with that stock.
        says:           The reason shown. {card} is the card moved, {others} are the cards that make it so, and
                        {column} and {count} tell where the card lay and how many lay face down under it.
        says_reversed:  The reason, when a line leaves fewer of the thing weighed than there were.
        warns:          Above zero, the cost is reason enough to hold a move back. The highest is the one told.
        matters:        Whether it can change play under these rules, with this stock. If not, it is not tuned.
        """
        assert all(name != other.name for other in WEIGHTS), f"two weights are named {name}"
        defaults = {
            stock: float(value) for stock, value in zip(STOCKS, (known, unknown), strict=True) if value is not None
        }
        WEIGHTS.append(Weight(self.number, name, meaning, *between, defaults, says, says_reversed, warns, matters))
        return len(WEIGHTS) - 1


def scores_moves(scorer: MoveScorer) -> MoveScorer:
    """Marks the kernel that is shown each move of a line.

    Points for a move that can be undone must be repaid by undoing it, or the advice could go in circles.
    """
    MOVE_SCORERS.append(small_kernel(scorer))
    return scorer


def scores_endings(scorer: EndingScorer) -> EndingScorer:
    """Marks the kernel that is shown what a line starts from and what it leaves."""
    ENDING_SCORERS.append(small_kernel(scorer))
    return scorer
