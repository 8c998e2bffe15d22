import numpy as np
import pytest

from solver.census.key_order import sorted_with_labels
from solver.census.permutation import shuffled


@pytest.mark.parametrize(("kind", "bits"), [(np.uint32, 32), (np.uint64, 42)])
def test_each_key_is_at_its_place_in_the_shuffled_order_with_its_label(kind, bits):
    drawn = np.unique(np.random.default_rng(1).integers(0, 1 << bits, 3000)).astype(kind)
    keys, absent = drawn[::2], drawn[1::2]
    shards = [(part, (part % 1000).astype(np.uint32)) for part in np.split(keys, [0, 700])]
    order, labels = sorted_with_labels(shards, lambda part: [(part, np.arange(len(part)))])
    expected = keys[np.argsort(shuffled(keys))]
    assert order.keys_at(np.arange(len(keys))).tolist() == expected.tolist()
    assert labels.tolist() == (expected % 1000).tolist()
    assert [*map(order.place_of, expected.tolist())] == list(range(len(keys)))
    assert {*map(order.place_of, absent.tolist())} == {None}
