"""A value net, as it is loaded, saved and sent to workers."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from advisor.engine.native.structs import Array, new
from advisor.engine.net.archives import archive_bytes, read_archive
from advisor.engine.net.facts import ROWS, ROWS_IN_VERSION_1
from advisor.engine.net.layers import LAYERS, NARROW, WIDE, Layers
from advisor.formats.files import damaged, write_file
from advisor.game.errors import Message, OptionError
from advisor.game.goals import Goal
from advisor.game.position import Position, Rules

SHIPPED = Path(__file__).parent / "shipped"
VERSION = 3
TERMS = 8
LARGEST_TERM = 10

Speciality = Literal["free", "limited", "tops"]
"""Free redeals; a limit on them; or free redeals where only the waste's top card shows. Files hold its index."""
SPECIALITIES: tuple[Speciality, ...] = get_args(Speciality)


def speciality_for(rules: Rules, only_tops: bool = False) -> Speciality:
    return "limited" if rules.redeals is not None else "tops" if only_tops and rules.draw == 3 else "free"


def no_calibration() -> Array:
    return np.tile(np.eye(TERMS)[0], (2, 1))


@dataclass(frozen=True, eq=False)
class Net:
    """The layers, and the rules that they were trained for: the draw, and the speciality.

    `calibration` has the weights of `terms` for the chance of winning, and for the share of the cards still out that
    will go home.
    """

    layers: Layers
    draw: int
    games: int = 0
    speciality: Speciality = "free"
    calibration: Array = field(default_factory=no_calibration)

    @staticmethod
    def load(path: Path) -> Net:
        arrays = read_archive(path, VERSION)
        numbers = [array for name, array in arrays.items() if name != "version"]
        if not all(array.dtype.kind == "f" and np.isfinite(array).all() for array in numbers):
            raise damaged(path)
        try:
            arrays = _from_version_1(arrays) if arrays["version"] == 1 else arrays
            (draw, games, speciality), calibration = arrays["about"].tolist(), arrays["calibration"]
            if arrays["version"] == 2:  # It lacked the last term.
                calibration = np.pad(calibration, ((0, 0), (0, 1)))
        except (KeyError, ValueError, TypeError):
            raise damaged(path) from None
        if draw not in (1, 3) or speciality not in range(len(SPECIALITIES)) or calibration.shape != (2, TERMS):
            raise damaged(path)
        if abs(calibration).max() >= LARGEST_TERM or calibration[:, 0].min() <= 0:
            raise damaged(path)
        return _assemble(arrays, path, int(draw), int(games), SPECIALITIES[int(speciality)], calibration)

    @staticmethod
    def for_rules(rules: Rules, path: Path | None = None, only_tops: bool = False) -> Net:
        """The net in a file, which must suit the draw, or else the shipped one."""
        net = _shipped(rules.draw, speciality_for(rules, only_tops)) if path is None else Net.load(Path(path))
        if net.draw != rules.draw:
            raise OptionError(
                Message("that net was trained for draw {trained}, not draw {draw}.", trained=net.draw, draw=rules.draw)
            )
        return net

    def suits(self, rules: Rules, goal: Goal, only_tops: bool = False) -> bool:
        """A net of version 1 knows nothing of the score."""
        knows_goal = goal == "win" or self.layers.last_for_score[:].any()
        return (self.draw, self.speciality) == (rules.draw, speciality_for(rules, only_tops)) and bool(knows_goal)

    def save(self, path: Path, overwrite: bool = False) -> None:
        """Half precision is plenty for play, and halves the file."""
        layers = {name: layer.astype(np.float16) for name, layer in self._arrays().items()}
        about = np.array([self.draw, self.games, SPECIALITIES.index(self.speciality)], float)
        write_file(path, archive_bytes({**layers, "about": about, "calibration": self.calibration}, VERSION), overwrite)

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to a cluster's workers as plain arrays, since a struct does not survive the journey."""
        return _assemble, (self._arrays(), Path("net"), self.draw, self.games, self.speciality, self.calibration)

    def _arrays(self) -> dict[str, Array]:
        return {name: getattr(self.layers, name) for name in LAYERS}

    @staticmethod
    def terms(estimate: float, position: Position, goal: Goal) -> list[float]:
        """What a calibration weighs: the estimate's log-odds, and what changes how much a search adds to it."""
        estimate, rules = min(max(estimate, 1e-4), 1 - 1e-4), position.rules
        unknown = position.talon.count(None) / max(len(position.talon), 1)
        setting = unknown, unknown * (rules.redeals == 0), not rules.takeback, goal != "win", position.face_down / 21
        log_odds = math.log(estimate / (1 - estimate))
        # In a last pass, the search turns a good chance into a win more often than the net alone does.
        return [log_odds, 1.0, *setting, max(log_odds, 0) * (rules.redeals == 0)]

    def calibrated_chance(self, chance: float, position: Position, goal: Goal) -> float:
        return _logistic(self.calibration[0] @ self.terms(chance, position, goal))

    def calibrated_share(self, share: float, position: Position) -> float:
        at_home = sum(position.foundations) / 52
        if share <= at_home:
            return share
        rest = _logistic(self.calibration[1] @ self.terms((share - at_home) / (1 - at_home), position, "score"))
        return at_home + (1 - at_home) * rest


def _logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _from_version_1(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """It had fewer facts, no score, and only a slope and a shift. With zeros for the rest, it plays as it did."""
    draw, games, *line = arrays["about"].reshape(4)
    calibration = no_calibration()
    calibration[0, :2] = line
    return {
        **arrays,
        "first": np.vstack([arrays["first"], np.zeros((ROWS - ROWS_IN_VERSION_1, WIDE))]),
        "last_for_score": np.zeros(NARROW),
        "about": np.array([draw, games, 0]),
        "calibration": calibration,
    }


def _assemble(
    arrays: Mapping[str, Array], path: Path, draw: int, games: int, speciality: Speciality, calibration: Array
) -> Net:
    layers = new(Layers)
    for name in LAYERS:
        layer, stored = getattr(layers, name), arrays.get(name)
        if stored is None or stored.shape != layer.shape:
            raise damaged(path)
        layer[:] = stored
    return Net(layers, draw, games, speciality, calibration)


@cache
def _shipped(draw: int, speciality: Speciality) -> Net:
    return Net.load(SHIPPED / f"draw{draw}{'' if speciality == 'free' else f'-{speciality}'}.npz")
