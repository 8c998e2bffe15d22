import json

import pytest

from tests.commands import CASES, run

FIGURES = json.loads((CASES / "census.json").read_text())


@pytest.mark.parametrize(
    ("game", "size"),
    [(game, size) for game in ("minesweeper", "nonogram") for size in FIGURES[game]],
)
def test_every_known_figure_is_computed(game, size):
    (figures,) = run(f"census {game} {size} --json").records
    assert {key: figures[key] for key in FIGURES[game][size]} == FIGURES[game][size]
    assert sum(figures["by_grade"].values()) == figures["puzzles"]


def test_the_figures_are_a_table_unless_json_is_asked_for():
    lines = [line.split() for line in run("census minesweeper 4x4 --jobs 1").out.splitlines()]
    assert lines[0] == ["puzzles", "3,324"]
    assert ["medium", "2,312"] in lines


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nonogram 6x5", "6x5 has no census: the limit is 25 cells"),
        ("nonogram 8x2", "sides of 2 to 7"),
        ("nonogram five", "'five' is not a size"),
        ("sudoku 4x4", "'sudoku' is not a game"),
        ("nonogram 3x3 --jobs 0", "'0' is not a whole number from 1 up"),
    ],
)
def test_bad_arguments_get_one_line(arguments, cause):
    result = run(f"census {arguments}")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
