"""Which tips a player under-rates: the tips' weights, fitted to the moves in the player's own records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from advisor.advice.limits import DEFAULT_BUDGET
from advisor.engine import Planner
from advisor.formats.json_results import Json, json_of
from advisor.formats.weights_text import load_weights
from advisor.game.arguments import as_annotated, checked
from advisor.game.errors import Message, OptionError
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.lab.choosing import Numbers, Rivals
from advisor.tips.catalogue import TIP_NAMES
from advisor.tips.tip import KNOWN_STOCK, has_few_redeals
from advisor.tips.weights import KEYS, Weights

FEWEST_CHOICES, STEPS = 50, 30
LEAST_STEP, PRIOR_WEIGHT = 1e-4, 1.0
CLEARLY_UNDER = 0.7  # The whole interval must lie below this factor.


@dataclass(frozen=True, slots=True)
class Leaning:
    """At a `factor` of 1, the player heeds the tip as much as they heed the tuned tips as a whole."""

    tip: int
    factor: float
    interval: tuple[float, float]

    @property
    def is_under_rated(self) -> bool:
        return self.interval[1] < CLEARLY_UNDER

    def to_json(self) -> Json:
        return json_of(self, "tip factor interval is_under_rated")


@dataclass(frozen=True, slots=True)
class Leanings:
    """`weights` are the tuned ones, each times its tip's factor and kept within its range."""

    choices: int
    tips: list[Leaning]
    weights: Weights

    def to_json(self) -> Json:
        return json_of(self, "choices tips")


def _openings(position: Position) -> dict[tuple[object, bool], Line]:
    """Each card that can move, up or to a column, with any draws that it needs first."""
    moves: list[tuple[Line, CardMove]] = [((), move) for move in position.legal_moves() if isinstance(move, CardMove)]
    moves += [(clicks, move) for card, clicks in position.in_reach().items() for move in position.places_for(card)]
    return {(move.card, bool(move.column)): (*clicks, move) for clicks, move in moves if not position.is_hop(move)}


def _choices_in(record: Record) -> Iterator[tuple[Position, Line, list[Line]]]:
    """Each card move as it stood before any draws, and the others that were open. The whole stock must be known."""
    for part in record.all_parts:
        view = None
        for stage, entry in zip(part.stages(), part.moves, strict=False):
            view, move = view or stage.view(stock_known=True), entry.move
            if isinstance(move, CardMove):
                if view.face_down > 1 and all(view.talon) and not has_few_redeals(view.rules):
                    openings = _openings(view)
                    if (made := openings.pop((move.card, bool(move.column)), None)) and openings:
                        yield view, made, list(openings.values())
                view = None


def _points_by_tip(planner: Planner, position: Position, opening: Line) -> list[float] | None:
    """Of the best line that starts so. None if no card can be turned after it."""
    line, _ = planner.plan_after(position, opening)
    if not position.after(line[:-1]).turns_card(line[-1]):
        return None
    reasons = planner.reasons(position, line)
    return [sum(reason.points for reason in reasons if reason.tip == tip) for tip in TIP_NAMES]


def _fitted(choices: Rivals, prior: Numbers) -> tuple[Numbers, Numbers]:
    """The factors that make each choice's first line likeliest, and their standard errors."""
    factors, made, doubt = np.zeros_like(prior), np.zeros(len(choices.counts)), PRIOR_WEIGHT * np.eye(len(prior))
    made[choices.starts] = 1
    for _ in range(STEPS):
        gradient, curvature = choices.slope(choices.counts @ factors, made)
        factors -= (step := np.linalg.solve(curvature + doubt, gradient + doubt @ (factors - prior)))
        if abs(step).max() < LEAST_STEP:
            break
    return factors, np.sqrt(np.diag(np.linalg.inv(curvature + doubt)))


@checked
def leanings(records: Sequence[Record], progress: Callable[[int], None] | None = None) -> Leanings:
    """It judges by the stock's real order, so a player who takes no notice of it under-rates tip 2."""
    records = [
        as_annotated("leanings(): a record", one, Record)
        for one in as_annotated("leanings(): records", records, Iterable)
    ]
    rows, sizes, planners = list[list[float]](), list[int](), dict[int, Planner]()
    for done, record in enumerate(records, 1):
        for position, made, others in _choices_in(record):
            if (draw := position.rules.draw) not in planners:
                planners[draw] = Planner(load_weights(None, position.rules), DEFAULT_BUDGET)
            if own := _points_by_tip(planners[draw], position, made):
                rivals = [*filter(None, (_points_by_tip(planners[draw], position, other) for other in others))]
                rows += [own, *rivals] * bool(rivals)
                sizes += [1 + len(rivals)] * bool(rivals)
        if progress:
            progress(done)
    if len(sizes) < FEWEST_CHOICES:
        raise OptionError(
            Message(
                "these games have {count} choices made with free redeals and the whole stock known, and it takes "
                "{least}. Add more games.",
                count=len(sizes),
                least=FEWEST_CHOICES,
            )
        )
    points = np.array(rows)
    (heed,), _ = _fitted(Rivals(points.sum(axis=1, keepdims=True), np.array(sizes)), np.ones(1))
    heed = max(heed, 0.1)
    factors, errors = _fitted(Rivals(points * heed, np.array(sizes)), np.ones(len(TIP_NAMES)))
    tips = [
        Leaning(tip, round(factor, 2), (round(factor - 1.96 * error, 2), round(factor + 1.96 * error, 2)))
        for tip, factor, error in zip(TIP_NAMES, factors.tolist(), errors.tolist(), strict=True)
    ]
    # With free redeals tip 1 only counts moves, so its factor shows a liking for short lines, not heed of the tip.
    return Leanings(len(sizes), tips[1:], _scaled(next(iter(planners.values())).weights, tips))


def _scaled(tuned: Weights, tips: list[Leaning]) -> Weights:
    factors = {leaning.tip: leaning.factor for leaning in tips}
    return tuned.with_values(
        {
            key: min(max(round(tuned.values[key] * factors[weight.tip], 2), weight.low), weight.high)
            for key, weight in KEYS.items()
            if key[0] == KNOWN_STOCK
        }
    )
