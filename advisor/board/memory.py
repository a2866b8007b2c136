"""Working memory for kernels, declared once as typed protocols.

A field is an `int`, a `float`, another protocol, or an array: `Annotated[Ints, "i8", 24]` gives NumPy's name for
the element, then the shape. An argument's shape may have `ANY` for a length.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

T = TypeVar("T")
ANY = None


class Ints(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...
    def __len__(self) -> int: ...


class Floats(Protocol):
    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: float, /) -> None: ...
    def __len__(self) -> int: ...


class Grid(Protocol):
    def __getitem__(self, index: Any, /) -> Any: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


Row = Annotated[Ints, "i8", ANY]
Rows = Annotated[Grid, "i8", ANY, ANY]


@cache
def fields(protocol: Any) -> dict[str, Any]:
    return get_type_hints(protocol, include_extras=True)


def new(protocol: Callable[..., T]) -> T:
    """Zeroed memory for kernels run as plain Python. An array holds only the places that have been used."""
    return cast("T", SimpleNamespace(**{name: _zero(hint) for name, hint in fields(protocol).items()}))


def _zero(hint: Any) -> object:
    if hint in (int, float):
        return hint()
    return defaultdict(int) if hasattr(hint, "__metadata__") else new(hint)
