from random import Random

import pytest

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.profile import GRADE_SHIFT, Grade
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.generate.census import SURVEYOR, puzzle_of
from tests.definitions import Player
from tests.minefields import minefield
from tests.surveys import whole_survey


def steps_in(mines, *rows, proved=(), budget=WEB_BUDGET):
    return simplest_steps(Size(len(rows[0]), len(rows)), "".join(rows), mines, proved, budget)


def techniques_in(mines, *rows, proved=()):
    return {step.technique for step in steps_in(mines, *rows, proved=proved)}


def follow(puzzle):
    """Play a puzzle by definition, and compare the engine's offer in each position."""
    player, sizes = Player(puzzle), set()
    while not player.is_done:
        size, expected = player.simplest()
        proved = [player.place(mine) for mine in player.marked]
        steps = simplest_steps(puzzle.size, player.view, puzzle.mines, proved, WEB_BUDGET)
        offered = {(frozenset(s.clues), s.counter): {*s.safe, *s.mines} for s in steps}
        assert len(offered) == len(steps)
        assert offered == expected
        if not steps:
            break
        sizes.add((size, steps[0].counter))
        player.take(set().union(*offered.values()))
    return sizes


def test_the_offer_matches_the_definition_from_any_safe_start():
    rng, size, seen = Random(0), Size(4, 3), set()
    for _ in range(800):
        start, *mined = rng.sample(range(size.area), rng.randint(2, 6))
        seen |= follow(minefield(size, mined, divmod(start, size.width)))
    assert seen >= {(1, False), (1, True), (2, False), (2, True)}


def test_the_offer_matches_the_definition_on_deep_puzzles():
    size, seen = Size(5, 4), set()
    found = whole_survey(SURVEYOR, size)
    for grade in (Grade.HARD, Grade.EVIL):
        graded = found.keys[found.codes >> GRADE_SHIFT == grade].tolist()
        for key in Random(0).sample(graded, 25):
            seen |= follow(puzzle_of(size, key))
    assert seen >= {(3, False), (3, True), (4, True), (5, True)}


def test_a_step_names_its_clues_and_its_cells():
    (step,) = steps_in(6, "HHHH", "H14H", "HHHH", "HHHH")
    assert step.clues == ((1, 1), (1, 2))
    assert step.safe == ((0, 0), (1, 0), (2, 0))
    assert step.mines == ((0, 3), (1, 3), (2, 3))


@pytest.mark.parametrize(
    ("rows", "techniques"),
    [
        (["HHHH", "11HH"], {"one-one"}),
        (["HHHH", "H11H"], set()),
        (["HHH", "121"], {"one-two-one"}),
        (["HHHH", "1221"], {"one-two-two-one"}),
        (["HHHHH", "12221"], {"one-two"}),
        (["HHHH", "H14H", "HHHH"], {"subtraction"}),
        (["HHHH", "H13H", "HHHH"], set()),
    ],
)
def test_a_pair_is_named_for_how_it_reads_in_either_direction(rows, techniques):
    rows = ["H" * len(rows[0])] * 4 + rows
    turned = ["".join(column) for column in zip(*rows, strict=True)]
    assert techniques_in(7, *rows) == techniques_in(7, *turned) == techniques


def test_a_pair_is_read_after_proved_mines_are_taken_off():
    left = [(0, 0), (1, 0), (2, 0)]
    assert techniques_in(6, "HHHH", "H41H", "HHHH", "HHHH", proved=left) == {"one-one"}


def test_the_one_one_family_comes_before_subtraction():
    assert techniques_in(9, "11HHHHHH", "HHHHH14H", "HHHHHHHH") == {"one-one"}


def test_a_flag_proves_nothing():
    assert steps_in(2, "1F", "HH", "HH") == []


def test_the_counter_alone_clears_what_is_left():
    (step,) = steps_in(1, "1HH", proved=[(0, 1)])
    assert (step.technique, step.clues, step.safe) == ("mine-count", (), ((0, 2),))


def test_a_finished_board_offers_nothing():
    assert steps_in(1, "1H", proved=[(0, 1)]) == []


@pytest.mark.parametrize(
    ("rows", "proved", "cause"),
    [
        (["4H", "HH"], [], "A1 cannot be met"),
        (["H0", "HH"], [(0, 0)], "B1 cannot be met"),
        (["9H", "HH"], [], "A1 cannot be met"),
        (["2H", "HH"], [(0, 1), (1, 0)], "the counter, 1, cannot be met"),
        (["1H", "H"], [], "does not fit"),
        (["1H", "HH"], [(2, 0)], "does not fit"),
    ],
)
def test_an_impossible_position_is_refused(rows, proved, cause):
    with pytest.raises(Refusal, match=cause):
        steps_in(1, *rows, proved=proved)


def test_the_budget_is_kept():
    with pytest.raises(OutOfBudget):
        steps_in(1, "1H", "HH", budget=0)


def test_a_frontier_too_wide_to_sweep_is_out_of_budget_and_not_a_guess():
    lattice = ["H" * 99 if row % 2 == 0 else "H2" * 49 + "H" for row in range(99)]
    with pytest.raises(OutOfBudget):
        steps_in(2500, *lattice)
