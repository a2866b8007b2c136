"""Win rates, mean scores and their differences, with 95% intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from advisor.formats.json_results import Json, json_of

Z, LEVEL = 1.96, "95%"  # In a message itself, Babel would take "% i" for a placeholder.
Z_FOR_POWER = 0.84  # A further run should settle the question four times in five.


def wilson(wins: int, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    spread = Z * math.sqrt(wins * (games - wins) / games + Z * Z / 4)
    centre, scale = wins + Z * Z / 2, games + Z * Z
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)


def _more_games(gap: float, variance: float, games: int) -> int | None:
    return max(math.ceil((Z + Z_FOR_POWER) ** 2 * variance / gap**2) - games, 1) if gap else None


@dataclass(frozen=True, slots=True)
class Difference:
    """The first player's win rate less the second's, on the same deals. Only deals that they split count."""

    games: int
    only_first: int
    only_second: int

    @property
    def value(self) -> float:
        return (self.only_first - self.only_second) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Bonett and Price's interval for paired proportions, which stays honest with few games."""
        games = self.games + 2
        first, second = (self.only_first + 1) / games, (self.only_second + 1) / games
        spread = Z * math.sqrt((first + second - (first - second) ** 2) / games)
        return max(first - second - spread, -1.0), min(first - second + spread, 1.0)

    @property
    def is_clear(self) -> bool:
        low, high = self.interval
        return low > 0 or high < 0

    @property
    def more_games(self) -> int | None:
        """How many more would settle it if the gap is as large as it looks. None if there is no gap."""
        variance = (self.only_first + self.only_second + 2) / max(self.games, 1) - self.value**2
        return 0 if self.is_clear else _more_games(self.value, variance, self.games)

    def to_json(self) -> Json:
        return json_of(self, "interval", difference=self.value, clear=self.is_clear)


@dataclass(frozen=True, slots=True)
class Mean:
    """The mean of a figure over games, such as the cards home, or one player's less another's on each deal."""

    games: int
    value: float
    variance: float

    @classmethod
    def of(cls, figures: Sequence[int]) -> Mean:
        games, total = max(len(figures), 1), sum(figures)
        # One more game at each extreme keeps the interval honest when the few so far are alike.
        squares = sum(figure * figure for figure in figures) - total * total / games + 2 * (52 / 2) ** 2
        return cls(len(figures), total / games, squares / games)

    @property
    def interval(self) -> tuple[float, float]:
        spread = Z * math.sqrt(self.variance / max(self.games, 1))
        return self.value - spread, self.value + spread

    @property
    def is_clear(self) -> bool:
        low, high = self.interval
        return low > 0 or high < 0

    @property
    def more_games(self) -> int | None:
        return 0 if self.is_clear else _more_games(self.value, self.variance, self.games)

    def to_json(self) -> Json:
        return json_of(self, "interval", difference=self.value, clear=self.is_clear)
