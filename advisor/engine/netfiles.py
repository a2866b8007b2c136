"""Nets on disk: NumPy archives of plain numbers, with a format version. Nothing is ever unpickled."""

from __future__ import annotations

import io
import math
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from advisor.engine.net import LAYERS, Net
from advisor.engine.records import Array, new
from advisor.formats.files import cannot_read
from advisor.game.errors import FileError, Message

VERSION = 1
LARGEST_ARCHIVE = 64 << 20
SHIPPED = Path(__file__).parent / "nets"


@dataclass(frozen=True, eq=False)
class Model:
    """A net, the draw it was trained for, and the line in log-odds that calibrates its chances."""

    net: Net
    draw: int
    games: int = 0
    slope: float = 1.0
    shift: float = 0.0

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to a cluster's workers as plain arrays, since a record does not survive the journey."""
        layers = {name: getattr(self.net, name) for name in LAYERS}
        return _rebuild, (layers, self.draw, self.games, self.slope, self.shift)

    def calibrated(self, chance: float) -> float:
        chance = min(max(chance, 1e-4), 1 - 1e-4)
        return 1 / (1 + math.exp(-self.slope * math.log(chance / (1 - chance)) - self.shift))


def _rebuild(layers: Mapping[str, Array], draw: int, games: int, slope: float, shift: float) -> Model:
    return Model(net_from(layers, Path("net")), draw, games, slope, shift)


def damaged(path: Path) -> FileError:
    return FileError(
        Message(
            "{path} is damaged, or is not this kind of file. Restore it, reinstall, or make it again.",
            path=path,
        )
    )


def archive_bytes(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, version=np.array(VERSION), **arrays)
    return buffer.getvalue()


def read_archive(path: Path) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_ARCHIVE:
                raise damaged(path)
        with np.load(path, allow_pickle=False) as contents:
            arrays = {name: np.asarray(contents[name]) for name in contents}
        version = int(arrays["version"])
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise cannot_read(path, error) from None
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        raise damaged(path) from None
    if version != VERSION:
        problem = Message("this advisor reads version {version} of the format. Upgrade it.", version=VERSION)
        raise FileError(problem).at(str(path))
    return arrays


def net_from(arrays: Mapping[str, Array], path: Path, prefix: str = "") -> Net:
    net = new(Net)
    for name in LAYERS:
        layer, stored = getattr(net, name), arrays.get(prefix + name)
        if stored is None or stored.shape != layer.shape or stored.dtype.kind != "f" or not np.isfinite(stored).all():
            raise damaged(path)
        layer[:] = stored
    return net


def model_bytes(model: Model) -> bytes:
    """Half precision is plenty for play, and halves the file."""
    layers = {name: getattr(model.net, name).astype(np.float16) for name in LAYERS}
    return archive_bytes({**layers, "about": np.array([model.draw, model.games, model.slope, model.shift])})


def load_model(path: Path) -> Model:
    arrays = read_archive(path)
    about = arrays.get("about", np.zeros(0))
    if about.shape != (4,) or about.dtype.kind != "f" or not np.isfinite(about).all():
        raise damaged(path)
    draw, games, slope, shift = about.tolist()
    if draw not in (1, 3) or not (0 < slope < 10 and abs(shift) < 10):
        raise damaged(path)
    return Model(net_from(arrays, path), int(draw), int(games), slope, shift)


@cache
def shipped_model(draw: int) -> Model:
    return load_model(SHIPPED / f"draw{draw}.npz")
