"""A puzzle's patterns and difficulty, wherever they are worked out and however it is turned."""

from copy import deepcopy
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

from solver.core.certification import Rejected
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import GRADE_SHIFT, Grade, tags_in
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.generate.census import SURVEYOR, puzzle_of
from solver.minesweeper.generate.generator import check_recipe
from solver.minesweeper.patterns.judge import judge
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.puzzle import Minefield
from solver.runtime.sources import _imports_of
from tests.drawings import turned_and_mirrored
from tests.surveys import whole_survey

STOCKED = ("9x9-10", "16x16-40", "30x16-99", "30x20-130", "9x9-33")
FIVE = Size(5, 5)


def made(shape, count, **wanted):
    return list(islice(drawn(MINESWEEPER, Recipe(Shape.parse(shape), **wanted), seed=0), count))


def certified(record):
    return MINESWEEPER.engine.certify(Minefield.from_record(record), COMMAND_BUDGET)


def slugs(mask):
    return {pattern.slug for pattern in tags_in(mask, PATTERNS)}


@cache
def census():
    return whole_survey(SURVEYOR, FIVE)


def sample_of(shape):
    """Some records of each grade, with the difficulty and patterns that they were made with."""
    if shape != "5x5":
        puzzles = (puzzle for grade in Grade for puzzle in made(shape, 4, grade=grade))
        return [(puzzle.record, puzzle.difficulty, puzzle.patterns) for puzzle in puzzles]
    every, rng = census(), Random(0)
    return [
        (puzzle_of(FIVE, every.keys[at]).record(), every.difficulties[at], every.patterns[at])
        for grade in Grade
        for at in rng.sample(np.flatnonzero(every.codes >> GRADE_SHIFT == grade).tolist(), 40)
    ]


def copies_of(record):
    rows = [list(row) for row in record["rows"]]
    rows[record["start"][0]][record["start"][1]] = "S"
    for turned in turned_and_mirrored(rows):
        width = len(turned[0])
        start = divmod("".join(turned).index("S"), width)
        layout = [row.replace("S", ".") for row in turned]
        yield record | {"width": width, "height": len(turned), "rows": layout, "start": [*start]}


SERIES = [pytest.param("5x5", marks=pytest.mark.slow), "5x5-6", *STOCKED]


@pytest.mark.parametrize("shape", SERIES)
def test_the_judge_confirms_the_tags_of_puzzles_and_steps(shape):
    for record, _, patterns in sample_of(shape):
        assert judge(record, certified(record).certificate, COMMAND_BUDGET) == slugs(patterns)


@pytest.mark.parametrize("shape", SERIES)
def test_a_turned_or_mirrored_puzzle_keeps_its_difficulty_and_patterns(shape):
    for record, difficulty, patterns in sample_of(shape):
        results = map(certified, copies_of(record))
        assert {(each.difficulty, each.patterns) for each in results} == {(difficulty, patterns)}


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.slug)
def test_a_pattern_can_be_ordered(pattern):
    shape = "9x9-33" if pattern.slug in ("t4", "two-two-two-corner") else "16x16-50"
    for puzzle in made(shape, 2, pattern=pattern.slug):
        certificate = certified(puzzle.record).certificate
        assert pattern.slug in judge(puzzle.record, certificate, COMMAND_BUDGET)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"pattern": "fork"}, "'fork' is not a pattern: choose from b1, b2"),
        ({"pattern": "hole", "grade": Grade.EASY}, "no easy puzzle uses hole, .* at least medium"),
        ({"pattern": "t-pattern", "grade": Grade.HARD}, "uses t-pattern, .* at least evil"),
    ],
)
def test_an_impossible_order_is_refused(wanted, cause):
    with pytest.raises(Refusal, match=cause):
        check_recipe(Recipe(Shape.parse("9x9-10"), **wanted))


def test_a_puzzle_has_the_patterns_of_steps_that_its_certificate_leaves_out():
    extra = []
    for puzzle in made("9x9-10", 60, grade=Grade.MEDIUM):
        steps = certified(puzzle.record).certificate
        kept = {slug for step in steps for slug in step["patterns"]}
        assert kept <= slugs(puzzle.patterns)
        extra += slugs(puzzle.patterns) - kept
    assert extra


def test_the_judge_rejects_a_step_with_a_wrong_tag():
    [puzzle] = made("9x9-10", 1, grade=Grade.MEDIUM)
    certificate = certified(puzzle.record).certificate
    for place in range(len(certificate)):
        forged = deepcopy(certificate)
        forged[place]["patterns"].append("t-pattern")
        with pytest.raises(Rejected, match=f"step {place + 1}: its patterns should be"):
            judge(puzzle.record, forged, COMMAND_BUDGET)


def test_the_judge_shares_no_code_with_the_tagger():
    imported = {*_imports_of(judge.__module__), *_imports_of("solver.minesweeper.checker")}
    assert {name for name in imported if "minesweeper" in name} == {"solver.minesweeper.checker"}


def assert_well_spread(grades, difficulties):
    assert np.bincount(difficulties).max() <= len(difficulties) / 5
    medians = [np.median(difficulties[grades == grade]) for grade in Grade]
    assert medians == sorted(set(medians))


@pytest.mark.parametrize("shape", STOCKED)
def test_difficulty_tells_the_puzzles_of_a_series_apart_and_rises_with_the_grade(shape):
    puzzles = made(shape, 500) + [p for grade in Grade for p in made(shape, 10, grade=grade)]
    assert_well_spread(*np.array([(p.profile.grade, p.difficulty) for p in puzzles]).T)


@pytest.mark.slow
def test_difficulty_tells_every_5x5_apart_and_rises_with_the_grade():
    assert_well_spread(census().codes >> GRADE_SHIFT, census().difficulties)
