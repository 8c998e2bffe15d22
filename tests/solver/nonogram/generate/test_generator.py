from itertools import pairwise

import pytest

from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.profile import Grade
from solver.generation.recipe import Recipe, Shape
from solver.nonogram.checker import check
from solver.nonogram.engine.grading import certify, solution
from solver.nonogram.generate.generator import SHARD_NODES, check_recipe, generate
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import RANKS


def recipe(shape, grade=None, technique=None):
    return Recipe(Shape.parse(shape), grade, technique)


def assert_certified(puzzles):
    assert puzzles
    for made in puzzles:
        result = certify(Nonogram.from_record(made.record), WEB_BUDGET)
        assert (result.profile, result.difficulty) == (made.profile, made.difficulty)
        check(made.record, result.certificate)


@pytest.mark.parametrize("shape", ["5x5", "8x8", "10x10", "20x15", "30x30"])
@pytest.mark.parametrize("grade", Grade)
def test_every_grade_can_be_asked_for(shape, grade):
    check_recipe(recipe(shape, grade))
    puzzles = generate(recipe(shape, grade), 1).puzzles
    assert {puzzle.profile.grade for puzzle in puzzles} == {grade}
    assert_certified(puzzles[:20])


@pytest.mark.parametrize(("technique", "rank"), RANKS.items())
def test_every_technique_can_be_asked_for(technique, rank):
    puzzles = generate(recipe("15x15", technique=technique), 1).puzzles
    assert all(puzzle.profile.techniques >> rank & 1 for puzzle in puzzles)
    assert_certified(puzzles[:5])


@pytest.mark.parametrize("shape", ["1x1", "1x100", "100x2", "7x100", "100x100"])
def test_any_size_gives_puzzles_for_a_bounded_amount_of_work(shape):
    shard = generate(recipe(shape), 2**64 - 1)
    assert SHARD_NODES <= shard.nodes < 4 * SHARD_NODES
    assert shard.attempts >= len(shard.puzzles)
    assert_certified(shard.puzzles[:2])


def test_a_shard_depends_on_its_seed_alone():
    first, other, again = (generate(recipe("10x10"), seed) for seed in (7, 8, 7))
    assert first == again != other


@pytest.mark.parametrize(("shape", "method"), [("6x20", "patches"), ("7x7", "figure")])
def test_a_record_says_how_it_was_drawn(shape, method):
    assert {made.record["method"] for made in generate(recipe(shape), 1).puzzles} == {method}


@pytest.mark.parametrize("shape", ["10x10", "15x15", "20x20"])
def test_figures_are_seldom_mirrored(shape):
    puzzles = [made for seed in range(3) for made in generate(recipe(shape), seed).puzzles]
    assert sum(bool(made.profile.symmetry) for made in puzzles) < len(puzzles) / 10


def test_pictures_are_shapes_and_not_noise():
    """Neighbours differ half the time in noise."""
    for made in generate(recipe("20x20"), 1).puzzles:
        puzzle = Nonogram.from_record(made.record)
        rows = puzzle.size.rows(solution(puzzle))
        changes = sum(left != right for row in rows for left, right in pairwise(row))
        assert changes < 0.35 * 380
        assert 120 <= made.profile.marks <= 250


@pytest.mark.parametrize(
    ("impossible", "cause"),
    [
        (recipe("10x10-5"), "no mines"),
        (recipe("10x10", technique="one-two"), "not a nonogram technique"),
        (recipe("10x10", Grade.HARD, "contradiction"), "never hard"),
        (recipe("5x5", Grade.MEDIUM, "line-analysis"), "never medium"),
        (recipe("5x5", Grade.EASY, "mercury"), "never easy"),
        (recipe("1x30", Grade.MEDIUM), "is easy"),
        (recipe("30x1", technique="glue"), "only full-line"),
    ],
)
def test_an_impossible_recipe_is_refused_with_its_cause(impossible, cause):
    with pytest.raises(Refusal, match=cause):
        check_recipe(impossible)
