"""Each file runs in a process of its own, since routes and forms list the games on import."""

import pytest

from tests.commands import run_python


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sweep", "uses", "browser"])
def test_a_third_game_needs_only_its_package_its_template_and_its_script(tmp_path, name):
    options = (f"--basetemp={tmp_path / 'tests'}", "--ds=tests.third_game.settings", "-q")
    result = run_python(tmp_path, "-m", "pytest", *options, f"tests/third_game/{name}.py")
    assert result.status == 0, result.out
