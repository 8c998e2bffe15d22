"""Bit counting for the kernels, as single machine instructions."""

from typing import Any

from numba import int64
from numba.extending import intrinsic

from solver.compiled import kernel

LEAN = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
"""Options for a kernel that allocates nothing: it then counts no references, and builds sooner."""


@intrinsic  # type: ignore[untyped-decorator]
def _population(typing_context: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, values: builder.ctpop(values[0])


@kernel(**LEAN)
def count_bits(bits: int) -> int:
    count: int = _population(bits)
    return count


@kernel(**LEAN)
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & (bits - 1))
