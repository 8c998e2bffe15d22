from datetime import timedelta

import pytest

from gallery.play.models import Attempt
from gallery.progress.pace import is_hasty
from tests.community import member, solve


def game(cells, moments):
    log = [["fill", *cell, moment] for cell, moment in zip(cells, moments, strict=True)]
    return Attempt(log=log, milliseconds=log[-1][-1])


DIAGONAL = [(step, step) for step in range(11)]
SQUARE = [(row, column) for row in range(5) for column in range(5)]


@pytest.mark.parametrize(
    ("attempt", "hasty"),
    [
        pytest.param(game([(0, 0)], [0]), False, id="one click"),
        pytest.param(game(SQUARE[:5], [0] * 5), False, id="one drag"),
        pytest.param(game(DIAGONAL[:2], [0, 0]), True, id="two clicks at once"),
        pytest.param(game(DIAGONAL, range(0, 701, 70)), False, id="clicks at the limit"),
        pytest.param(game(DIAGONAL, range(0, 691, 69)), True, id="clicks past it"),
        pytest.param(
            game(SQUARE, [190 * row for row, _ in SQUARE]), False, id="drags at the limit"
        ),
        pytest.param(game(SQUARE, [189 * row for row, _ in SQUARE]), True, id="drags past it"),
        pytest.param(game(DIAGONAL, [0] + [5000] * 10), False, id="a slow connection"),
    ],
)
def test_a_game_is_hasty_when_no_hand_could_have_made_its_strokes(attempt, hasty):
    assert is_hasty(attempt) is hasty


@pytest.mark.parametrize(("gap", "hasty"), [(499, True), (500, False)])
def test_a_solve_on_the_heels_of_another_is_hasty(nonograms, gap, hasty):
    ada = member("ada")
    end = solve(ada, nonograms, 1).moved_at + timedelta(milliseconds=gap)
    solve(ada, nonograms, 2, end=end)
    assert ada.solves.get(number=2).hasty is hasty
