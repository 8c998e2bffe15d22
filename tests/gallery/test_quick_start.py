"""A command loads only what it needs, since every start pays for the rest."""

import json

import pytest

from gallery.cli import ON_FILES
from solver import certify
from tests.commands import file_of, run_python

TINY = {"kind": "minesweeper", "width": 4, "height": 3, "rows": ["..*.", "....", "...*"]}
MAIN = """
import sys
from gallery.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
EVERY_HELP = """
import sys, django
from django.core.management import get_commands, load_command_class
django.setup()
for name, app in get_commands().items():
    if app.startswith(("gallery", "puzzles")):
        load_command_class(app, name).print_help("foothold", name)
print(*sys.modules, file=sys.stderr)
"""


def run_main(data, *arguments):
    """The result, and the modules that had been imported by its end."""
    result = run_python(data, "-c", MAIN, *arguments, DJANGO_SETTINGS_MODULE="")
    assert result.status == 0, result.err
    return result, set(result.last_message.split())


def test_no_help_loads_a_kernel(tmp_path):
    result = run_python(tmp_path, "-c", EVERY_HELP)
    assert all(f"usage: foothold {name} " in result.out for name in ("serve", "census", "certify"))
    assert not {"numba", "llvmlite"} & set(result.last_message.split())


@pytest.mark.parametrize("name", ON_FILES)
def test_a_command_on_files_starts_without_the_site(tmp_path, name):
    result, modules = run_main(tmp_path / "data", name, "--help")
    assert f"{name} [-h]" in result.out
    assert not {"numba", "django.db.models", "gallery.settings"} & modules
    assert not (tmp_path / "data").exists()


def test_a_cached_kernel_loads_without_the_compiler(tmp_path):
    expected = json.loads(json.dumps(certify(TINY)))
    result, modules = run_main(tmp_path, "certify", file_of(tmp_path / "tiny.jsonl", TINY))
    assert result.records == [expected]
    assert "numba" in modules
    assert "numba.np.linalg" not in modules
