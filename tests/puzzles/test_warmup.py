import pytest

from tests.commands import run_python


@pytest.mark.slow
def test_a_start_loads_every_kernel_that_a_page_can_reach(tmp_path):
    result = run_python(tmp_path, "-m", "tests.puzzles.workout")
    assert result.status == 0, result.err
    assert result.out == ""
