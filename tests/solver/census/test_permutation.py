from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from solver.census.permutation import shuffled, unshuffled


@given(st.lists(st.integers(0, 2**32 - 1)))
def test_unshuffling_gives_the_keys_back(keys):
    assert unshuffled(shuffled(np.array(keys, np.uint32))).tolist() == keys


def test_neighbours_in_the_order_differ_in_half_their_bits():
    keys = unshuffled(np.sort(shuffled(np.arange(1 << 16, dtype=np.uint32)))).tolist()
    changes = [(one ^ other).bit_count() for one, other in pairwise(keys)]
    assert 7.5 < np.mean(changes) < 8.5


@given(st.lists(st.integers(0, 2**42 - 1)))
def test_wide_keys_stay_within_their_bits_and_come_back(keys):
    mixed = shuffled(np.array(keys, np.uint64))
    assert not (mixed >> 42).any()
    assert unshuffled(mixed).tolist() == keys
