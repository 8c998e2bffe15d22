from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move, Outcome
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import walkthrough
from solver.minesweeper.explain.review import review
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, agreeing, graded, minefield, small_games

WALL = minefield(Size(3, 3), {6, 8})
"""It opens as 000, 121, HHH."""

CORNER = minefield(Size(3, 2), {1, 2})


def reviewed(puzzle, *moves, budget=WEB_BUDGET, seconds=4, opened=True):
    return review(puzzle, [Move(*move) for move in moves], budget, seconds=seconds, opened=opened)


@settings(max_examples=200)
@given(small_games(), st.integers(0, 1000), st.booleans())
def test_a_win_is_pure_exactly_when_brute_force_proves_every_reveal(game, seed, careful):
    (puzzle, _), rng = game, Random(seed)
    view, moves, pure = rules.start(puzzle), [], True
    while rules.outcome(puzzle, view) == Outcome.PLAYING:
        seen = Position.of(puzzle, view)
        provable = sorted(set(seen.covered).difference(*agreeing(seen)))
        lucky = [cell for cell in seen.covered if puzzle.layout[cell] == "."]
        cell = rng.choice(provable if careful and provable else lucky)
        pure &= cell in provable
        moves.append(Move("reveal", *divmod(cell, puzzle.size.width)))
        view = rules.apply(puzzle, view, moves[-1])
    assert reviewed(puzzle, *moves).pure == pure


def test_an_evil_expert_game_played_by_its_certificate_is_pure():
    ((puzzle, certificate),) = graded(EXPERT, 99, Grade.EVIL, 1)
    moves = [move for told in walkthrough(puzzle, certificate) for move in told.moves]
    assert reviewed(puzzle, *moves).pure


def test_the_given_opening_is_not_counted_in_the_figures():
    figures = reviewed(WALL, ("flag", 2, 0), ("reveal", 2, 1)).figures
    assert figures == {"3BV cleared": "1", "3BV/s": "0.25", "Efficiency": "50%"}


def test_the_first_click_of_free_play_counts_as_a_click_and_not_as_a_guess():
    result = reviewed(WALL, ("reveal", 0, 0), ("reveal", 2, 1), opened=False)
    assert result.pure
    assert result.figures == {"3BV cleared": "2", "3BV/s": "0.50", "Efficiency": "100%"}


def test_a_win_in_no_time_has_no_rate():
    assert "3BV/s" not in reviewed(WALL, ("reveal", 2, 1), seconds=0).figures


def test_a_chord_on_a_lucky_flag_is_a_guess():
    lucky = reviewed(CORNER, ("flag", 0, 1), ("chord", 0, 0))
    assert (lucky.pure, lucky.remark[:15]) == (False, "A2 was a guess:")
    assert reviewed(WALL, ("flag", 2, 0), ("chord", 1, 0)).pure


def test_a_loss_on_a_provable_mine_shows_the_safe_move():
    result = reviewed(WALL, ("reveal", 2, 0))
    assert not result.pure
    assert (
        result.remark
        == "A3 was provably a mine. There was no need to guess: a cell was provably safe."
    )
    assert result.missed.moves[-1] == Move("reveal", 2, 1)


def test_a_loss_on_a_forced_guess_gives_the_odds():
    result = reviewed(CORNER, ("reveal", 0, 2))
    assert result.missed is None
    assert result.remark == (
        "The mine at C1 was not provable: the risk was 50%. "
        "No cell was provably safe, so you had to guess. The safest was B1, at 33%."
    )


def test_a_chord_on_cells_that_cannot_all_be_safe_is_not_called_bad_luck():
    # B1 and B2 hold one mine between them, and the flag is on neither.
    puzzle = minefield(Size(4, 2), {1})
    opening = [("reveal", 1, 0), ("reveal", 0, 2), ("flag", 0, 3)]
    result = reviewed(puzzle, *opening, ("chord", 0, 2))
    assert "There was provably a mine among B1 and B2, and B1 was one." in result.remark
    assert "not provable" not in result.remark


def test_a_fatal_chord_names_the_wrong_flag():
    result = reviewed(WALL, ("flag", 2, 1), ("chord", 1, 0))
    assert result.remark.startswith(
        "Your chord trusted a wrong flag at B3. A3 was provably a mine."
    )
    assert result.missed.moves[-2:] == (Move("unflag", 2, 1), Move("reveal", 2, 1))


@settings(max_examples=200)
@given(small_games())
def test_a_loss_has_a_missed_move_exactly_when_a_cell_was_safe(game):
    puzzle, view = game
    moves = [
        ("reveal", *divmod(at, puzzle.size.width)) for at in range(len(view)) if view[at].isdigit()
    ]
    before = rules.start(puzzle)
    for move in moves:
        before = rules.apply(puzzle, before, Move(*move))
    seen, mine = Position.of(puzzle, before), puzzle.layout.index("*")
    layouts = agreeing(seen)
    result = reviewed(puzzle, *moves, ("reveal", *divmod(mine, puzzle.size.width)))
    assert ("provably a mine" in result.remark) == all(mine in mined for mined in layouts)
    assert bool(result.missed) == bool(set(seen.covered).difference(*layouts))
    if result.missed:
        assert all(result.missed.moves[-1].index_in(puzzle.size) not in mined for mined in layouts)


@pytest.mark.parametrize(
    ("column", "remark"), [(1, "every move was provable"), (0, "the mine was")]
)
def test_out_of_budget_a_review_claims_nothing(column, remark):
    result = reviewed(WALL, ("reveal", 2, column), budget=1)
    assert (result.pure, result.judged) == (False, False)
    assert remark in result.remark
