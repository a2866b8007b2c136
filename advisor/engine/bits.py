"""Bit counting and scanning: one machine instruction each when compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

_NEVER_ZERO = ir.IntType(1)(1)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Callable[[int], int]], Callable[[int], int]]:
    def register(function: Callable[[int], int]) -> Callable[[int], int]:
        type_callable(function)(lambda context: lambda bits: types.int64)

        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, context.cast(builder, args[0], signature.args[0], types.int64))

        lower_builtin(function, types.Integer)(lower)
        return function

    return register


@_instruction(lambda builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    return int(bits).bit_count()


@_instruction(lambda builder, bits: builder.cttz(bits, _NEVER_ZERO))
def lowest(bits: int) -> int:
    """The place of the lowest set bit, which must exist."""
    return int(bits & -bits).bit_length() - 1


@_instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _NEVER_ZERO)))
def highest(bits: int) -> int:
    """The place of the highest set bit, which must exist."""
    return int(bits).bit_length() - 1


def each(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first. For Python code only."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1
