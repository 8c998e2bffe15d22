"""A set of positions in one 128-bit integer, for kernels: a line is longer than a machine word.

LLVM has such integers and numba does not, so this file introduces them. In a @kernel, `Bits`
has Python's bitwise operators, addition and truth, and mixes with ordinary integers.
"""

import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numpy.typing import NDArray

Bits = int
Integers = NDArray[np.int64]


_I128 = ir.IntType(128)


class _BitsType(types.Type):  # type: ignore[misc]
    pass


_BITS = _BitsType("Bits")
extending.register_model(_BitsType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _I128)
)


def _widened(builder: Any, value: Any) -> Any:
    return value if value.type == _I128 else builder.zext(value, _I128)


def _define(function: Callable[..., Any], result: Any, emit: Callable[..., Any]) -> None:
    """Have `emit` compile the calls of `function` whose first argument is `Bits`."""

    def typer(first: Any, second: Any = None) -> Any:
        return result if first == _BITS else None

    extending.type_callable(function)(lambda context: typer)
    extending.lower_builtin(function, _BitsType, types.VarArg(types.Any))(
        lambda context, builder, signature, values: emit(
            builder, *(_widened(builder, value) for value in values)
        )
    )


for _name, _emit in {
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    _define(getattr(operator, f"__{_name}__"), _BITS, _emit)
    _define(getattr(operator, f"__i{_name}__"), _BITS, _emit)
_define(operator.invert, _BITS, ir.IRBuilder.not_)
_define(bool, types.boolean, lambda builder, bits: builder.icmp_unsigned("!=", bits, _I128(0)))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, row, side = values[:3]
    words = context.make_array(signature.args[0])(context, builder, table).data
    index = builder.add(builder.add(row, row), side)
    return builder.gep(builder.bitcast(words, _I128.as_pointer()), [index])


@extending.register_jitable  # type: ignore[untyped-decorator]
def pairs(rows: int) -> Integers:
    """Room for two `Bits` a row, all clear, to use with `load` and `store`."""
    return np.zeros((rows, 2, 2), np.int64)


def positions_in(table: Integers, row: int, side: int) -> list[int]:
    """What a kernel stored, for Python."""
    bits = int.from_bytes(table[row, side].tobytes(), sys.byteorder)
    return [position for position in range(bits.bit_length()) if bits >> position & 1]


@extending.intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, table: Any, row: Any, side: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _BITS(table, types.int64, types.int64), emit


@extending.intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, table: Any, row: Any, side: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        builder.store(_widened(builder, values[3]), address, align=8)
        return context.get_dummy_value()

    return types.none(table, types.int64, types.int64, bits), emit


@extending.intrinsic  # type: ignore[untyped-decorator]
def wide(typing: Any, number: Any) -> Any:
    """An ordinary integer as `Bits`."""
    return _BITS(types.int64), lambda context, builder, _, values: builder.zext(values[0], _I128)


@extending.intrinsic  # type: ignore[untyped-decorator]
def as_wide_as(typing: Any, model: Any, bits: Any) -> Any:
    """`Bits` in the type of the model: as they are, or cut to an ordinary integer."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.trunc(values[1], values[0].type)

    return model(model, _BITS), emit


@extending.intrinsic  # type: ignore[untyped-decorator]
def lowest(typing: Any, bits: Any) -> Any:
    """The first position in a set that is not empty."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.trunc(builder.cttz(values[0], ir.IntType(1)(1)), ir.IntType(64))

    return types.int64(_BITS), emit


@extending.intrinsic  # type: ignore[untyped-decorator]
def highest(typing: Any, bits: Any) -> Any:
    """The last position in a set that is not empty."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        last = builder.sub(_I128(127), builder.ctlz(values[0], ir.IntType(1)(1)))
        return builder.trunc(last, ir.IntType(64))

    return types.int64(_BITS), emit


@extending.intrinsic  # type: ignore[untyped-decorator]
def count_of(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.trunc(builder.ctpop(values[0]), ir.IntType(64))

    return types.int64(_BITS), emit
