import json

import pytest

from tests.commands import run_python
from tests.records import BOARD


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


def test_a_command_that_needs_one_says_what_to_do(tmp_path):
    result = run_python(tmp_path, "manage.py", "verify")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "run `migrate` first" in result.err
