"""A value net, as it is loaded, saved and sent to workers."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from advisor.engine.native.structs import Array, new
from advisor.engine.net.archives import archive_bytes, read_archive
from advisor.engine.net.layers import LAYERS, Layers
from advisor.formats.files import damaged, write_file
from advisor.game.errors import Message, OptionError

SHIPPED = Path(__file__).parent / "shipped"


@dataclass(frozen=True, eq=False)
class Net:
    """The layers, the draw that they were trained for, and the line in log-odds that calibrates their chances."""

    layers: Layers
    draw: int
    games: int = 0
    slope: float = 1.0
    shift: float = 0.0

    @staticmethod
    def load(path: Path) -> Net:
        arrays = read_archive(path)
        about = arrays.get("about", np.zeros(0))
        if about.shape != (4,) or about.dtype.kind != "f" or not np.isfinite(about).all():
            raise damaged(path)
        draw, games, slope, shift = about.tolist()
        if draw not in (1, 3) or not (0 < slope < 10 and abs(shift) < 10):
            raise damaged(path)
        return _assemble(arrays, path, int(draw), int(games), slope, shift)

    @staticmethod
    def for_draw(draw: int, path: Path | None = None) -> Net:
        """The net in a file, which must suit the draw, or else the shipped one."""
        net = _shipped(draw) if path is None else Net.load(Path(path))
        if net.draw != draw:
            problem = Message("that net was trained for draw {trained}, not draw {draw}.", trained=net.draw, draw=draw)
            raise OptionError(problem)
        return net

    def save(self, path: Path, overwrite: bool = False) -> None:
        """Half precision is plenty for play, and halves the file."""
        layers = {name: layer.astype(np.float16) for name, layer in self._arrays().items()}
        about = np.array([self.draw, self.games, self.slope, self.shift])
        write_file(path, archive_bytes({**layers, "about": about}), overwrite)

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to a cluster's workers as plain arrays, since a struct does not survive the journey."""
        return _assemble, (self._arrays(), Path("net"), self.draw, self.games, self.slope, self.shift)

    def _arrays(self) -> dict[str, Array]:
        return {name: getattr(self.layers, name) for name in LAYERS}

    def calibrated(self, chance: float) -> float:
        chance = min(max(chance, 1e-4), 1 - 1e-4)
        return 1 / (1 + math.exp(-self.slope * math.log(chance / (1 - chance)) - self.shift))


def _assemble(arrays: Mapping[str, Array], path: Path, draw: int, games: int, slope: float, shift: float) -> Net:
    layers = new(Layers)
    for name in LAYERS:
        layer, stored = getattr(layers, name), arrays.get(name)
        if stored is None or stored.shape != layer.shape or stored.dtype.kind != "f" or not np.isfinite(stored).all():
            raise damaged(path)
        layer[:] = stored
    return Net(layers, draw, games, slope, shift)


@cache
def _shipped(draw: int) -> Net:
    return Net.load(SHIPPED / f"draw{draw}.npz")
