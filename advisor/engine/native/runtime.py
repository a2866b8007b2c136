"""The two ways to run a kernel: at once as plain Python, or a hundred times faster after loading machine code."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TypeVar, cast

from advisor.board import memory
from advisor.board.kernels import F
from advisor.board.memory import Row
from advisor.game.errors import has_room, out_of_memory

T = TypeVar("T")

MEGABYTES_TO_LOAD = {"numpy": 120, "numba": 330}  # Of address space.

_loading: list[object] = []  # The entries that threads are waiting for.


class Runtime:
    """Plain Python. It imports neither Numba nor NumPy."""

    def __call__(self, entry: F) -> F:
        """The entry, ready to be called with memory from `new` and `row`."""
        return entry

    def new(self, protocol: Callable[..., T]) -> T:
        return memory.new(protocol)

    def row(self, numbers: Sequence[int]) -> Row:
        return list(numbers)

    def zeros(self, size: int) -> Row:
        return [0] * size


class NativeRuntime(Runtime):
    """Machine code, which gives the same results."""

    def __call__(self, entry: F) -> F:
        return cast("F", _load(entry))

    def new(self, protocol: Callable[..., T]) -> T:
        _check_room_for("numpy")
        from advisor.engine.native import structs

        return structs.new(protocol)

    def row(self, numbers: Sequence[int]) -> Row:
        import numpy as np

        return np.array(numbers, np.int64)

    def zeros(self, size: int) -> Row:
        import numpy as np

        return np.zeros(size, np.int64)

    @property
    def is_loaded(self) -> bool:
        return _load.cache_info().currsize > 0

    @property
    def is_busy(self) -> bool:
        """Whether some thread is loading or compiling machine code, so that asking for any would mean a wait."""
        return bool(_loading)


def _check_room_for(library: str) -> None:
    """Both end the process when they run out of memory, so the room for them is checked first."""
    if library not in sys.modules and not has_room(MEGABYTES_TO_LOAD[library]):
        raise out_of_memory()


@contextmanager
def _busy_with(job: object) -> Iterator[None]:
    _check_room_for("numba")
    _loading.append(job)
    try:
        yield
    finally:
        _loading.remove(job)


@cache
def _load(entry: Callable[..., object]) -> object:
    with _busy_with(entry):
        from advisor.engine.native.compiler import compiled

        return compiled(entry)


def compile_apart() -> None:
    """For a program that must go on answering: it returns once the machine code needs only to be loaded."""
    with _busy_with(compile_apart):
        from advisor.engine.native.compiler import fill_cache_apart

        fill_cache_apart()


PLAIN, NATIVE = Runtime(), NativeRuntime()
