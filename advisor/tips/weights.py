"""A set of weights for the tips."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from advisor.game.errors import Message, WeightsError
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.tip import STOCKS, Weight

KEYS: dict[tuple[str, str], Weight] = {
    (stock, weight.name): weight for stock in STOCKS for weight in WEIGHTS if stock in weight.defaults
}
# The weights of version 1 of the file formats, in their order there.
FIRST_WEIGHTS = """
    each_move redeal place_now waste_up_now column_up_now low_from_column low_from_waste playable_in_reach
    ready_in_reach card_in_reach card_buried shifts_threes early_in_pass safe_from_column safe_from_waste
    still_needed rank_ahead take_back turn_up_left turn_up_near opens_place place_for_unseen waste_to_column
    twin_unseen twin_waiting far_from_home turn_card by_unsafe_play by_shared_place each_face_down clears_for_king
    king_with_queen king_without_queen king_shut_out empty_no_king empty_for_king
""".split()  # noqa: SIM905
# Those that it filed under another tip.
FIRST_TIPS = {"turn_up_left": 4, "turn_up_near": 4, "by_shared_place": 6}


def no_such_tip(tip: object) -> Message:
    return Message("the tips are numbered 1 to {last}; there is no tip {tip}.", last=max(TIP_NAMES), tip=tip)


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
    """`values` maps (stock, weight name) to a number, where stock is "known_stock", "unknown_stock" or "few_redeals".

    `weights_off` and `weights_on` name single weights that are off although their tip is on, or the reverse.
    """

    name: str
    values: Mapping[tuple[str, str], float]
    tips_off: frozenset[int] = frozenset()
    weights_off: frozenset[str] = frozenset()
    weights_on: frozenset[str] = frozenset()

    def is_on(self, weight: Weight) -> bool:
        return weight.name not in self.weights_off and (
            weight.tip not in self.tips_off or weight.name in self.weights_on
        )

    def value(self, stock: str, weight: Weight) -> float:
        """Zero where the weight is off, or has no use with this stock."""
        return self.values.get((stock, weight.name), 0.0) if self.is_on(weight) else 0.0

    def without_tip(self, tip: int) -> Weights:
        if tip not in TIP_NAMES:
            raise WeightsError(no_such_tip(tip))
        own = {weight.name for weight in WEIGHTS if weight.tip == tip}
        return replace(self, tips_off=self.tips_off | {tip}, weights_on=self.weights_on - own)

    def without_weights(self, names: Collection[str]) -> Weights:
        return replace(self, weights_off=self.weights_off.union(names), weights_on=self.weights_on.difference(names))

    def as_first_filed(self) -> Weights:
        """With `tips_off` switching off just the weights that it did in version 1."""
        moved = [weight for weight in WEIGHTS if weight.name in FIRST_TIPS]
        was_off = {weight.name for weight in moved if FIRST_TIPS[weight.name] in self.tips_off}
        is_off = {weight.name for weight in moved if weight.tip in self.tips_off}
        return replace(self, weights_off=frozenset(was_off - is_off), weights_on=frozenset(is_off - was_off))

    def with_values(self, changes: Mapping[tuple[str, str], float]) -> Weights:
        for key, value in changes.items():
            if key not in KEYS:
                raise WeightsError(Message("there is no weight {name}. 'advisor rules' lists them.", name=key))
            check_value(KEYS[key], value)
        return replace(self, values={**self.values, **changes})
