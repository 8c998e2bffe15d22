import shutil

import pytest

from solver.core.grid import Size
from tests.audits.brute_force import agree, by_brute_force, by_census

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.mark.parametrize(
    ("size", "parts"), [(Size(4, 4), None), (Size(3, 6), None), (Size(5, 5), [0, 65, 300])], ids=str
)
def test_the_brute_force_finds_the_puzzles_of_the_census(size, parts):
    found, listed = by_brute_force(size, parts), by_census(size, parts)
    assert len(found) > 3000
    assert agree(found, listed)
    assert not agree(found[1:], listed)
    assert not agree(found ^ [0, 0, 0, 1], listed)
