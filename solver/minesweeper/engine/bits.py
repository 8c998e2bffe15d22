"""Bit counting for the kernels, as single machine instructions."""

from typing import Any

from numba import int64
from numba.extending import intrinsic

from solver.runtime.kernels import INNER, kernel


@intrinsic  # type: ignore[untyped-decorator]
def _population(typing_context: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, values: builder.ctpop(values[0])


@kernel(**INNER)
def count_bits(bits: int) -> int:
    count: int = _population(bits)
    return count


@kernel(**INNER)
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & (bits - 1))
