import pytest

from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.play import Move, Outcome
from solver.minesweeper import rules
from solver.minesweeper.puzzle import Minefield

PUZZLE = Minefield(Size(5, 3), "..*.........*..", (0, 0))


def played(*moves):
    view = rules.start(PUZZLE)
    for move in moves:
        view = rules.apply(PUZZLE, view, Move(*move))
    return view


def rows(*moves):
    return PUZZLE.size.rows(played(*moves))


def test_a_game_starts_with_its_opening_shown():
    assert rows() == ["01HHH", "02HHH", "01HHH"]
    assert rules.outcome(PUZZLE, played()) == Outcome.PLAYING


def test_a_flag_guards_its_cell_until_it_is_lifted():
    assert rows(("flag", 1, 2), ("reveal", 1, 2))[1] == "02FHH"
    assert rows(("flag", 1, 2), ("unflag", 1, 2), ("reveal", 1, 2))[1] == "022HH"


@pytest.mark.parametrize(
    "move", [("flag", 0, 1), ("unflag", 0, 2), ("reveal", 0, 1), ("chord", 0, 1), ("chord", 0, 2)]
)
def test_a_move_with_nothing_to_do_changes_nothing(move):
    assert played(move) == played()


def test_a_chord_reveals_the_rest_when_the_flags_match():
    assert rows(("flag", 0, 2), ("chord", 0, 1)) == ["01FHH", "022HH", "01HHH"]


def test_a_chord_with_too_many_flags_does_nothing():
    flags = [("flag", 0, 2), ("flag", 1, 2), ("flag", 2, 2)]
    assert played(*flags, ("chord", 1, 1)) == played(*flags)


def test_a_chord_on_a_wrong_flag_loses():
    view = played(("flag", 1, 2), ("chord", 0, 1))
    assert view[2] == rules.EXPLODED
    assert rules.outcome(PUZZLE, view) == Outcome.LOST


def test_a_cascade_clears_a_wrong_flag():
    assert rows(("flag", 0, 3), ("reveal", 2, 4))[0] == "01H10"


def test_revealing_every_safe_cell_wins_without_flags():
    view = played(("reveal", 1, 2), ("reveal", 0, 4))
    assert rules.outcome(PUZZLE, view) == Outcome.WON
    assert view.replace(rules.COVERED, rules.FLAG) == rules.solution(PUZZLE)


@pytest.mark.parametrize(
    ("move", "cause"),
    [(("dig", 0, 0), "not a Minesweeper move"), (("reveal", -1, 0), "not a cell of a 5x3")],
)
def test_a_bad_move_is_refused(move, cause):
    with pytest.raises(Refusal, match=cause):
        played(move)
