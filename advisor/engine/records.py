"""Working memory for compiled code: NumPy records, declared once as typed protocols.

A record is passed as a bare pointer and its arrays have fixed sizes, which keeps the inner loops tight.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Array = NDArray[Any]
CACHE_LINE = 64


class Ints(Protocol):
    """A row of whole numbers. Declare one as `Annotated[Ints, "i8", length]`."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Floats(Protocol):
    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: float, /) -> None: ...


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


@cache
def _layout(protocol: Any) -> np.dtype[Any]:
    fields: list[tuple[Any, ...]] = []
    for name, hint in get_type_hints(protocol, include_extras=True).items():
        if hint in (int, float):
            fields.append((name, "i8" if hint is int else "f8"))
        elif hasattr(hint, "__metadata__"):
            kind, *shape = hint.__metadata__
            fields.append((name, kind, tuple(shape)))
        else:
            fields.append((name, _layout(hint)))
    # np.record would do, but it is ten times slower and lets its own attributes, such as size, hide fields.
    scalar = type(protocol.__name__, (np.void,), {name: _field(name) for name, *_ in fields})
    return np.dtype((scalar, fields), align=True)


def new(protocol: Callable[..., T]) -> T:
    """A zeroed record with the protocol's fields. Pages that are never touched cost no memory."""
    layout = _layout(protocol)
    memory = np.zeros(layout.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return cast("T", memory[start : start + layout.itemsize].view(layout)[0])


def array(row: Ints | Floats) -> Array:
    """A record's row as the NumPy array that it is, for Python code that works on all of it."""
    return cast("Array", row)


def floats_of(record: object) -> Array:
    """A record that holds only 32-bit floats, as one flat array over the same memory."""
    return cast("Array", cast("Any", record).base.reshape(1).view(np.float32))
