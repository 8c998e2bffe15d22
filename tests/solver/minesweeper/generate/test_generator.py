from collections import Counter

import numpy as np
import pytest

from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET, OutOfBudget, Refusal
from solver.core.profile import Grade, tags_in
from solver.generation.recipe import Recipe, Shape
from solver.minesweeper.checker import check
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.generate.census import START_SHIFT, SURVEYOR, key_of
from solver.minesweeper.generate.generator import check_recipe, generate, generate_from
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.techniques import TECHNIQUES
from tests.surveys import whole_survey


def recipe(shape, grade=None, technique=None):
    return Recipe(Shape.parse(shape), grade, technique)


def generated(order, seeds):
    return [puzzle for seed in range(seeds) for puzzle in generate(order, seed).puzzles]


def assert_certified(puzzles, shape):
    assert puzzles
    for made in puzzles:
        puzzle = Minefield.from_record(made.record)
        assert (puzzle.size, puzzle.mines) == Shape.parse(shape)
        assert puzzle == puzzle.normalised()
        result = certify(puzzle, COMMAND_BUDGET)
        assert result.profile == made.profile
        check(made.record, result.certificate)


@pytest.mark.parametrize(
    ("shape", "method"),
    [
        *((shape, "uniform") for shape in ("9x9-10", "16x16-40", "30x16-99", "30x20-130")),
        *((shape, "repaired") for shape in ("9x9-33", "16x16-99", "30x16-170", "9x9-60")),
        ("1x4-1", "uniform"),
        ("5x5-7", "uniform"),
        ("3x40-15", "uniform"),
        ("100x100-1500", "uniform"),
        ("100x100-3000", "repaired"),
    ],
)
def test_every_board_is_certified_and_names_its_method(shape, method):
    puzzles = generate(recipe(shape), 2**64 - 1).puzzles[
        : 5_000 // Shape.parse(shape).size.area + 1
    ]
    assert_certified(puzzles, shape)
    assert {made.record["method"] for made in puzzles} == {method}


@pytest.mark.parametrize("shape", ["16x16-40", "9x9-33"])
@pytest.mark.parametrize("grade", Grade)
def test_a_grade_can_be_ordered(shape, grade):
    puzzles = generated(recipe(shape, grade), 4)
    assert {made.profile.grade for made in puzzles} == {grade}
    assert_certified(puzzles[:10], shape)


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.slug)
def test_a_technique_can_be_ordered_with_a_grade(technique):
    puzzles = generated(recipe("16x16-50", Grade.HARD, technique.slug), 1)
    assert {made.profile.grade for made in puzzles} == {Grade.HARD}
    assert all(technique in tags_in(made.profile.techniques, TECHNIQUES) for made in puzzles)


@pytest.mark.parametrize("shape", ["30x16-99", "9x9-33"])
def test_a_shard_depends_on_its_recipe_and_its_seed_alone(shape):
    first, other, again = (generate(recipe(shape), seed) for seed in (1, 2, 1))
    assert first == again
    assert first.puzzles[0] not in other.puzzles
    assert first.attempts >= len(first.puzzles)


def test_every_no_guess_layout_is_drawn_and_all_equally_often():
    layout_bits = (1 << START_SHIFT) - 1
    census = {key & layout_bits for key in whole_survey(SURVEYOR, Size(5, 4)).keys.tolist()}
    possible = {layout for layout in census if layout.bit_count() == 4}
    puzzles = generated(recipe("5x4-4"), 15)
    drawn = Counter(key_of(Minefield.from_record(made.record)) & layout_bits for made in puzzles)
    assert set(drawn) == possible
    counts = np.array(list(drawn.values()))
    assert counts.var() / counts.mean() == pytest.approx(1, abs=0.1)  # As for equal chances.


@pytest.mark.parametrize("shape", ["9x9-33", "30x16-170"])
def test_repair_leaves_no_stripe_and_no_empty_edge(shape):
    rows = [made.record["rows"] for made in generated(recipe(shape), 6)]
    mined = np.array([[list(row) for row in layout] for layout in rows]) == "*"
    for lines in (mined.mean(axis=(0, 1)), mined.mean(axis=(0, 2))):
        assert lines / mined.mean() == pytest.approx(1, abs=0.25)


def test_a_recipe_that_no_board_meets_ends_with_an_empty_shard():
    shard = generate(recipe("3x3-2", Grade.EVIL), 0)
    assert shard.puzzles == []
    assert min(shard.attempts, shard.nodes) > 0


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (recipe("9x9"), "needs its number of mines"),
        (recipe("9x9-0"), "at least 1 mine"),
        (recipe("9x9-77"), "too many mines: a 9x9 board holds at most 76"),
        (recipe("2x2-1"), "too small"),
        (recipe("9x9-10", technique="overlap"), "'overlap' is not a technique"),
        (recipe("9x9-10", technique=""), "'' is not a technique"),
        (recipe("9x9-10", Grade.EASY, "one-two"), "at least medium"),
        (recipe("9x9-10", Grade.MEDIUM, "chain"), "at least hard"),
        (recipe("20x1-2", Grade.MEDIUM), "only give easy"),
        (recipe("1x20-2", technique="one-one"), "only give easy"),
    ],
)
def test_an_impossible_recipe_is_refused_with_its_cause(order, cause):
    for function in (check_recipe, lambda order: generate(order, 0)):
        with pytest.raises(Refusal, match=cause):
            function(order)


@pytest.mark.parametrize("shape", ["9x9-10", "30x16-99", "30x16-170", "9x9-70"])
def test_free_play_gets_a_no_guess_board_with_a_zero_under_the_first_click(shape):
    size, mines = Shape.parse(shape)
    for start in [(0, 0), (0, 4), (4, 4), (size.height - 1, size.width - 1)]:
        puzzle = generate_from(size, mines, start, 5, WEB_BUDGET)
        assert (puzzle.start, puzzle.mines) == (start, mines)
        assert puzzle.numbers[puzzle.start_index] == "0"
        assert certify(puzzle, WEB_BUDGET).verdict == Verdict.NO_GUESS


def test_free_play_says_why_it_has_no_board():
    with pytest.raises(Refusal, match="at most 71"):
        generate_from(Size(9, 9), 72, (4, 4), 0, WEB_BUDGET)
    with pytest.raises(Refusal, match="not a cell"):
        generate_from(Size(9, 9), 10, (9, 0), 0, WEB_BUDGET)
    with pytest.raises(OutOfBudget):
        generate_from(Size(3, 2), 1, (0, 0), 0, 100_000)
