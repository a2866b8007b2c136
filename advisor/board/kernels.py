"""Marks for the functions that the engine may compile. A marked function is left as it is, plain Python.

A kernel calls only other kernels, by their bare names. It never allocates or recurses: working memory is passed
in (see `memory`). Its annotations are its machine types, so it is compiled exactly once.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["kernel", "small", "large", "vector", "entry"]

KERNELS: dict[Callable[..., Any], Kind] = {}


def kernel(function: F) -> F:
    KERNELS[function] = "kernel"
    return function


def small_kernel(function: F) -> F:
    """A kernel that is always copied into its caller, where constants and unused values fall away."""
    KERNELS[function] = "small"
    return function


def large_kernel(function: F) -> F:
    """A kernel that is kept on disk and called by its address. Others are optimised again inside each caller."""
    KERNELS[function] = "large"
    return function


def vector_kernel(function: F) -> F:
    """A large kernel whose sums may be reordered, so that they run on vector units."""
    KERNELS[function] = "vector"
    return function


def entry(function: F) -> F:
    """A kernel that Python may call in its compiled form. It is kept on disk, and releases the interpreter lock."""
    KERNELS[function] = "entry"
    return function
