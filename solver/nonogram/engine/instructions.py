"""The machine instructions for `Bits`. LLVM has 128-bit integers, and numba does not."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from solver.nonogram.engine import bits

_I64, _I128 = ir.IntType(64), ir.IntType(128)
_NOT_EMPTY = ir.IntType(1)(1)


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
_define(bool, types.boolean, lambda builder, value: builder.icmp_unsigned("!=", value, _I128(0)))
_define(
    operator.not_,
    types.boolean,
    lambda builder, value: builder.icmp_unsigned("==", value, _I128(0)),
)


def _lowest(builder: Any, value: Any) -> Any:
    return builder.trunc(builder.cttz(value, _NOT_EMPTY), _I64)


def _highest(builder: Any, value: Any) -> Any:
    last = value.type(value.type.width - 1)
    return builder.trunc(builder.sub(last, builder.ctlz(value, _NOT_EMPTY)), _I64)


def _count(builder: Any, value: Any) -> Any:
    return builder.trunc(builder.ctpop(value), _I64)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, row, side = values[:3]
    words = context.make_array(signature.args[0])(context, builder, table).data
    index = builder.add(builder.add(row, row), side)
    return builder.gep(builder.bitcast(words, _I128.as_pointer()), [index])


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature, values), align=8)


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _address(context, builder, signature, values)
    builder.store(_widened(builder, values[3]), address, align=8)
    return context.get_dummy_value()


def _declare(function: Callable[..., Any], typer: Callable[..., Any], emit: Any) -> None:
    """Have `emit` compile every call of `function`, with the signature that `typer` gives."""
    extending.type_callable(function)(lambda context: typer)
    extending.lower_builtin(function, types.VarArg(types.Any))(emit)


def _declare_measure(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """The same for a function of one set, which may be `Bits` or a word."""
    _declare(
        function,
        lambda value: types.int64(_BITS if value == _BITS else types.int64),
        lambda context, builder, signature, values: emit(builder, values[0]),
    )


_declare_measure(bits.lowest, _lowest)
_declare_measure(bits.highest, _highest)
_declare_measure(bits.count_of, _count)
_declare(bits.load, lambda table, row, side: _BITS(table, types.int64, types.int64), _load)
_declare(
    bits.store,
    lambda table, row, side, value: types.none(table, types.int64, types.int64, value),
    _store,
)
_declare(
    bits.wide,
    lambda number: _BITS(types.int64),
    lambda context, builder, signature, values: builder.zext(values[0], _I128),
)
_declare(
    bits.as_wide_as,
    lambda model, value: model(model, _BITS),
    lambda context, builder, signature, values: builder.trunc(values[1], values[0].type),
)
