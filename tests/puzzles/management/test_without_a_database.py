import json

import pytest

from tests.commands import run_python
from tests.records import BOARD

LARGE = {"kind": "nonogram", "width": 6, "height": 6}
LARGE |= {"row_clues": [[6]] * 6, "column_clues": [[6]] * 6}


@pytest.mark.parametrize(
    ("command", "stdin", "key"),
    [
        ("census minesweeper 3x3 --json", "", "puzzles"),
        ("certify -", json.dumps(BOARD), "certificate"),
        ("analyse -", "2x2x1\n1H\n1H", "mine_chance"),
        ("generate nonogram 6x6 --count 1 --output -", "", "grade"),
    ],
)
def test_a_command_never_opens_the_database(tmp_path, command, stdin, key):
    nowhere = f"sqlite:///{tmp_path}/no/such/folder/db"
    result = run_python(tmp_path, "manage.py", *command.split(), stdin=stdin, DATABASE_URL=nowhere)
    assert result.status == 0
    assert [key in record for record in result.records] == [True]


def test_a_new_data_folder_is_migrated_by_the_first_command_that_needs_it(tmp_path):
    result = run_python(tmp_path, "manage.py", "import_puzzles", "-", stdin=json.dumps(LARGE))
    assert (result.status, result.err) == (0, "")
    assert "added as nonogram/6x6/1" in result.out


def test_an_empty_catalogue_is_told_how_to_fill_it(tmp_path):
    result = run_python(tmp_path, "manage.py", "export_puzzles", "minesweeper/5x5")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "run `stock` first" in result.err


def test_a_database_that_cannot_be_opened_gets_one_line(tmp_path):
    nowhere = f"sqlite:///{tmp_path}/no/such/folder/db"
    result = run_python(tmp_path, "manage.py", "verify", DATABASE_URL=nowhere)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "the database cannot be used" in result.err


def test_a_bad_option_gets_one_line(tmp_path):
    result = run_python(tmp_path, "manage.py", "census", "nonogram", "3x3", "--jobs", "0")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "--jobs: '0' is not a whole number from 1 up" in result.err
