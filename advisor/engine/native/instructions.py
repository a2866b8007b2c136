"""The machine instructions that stand in for `board.bits`, and for a call to a large kernel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic

from advisor.board import bits

_NEVER_ZERO = ir.IntType(1)(1)


def _instruction(emit: Callable[[Any, Any], Any]) -> object:
    def typed(context: Any, number: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, arguments: emit(builder, *arguments)

    return intrinsic(typed)


INSTRUCTIONS: dict[Callable[..., Any], object] = {
    bits.count: _instruction(lambda builder, number: builder.ctpop(number)),
    bits.lowest: _instruction(lambda builder, number: builder.cttz(number, _NEVER_ZERO)),
    bits.highest: _instruction(lambda builder, number: builder.sub(number.type(63), builder.ctlz(number, _NEVER_ZERO))),
}


def call_by_address(symbol: str, address: int, result: Any, parameters: list[Any]) -> object:
    """A stand-in for the compiled function at an address. Callers hold only its symbol, so they can be cached."""
    binding.add_symbol(symbol, address)

    def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        kind = ir.FunctionType(context.get_value_type(result), [context.get_value_type(type) for type in parameters])
        function = builder.module.globals.get(symbol) or ir.Function(builder.module, kind, symbol)
        return builder.call(function, [builder.extract_value(packed[0], at) for at in range(len(parameters))])

    def typed(context: Any, *arguments: Any) -> Any:
        return result(types.StarArgTuple.from_types(parameters)), emit

    return intrinsic(typed)
