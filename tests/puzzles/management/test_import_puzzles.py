import signal

import pytest

from puzzles.models import Curation, Puzzle, Series
from tests.commands import file_of, run, run_python
from tests.records import AMBIGUOUS, BOARD, FRAME, SMALL_FRAME

KILLED_AT_THE_FIRST_CREDIT = """
import os, signal, django
django.setup()
from django.core.management import call_command
from django.db.models.signals import post_save
call_command("migrate", verbosity=0)
from puzzles.models import Curation
post_save.connect(lambda **_: os.kill(os.getpid(), signal.SIGKILL), Curation, weak=False)
call_command("import_puzzles", "-")
"""


@pytest.fixture
def files(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file_of(tmp_path / "grid", *BOARD["rows"])
    file_of(tmp_path / "many", FRAME | {"title": "Frame"}, AMBIGUOUS, BOARD)
    return "grid many"


def test_an_import_reports_every_puzzle(files):
    result = run(f"import_puzzles {files}")
    assert result.out.splitlines() == [
        "grid, line 1: added as minesweeper/6x5-3/1 (start chosen at A1)",
        "many, line 1: added as nonogram/6x6/1",
        "many, line 3: duplicate of minesweeper/6x5-3/1",
        "2 added, 1 duplicate, 1 refused",
    ]
    assert result.err == "many, line 2: it is ambiguous: it has more than one solution\n"
    assert result.status == 1
    assert Curation.objects.get().title == "Frame"


def test_an_import_can_be_repeated(files):
    run(f"import_puzzles {files}")
    before = list(Puzzle.objects.values()), list(Curation.objects.values())
    assert run(f"import_puzzles {files}").out.endswith("0 added, 3 duplicate, 1 refused\n")
    assert (list(Puzzle.objects.values()), list(Curation.objects.values())) == before


def test_a_dry_run_foretells_the_totals_and_stores_nothing(files):
    assert run(f"import_puzzles --dry-run {files}").out.splitlines()[-2:] == [
        "many, line 3: duplicate of grid, line 1",
        "2 added, 1 duplicate, 1 refused (a dry run: nothing was stored)",
    ]
    assert not Series.objects.exists()


def test_a_puzzle_of_a_census_is_given_its_address(nonograms, tmp_path):
    result = run("import_puzzles", file_of(tmp_path / "in", SMALL_FRAME))
    assert result.status == 0
    assert "line 1: duplicate of nonogram/4x4/" in result.out


@pytest.mark.slow
def test_an_import_that_is_killed_leaves_nothing(tmp_path):
    path = file_of(tmp_path / "in", BOARD, FRAME | {"title": "Frame"})
    killed = run_python(tmp_path, "-c", KILLED_AT_THE_FIRST_CREDIT, stdin=path.read_text())
    assert (killed.status, killed.out) == (-signal.SIGKILL, "")
    again = run_python(tmp_path, "manage.py", "import_puzzles", path)
    assert again.out.endswith("nonogram/6x6/1\n2 added, 0 duplicate, 0 refused\n")


@pytest.mark.parametrize("options", ["", "--dry-run"])
def test_a_credit_that_differs_from_the_one_that_stays_is_reported(files, tmp_path, options):
    run("import_puzzles many")
    file_of(tmp_path / "more", FRAME | {"title": "Box", "author": "Ada"}, FRAME | {"author": "Bo"})
    first, second, _ = run(f"import_puzzles more {options}").out.splitlines()
    assert first.endswith("6x6/1 (its title stays 'Frame', not 'Box')")
    assert second.endswith("6x6/1 (its author stays 'Ada', not 'Bo')")
