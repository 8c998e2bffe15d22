import numpy as np
import pytest

from puzzles.index.kernels import BLOCK
from puzzles.index.populations import Index, Listed, Without


@pytest.mark.parametrize("groups", [1, 50, 100_000])
@pytest.mark.parametrize("share", [0, 0.1, 0.9, 1])
def test_sparse_counts_add_up_as_a_full_table_does(groups, share):
    rng = np.random.default_rng(1)
    index = Index.of(rng.integers(0, groups, 3 * BLOCK + 7))
    match, table = rng.random(len(index.codes)) < share, np.zeros((len(index.codes), 4), np.int32)
    np.add.at(table, (index.group_of, np.arange(len(index)) // BLOCK), 1)
    assert index.by_block(match).tolist() == table[match].sum(axis=0).tolist()
    assert len(index.counts.cells) == np.count_nonzero(table)


def test_what_remains_is_right_as_more_puzzles_are_taken_out():
    rng = np.random.default_rng(2)
    codes = rng.integers(0, 9, 3 * BLOCK)
    index, left = Index.of(codes), np.ones(len(codes), bool)
    remaining, match = Without(index, Listed(index, ())), np.arange(9) < 4
    for numbers in np.array_split(rng.permutation(len(codes)) + 1, 8):
        remaining = remaining.without(numbers)
        left[numbers - 1] = False
        assert remaining.totals.tolist() == np.bincount(codes[left], minlength=9).tolist()
        wanted = (left & match[codes]).reshape(-1, BLOCK)
        assert remaining.by_block(match).tolist() == wanted.sum(axis=1).tolist()
