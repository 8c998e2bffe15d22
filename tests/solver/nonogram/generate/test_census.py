import random

import numpy as np
import pytest

from solver.census.taking import take_census
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.profile import GRADE_SHIFT, TRAITS_SHIFT, Grade
from solver.nonogram.engine.grading import certify
from solver.nonogram.game import NONOGRAM
from solver.nonogram.generate.census import SURVEYOR, key_of, puzzle_of
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import NO_FOOTHOLD
from tests.reference import CENSUS
from tests.surveys import whole_survey


def assert_counts(found, figures):
    evil = np.count_nonzero(found.codes >= Grade.EVIL << GRADE_SHIFT)
    by_logic = {"line": len(found.keys) - evil, "contradiction": evil}
    assert {"puzzles": len(found.keys), "by_logic": by_logic} == figures


def assert_agrees_with_the_engine(size, found, count):
    """On puzzles, evil puzzles, and pictures that may be no puzzle at all."""
    dice, places = random.Random(1), np.full(1 << size.area, -1, np.int32)
    places[found.keys] = np.arange(len(found.keys), dtype=np.int32)
    assert np.count_nonzero(places >= 0) == len(found.keys)
    evil = found.keys[found.codes >= Grade.EVIL << GRADE_SHIFT][::97][:count].tolist()
    for key in evil + dice.sample(range(len(places)), min(count, len(places))):
        result, place = certify(puzzle_of(size, key), WEB_BUDGET), places[key]
        assert (result.profile and (result.profile.code, result.difficulty)) == (
            (found.codes[place], found.difficulties[place]) if place >= 0 else None
        )


@pytest.mark.parametrize("size", ["3x3", "4x4", "5x4"])
def test_a_small_census_has_the_reference_figures(size):
    assert_counts(whole_survey(SURVEYOR, Size.parse(size)), CENSUS["nonogram"][size])


def test_the_5x5_census():
    size = Size(5, 5)
    found = whole_survey(SURVEYOR, size)
    assert_counts(found, CENSUS["nonogram"]["5x5"])
    codes, counts = np.unique(found.codes, return_counts=True)
    assert counts[codes >> TRAITS_SHIFT & NO_FOOTHOLD == 1].sum() == 1056
    assert len(codes) < 60_000
    assert np.bincount(found.difficulties).max() <= len(found.keys) / 5
    medians = [np.median(found.difficulties[found.codes >> GRADE_SHIFT == each]) for each in Grade]
    assert medians == sorted(set(medians))
    for grade in (Grade.EASY, Grade.MEDIUM, Grade.HARD):
        assert counts[codes >> GRADE_SHIFT == grade].sum() >= 0.05 * len(found.keys)
    assert_agrees_with_the_engine(size, found, 1000)


@pytest.mark.parametrize("size", ["2x2", "3x3", "4x4", "2x7", "7x3", "3x6", "4x5"])
def test_the_tables_agree_with_the_engine(size):
    size = Size.parse(size)
    assert_agrees_with_the_engine(size, whole_survey(SURVEYOR, size), 512)


def test_more_jobs_give_the_same_census_and_progress_rises_to_one():
    size, reports = Size(5, 4), []
    alone, shared = take_census(NONOGRAM, size), take_census(NONOGRAM, size, 3, reports.append)
    assert shared.group_digest == alone.group_digest
    assert reports == sorted(reports)
    assert reports[0] < reports[-1] == 1


def test_a_key_holds_the_cells_in_reading_order():
    puzzle = Nonogram.from_picture(Size(3, 2), "##xx#x")
    assert key_of(puzzle) == 0b010011
    assert puzzle_of(Size(3, 2), 0b010011) == puzzle


@pytest.mark.parametrize("size", [Size(6, 5), Size(1, 5), Size(8, 3)])
def test_a_size_without_a_census_is_refused(size):
    with pytest.raises(Refusal, match="has no census"):
        whole_survey(SURVEYOR, size)
