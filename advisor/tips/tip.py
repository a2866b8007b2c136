"""What a tip is made of, and the registry that the tips' files fill."""

from __future__ import annotations

import math
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from advisor.board.kernels import small_kernel
from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.game.position import Rules
from advisor.tips.sheet import Outlook, Play, Sheet

KNOWN_STOCK, UNKNOWN_STOCK, WITH_FEW_REDEALS = "known_stock", "unknown_stock", "few_redeals"
STOCKS = (KNOWN_STOCK, UNKNOWN_STOCK, WITH_FEW_REDEALS)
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


class Registry(NamedTuple):
    names: dict[int, Message]
    weights: list[Weight]
    move_scorers: list[MoveScorer]
    ending_scorers: list[EndingScorer]


REGISTRY = Registry({}, [], [], [])


@cache
def _tip_files() -> list[tuple[int, str]]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return sorted((int(file[1]), file[0]) for module in modules if (file := re.fullmatch(r"tip(\d+)_\w+", module.name)))


def load_tips(before: float = math.inf) -> None:
    """Import the tips' files in order. If another thread is in the middle of one, this waits for it."""
    for number, name in _tip_files():
        if number < before:
            import_module(f"{__package__}.{name}")


def has_few_redeals(rules: Rules) -> bool:
    return rules.redeals is not None and rules.redeals <= FEW_REDEALS


class Tip:
    def __init__(self, number: int, name: Message) -> None:
        # Machine code knows a weight by its number, so that must not depend on which file is imported first.
        load_tips(before=number)
        assert number not in REGISTRY.names, f"two files claim to be tip {number}"
        self.number, self.name, REGISTRY.names[number] = number, name, name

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
                        {any_of} ("A or B"; after a negative, {none_of}). {redeals} is how many are left.
        says_lost:      For `award_change`, the reason for the cards that no longer count,
        says_used:      and for those that no longer count because the line has played them.
        lesson:         The heading, if the weight is an exception to its tip.
        minor:          True if the reason would teach nothing. It is then only in the full account of points.
        warns:          Above zero, the cost is reason enough to hold a move back. The highest is the one told.
        matters:        Whether it can change play under these rules, with this stock. If not, it is not tuned.
        """
        assert all(name != other.name for other in REGISTRY.weights), f"two weights are named {name}"
        limited = next(value for value in (limited, unknown, known) if value is not None)
        given = zip(STOCKS, (known, unknown, limited), strict=True)
        defaults = {stock: float(value) for stock, value in given if value is not None}
        sentences = says, says_lost, says_used
        heading = lesson or self.name
        REGISTRY.weights.append(
            Weight(self.number, name, meaning, heading, *between, defaults, *sentences, minor, warns, matters)
        )
        return len(REGISTRY.weights) - 1


def scores_moves(scorer: MoveScorer) -> MoveScorer:
    """Marks the kernel that is shown each move of a line.

    Points for a move that can be undone must be repaid by undoing it, or the advice could go in circles.
    """
    REGISTRY.move_scorers.append(small_kernel(scorer))
    return scorer


def scores_endings(scorer: EndingScorer) -> EndingScorer:
    """Marks the kernel that is shown what a line starts from and what it leaves."""
    REGISTRY.ending_scorers.append(small_kernel(scorer))
    return scorer
