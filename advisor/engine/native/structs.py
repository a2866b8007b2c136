"""The kernels' memory and arguments in machine form.

Memory is a NumPy record, passed as a bare pointer. Its arrays have fixed sizes, which keeps the inner loops tight.
"""

from __future__ import annotations

import mmap
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, cast, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

from advisor.board.memory import ANY, fields

T = TypeVar("T")
Array = NDArray[Any]


def _field(name: str) -> property:
    return property(itemgetter(name), lambda struct, value: struct.__setitem__(name, value))


@cache
def _layout(protocol: Any) -> np.dtype[Any]:
    layout: list[tuple[Any, ...]] = []
    for name, hint in fields(protocol).items():
        if hint in (int, float):
            layout.append((name, "i8" if hint is int else "f8"))
        elif hasattr(hint, "__metadata__"):
            kind, *shape = hint.__metadata__
            layout.append((name, kind, tuple(shape)))
        else:
            layout.append((name, _layout(hint)))
    # np.record would do, but it is ten times slower and lets its own attributes, such as size, hide fields.
    scalar = type(protocol.__name__, (np.void,), {name: _field(name) for name, *_ in layout})
    return np.dtype((scalar, layout), align=True)


def new(protocol: Callable[..., T]) -> T:
    """Zeroed memory with the protocol's fields. Pages that are never touched cost nothing."""
    layout = _layout(protocol)
    # NumPy would ask for huge pages, and clearing those takes longer than a hint does.
    private: dict[str, Any] = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    return cast("T", np.frombuffer(mmap.mmap(-1, layout.itemsize, **private), layout)[0])


def array(field: object) -> Array:
    """A struct's array as the NumPy array that it is, for Python code that works on all of it."""
    return cast("Array", field)


def floats_of(struct: object) -> Array:
    """A struct that holds only 32-bit floats, as one flat array over the same memory."""
    return cast("Array", cast("Any", struct).base.reshape(1).view(np.float32))


@cache
def machine_type(hint: Any) -> Any:
    """Numba's type for a kernel's annotation."""
    from numba import from_dtype, types  # A net can be read and written without Numba.

    if simple := {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}.get(hint):
        return simple
    if hasattr(hint, "__metadata__"):
        kind, *shape = hint.__metadata__
        element = from_dtype(np.dtype(kind))
        if ANY not in shape:
            return types.NestedArray(element, tuple(shape))
        # Layout A lets a struct's grid of any height be passed.
        return types.Array(element, len(shape), "C" if len(shape) == 1 else "A")
    if get_origin(hint) is tuple:
        return types.Tuple([machine_type(part) for part in get_args(hint)])
    if issubclass(hint, tuple):
        return types.BaseTuple.from_types([machine_type(part) for part in fields(hint).values()], hint)
    return from_dtype(_layout(hint))
