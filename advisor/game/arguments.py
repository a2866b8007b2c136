"""Holds the public functions to their annotations, so that a wrong argument is named at once."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from functools import cache, wraps
from numbers import Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

P = ParamSpec("P")
R = TypeVar("R")


def as_annotated(name: str, value: Any, annotation: Any) -> Any:
    """The value as its annotation asks, where that has one meaning: "out.yaml" for a Path, or 1e4 for an int."""
    kinds = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    if bool in kinds or not all(isinstance(kind, type) for kind in kinds) or isinstance(value, kinds):
        return value
    if Path in kinds and isinstance(value, str | os.PathLike):
        return Path(value)
    if float in kinds and isinstance(value, Real):
        return value
    if int in kinds and isinstance(value, Real) and value % 1 == 0:
        return math.floor(value)
    wanted = " or ".join("None" if kind is NoneType else kind.__name__ for kind in kinds)
    raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}: {value!r:.60}")


def checked(function: Callable[P, R]) -> Callable[P, R]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    annotations = cache(lambda: get_type_hints(function))

    def check(name: str, value: object) -> object:
        return as_annotated(f"{function.__name__}(): {name}", value, annotations().get(name, object))

    @wraps(function)
    def checking(*arguments: P.args, **options: P.kwargs) -> R:
        call: Callable[..., R] = function
        too_many = arguments[len(names) :]  # Left for Python to refuse.
        return call(*map(check, names, arguments), *too_many, **{name: check(name, options[name]) for name in options})

    return checking


def check_fields(frozen: Any, **annotations: Any) -> None:
    """The same for these fields of a frozen dataclass."""
    for name, annotation in annotations.items():
        value = as_annotated(f"{type(frozen).__name__}(): {name}", getattr(frozen, name), annotation)
        object.__setattr__(frozen, name, value)
