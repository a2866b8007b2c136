"""A set of weights for the nine tips."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from advisor.game.errors import Message, WeightsError
from advisor.strategy.tips import STOCKS, TIP_NAMES, WEIGHTS, Weight

KEYS: dict[tuple[str, str], Weight] = {
    (stock, weight.name): weight for stock in STOCKS for weight in WEIGHTS if stock in weight.stocks
}


def check_value(weight: Weight, value: float) -> float:
    if not weight.low <= value <= weight.high:
        raise WeightsError(
            Message(
                "{name} is {value}, outside its range, {low} to {high}. To turn its tip off, use 'tips_off: [{tip}]'.",
                name=weight.name,
                value=f"{value:g}",
                low=weight.low,
                high=weight.high,
                tip=weight.tip,
            )
        )
    return value


@dataclass(frozen=True, slots=True)
class Weights:
    """`values` maps (stock, weight name) to a number, where stock is "known_stock" or "unknown_stock"."""

    name: str
    values: Mapping[tuple[str, str], float]
    tips_off: frozenset[int] = frozenset()

    def in_force(self, stock: str) -> list[float]:
        """Every weight in the engine's order: zero where its tip is off, or it has no use with this stock."""
        return [
            0.0 if weight.tip in self.tips_off else self.values.get((stock, weight.name), 0.0) for weight in WEIGHTS
        ]

    def without_tip(self, tip: int) -> Weights:
        if tip not in TIP_NAMES:
            raise WeightsError(Message("the tips are numbered 1 to 9; there is no tip {tip}.", tip=tip))
        return replace(self, tips_off=self.tips_off | {tip})

    def with_values(self, changes: Mapping[tuple[str, str], float]) -> Weights:
        for key, value in changes.items():
            if key not in KEYS:
                raise WeightsError(Message("there is no weight {name}. 'advisor rules' lists them.", name=key))
            check_value(KEYS[key], value)
        return replace(self, values={**self.values, **changes})
