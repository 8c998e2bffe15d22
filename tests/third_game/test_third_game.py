"""These run in another process, since routes and forms list the games on import."""

import pytest

from tests.commands import run_python


@pytest.mark.slow
def test_a_third_game_needs_only_its_package_its_template_and_its_script(tmp_path):
    options = (f"--basetemp={tmp_path / 'tests'}", "--ds=tests.third_game.settings", "-q")
    files = (f"tests/third_game/{name}.py" for name in ("sweep", "uses", "browser"))
    result = run_python(tmp_path, "-m", "pytest", *options, *files)
    assert result.status == 0, result.out
