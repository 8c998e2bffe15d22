"""Bit counting for the kernels, as single machine instructions."""

from solver.runtime.kernels import INNER, before_compiling, kernel


def _population(bits: int) -> int:
    return (int(bits) % 2**64).bit_count()


@before_compiling
def _use_one_instruction() -> None:
    from numba import extending, int64

    extending.type_callable(_population)(lambda context: lambda bits: int64(int64))
    extending.lower_builtin(_population, int64)(
        lambda context, builder, signature, values: builder.ctpop(values[0])
    )


@kernel(**INNER)
def count_bits(bits: int) -> int:
    return _population(bits)


@kernel(**INNER)
def lowest_bit(bits: int) -> int:
    return count_bits(~bits & (bits - 1))
