"""What a tip is made of, and the lists that the tips' files fill."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from advisor.board.kernels import small_kernel
from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.game.position import Rules
from advisor.tips.sheet import Outlook, Play, Sheet

KNOWN, UNKNOWN, LIMITED = "known_stock", "unknown_stock", "few_redeals"
STOCKS = (KNOWN, UNKNOWN, LIMITED)
FEW_REDEALS = 5  # With this many left or fewer, each draw is a decision, and the third set of weights is in force.

MoveScorer = Callable[[Sheet, Table, Spot, Play], None]
EndingScorer = Callable[[Sheet, Outlook, Outlook, bool], None]


@dataclass(frozen=True, slots=True)
class Weight:
    """One number that a tip is judged by. `Tip.weight` describes the fields."""

    tip: int
    name: str
    meaning: Message
    lesson: Message
    low: float
    high: float
    defaults: dict[str, float]
    says: Message | None
    says_lost: Message | None
    says_used: Message | None
    minor: bool
    warns: int
    matters: Callable[[Rules, str], bool]


TIP_NAMES: dict[int, Message] = {}
WEIGHTS: list[Weight] = []
MOVE_SCORERS: list[MoveScorer] = []
ENDING_SCORERS: list[EndingScorer] = []


def has_few_redeals(rules: Rules) -> bool:
    return rules.redeals is not None and rules.redeals <= FEW_REDEALS


class Tip:
    def __init__(self, number: int, name: Message) -> None:
        assert number not in TIP_NAMES, f"two files claim to be tip {number}"
        self.number, self.name, TIP_NAMES[number] = number, name, name

    def weight(
        self,
        name: str,
        meaning: Message,
        *,
        between: tuple[float, float],
        known: float | None = None,
        unknown: float | None = None,
        limited: float | None = None,
        says: Message | None = None,
        says_lost: Message | None = None,
        says_used: Message | None = None,
        lesson: Message | None = None,
        minor: bool = False,
        warns: int = 0,
        matters: Callable[[Rules, str], bool] = lambda rules, stock: True,
    ) -> int:
        """Declare a weight, and return the number by which the tip's scoring names it.

        between:        Its range. Keep the sign that the tip asks for, so that a tuned tip means what it says.
        known, unknown: Its defaults with the stock known and unknown. Without one, it has no use with that stock.
        limited:        Its default with few redeals, if not the last of those two.
        says:           The reason shown. {card} is the card moved, and {column} and {count} tell where it lay and
                        how many lay face down under it. The cards that make it so are {others} ("A and B") or
                        {any_of} ("A or B"). {redeals} is how many are left.
        says_lost:      For `award_change`, the reason for the cards that no longer count,
        says_used:      and for those that no longer count because the line has played them.
        lesson:         The heading, if the weight is an exception to its tip.
        minor:          True if the reason would teach nothing. It is then only in the full account of points.
        warns:          Above zero, the cost is reason enough to hold a move back. The highest is the one told.
        matters:        Whether it can change play under these rules, with this stock. If not, it is not tuned.
        """
        assert all(name != other.name for other in WEIGHTS), f"two weights are named {name}"
        limited = next(value for value in (limited, unknown, known) if value is not None)
        given = zip(STOCKS, (known, unknown, limited), strict=True)
        defaults = {stock: float(value) for stock, value in given if value is not None}
        sentences = says, says_lost, says_used
        heading = lesson or self.name
        WEIGHTS.append(
            Weight(self.number, name, meaning, heading, *between, defaults, *sentences, minor, warns, matters)
        )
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
