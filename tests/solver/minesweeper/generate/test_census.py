from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.profile import Profile
from solver.minesweeper import rules
from solver.minesweeper.checker import check
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.generate.census import SURVEYOR, key_of, puzzle_of
from solver.minesweeper.puzzle import Minefield
from tests.motions import symmetry_of
from tests.reference import CENSUS
from tests.surveys import whole_survey


def codes_by_key(size):
    every = whole_survey(SURVEYOR, size)
    return dict(zip(every.keys.tolist(), every.codes.tolist(), strict=True))


@pytest.mark.parametrize(("size", "expected"), CENSUS["minesweeper"].items())
def test_every_reference_figure_is_computed(size, expected):
    every = whole_survey(SURVEYOR, Size.parse(size))
    found = {"needs_counter": 0, "by_depth": Counter(), "by_mines": Counter()}
    for code, count in Counter(every.codes.tolist()).items():
        profile = Profile.from_code(code)
        found["needs_counter"] += count * profile.traits
        found["by_depth"][str(profile.effort)] += count
        found["by_mines"][str(profile.marks)] += count
    assert found | {"puzzles": len(np.unique(every.keys))} == expected


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 5), Size(4, 3), Size(7, 2)], ids=str)
def test_the_fast_path_finds_what_the_engine_finds_on_every_layout(size):
    expected = {}
    for layout in (puzzle_of(size, bits) for bits in range(1 << size.area)):
        for puzzle in (replace(layout, start=start) for start, _ in layout.openings()):
            if profile := certify(puzzle, WEB_BUDGET).profile:
                expected[key_of(puzzle)] = profile.code
    assert codes_by_key(size) == expected


def test_every_4x4_has_a_sound_certificate_and_the_symmetry_of_its_start():
    size, symmetries = Size(4, 4), set()
    for key, code in codes_by_key(size).items():
        puzzle = puzzle_of(size, key)
        result = certify(puzzle, WEB_BUDGET)
        check(puzzle.record(), result.certificate)
        assert result.profile.code == code
        assert result.profile.symmetry == symmetry_of(size.rows(rules.start(puzzle)))
        symmetries.add(result.profile.symmetry)
    assert len(symmetries) > 2


def test_a_key_is_the_layout_and_then_the_start():
    puzzle = Minefield(Size(3, 3), "*.*......", (2, 1))
    assert key_of(puzzle) == 0b101 | 7 << 25
    assert puzzle_of(puzzle.size, np.uint32(key_of(puzzle))) == puzzle


@pytest.mark.parametrize("size", [Size(5, 6), Size(1, 5), Size(8, 2)], ids=str)
def test_a_grid_past_the_limit_is_refused(size):
    with pytest.raises(Refusal, match="the limit is 25 cells"):
        whole_survey(SURVEYOR, size)
