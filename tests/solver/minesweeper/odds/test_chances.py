from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget, Refusal
from solver.minesweeper.odds.chances import Layouts, analysis
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, agreeing, minefield, position, scattered, small_games
from tests.reference import cases


def mined_in(layout):
    return frozenset(cell for cell, symbol in enumerate(layout) if symbol == "*")


def assert_matches_brute_force(position):
    layouts, odds = agreeing(position), analysis(position, WEB_BUDGET)
    assert odds.layouts.count == len(layouts)
    assert odds.consistent == bool(layouts)
    for cell in position.covered if layouts else ():
        assert odds.chance(cell) == Fraction(sum(cell in mined for mined in layouts), len(layouts))


@pytest.mark.parametrize("case", cases("positions"))
def test_odds_match_the_reference(case):
    found = analysis(Position.from_record(case), WEB_BUDGET).record()
    assert found == case["expect"]


@settings(max_examples=300)
@given(small_games())
def test_odds_match_brute_force(game):
    assert_matches_brute_force(Position.of(*game))


@settings(max_examples=300)
@given(small_games(), st.integers(0, 19), st.sampled_from("012348H"), st.integers(0, 4))
def test_a_tampered_position_is_consistent_only_when_brute_force_says_so(game, cell, symbol, mines):
    puzzle, view = game
    cell %= len(view)
    assert_matches_brute_force(
        Position(puzzle.size, mines, view[:cell] + symbol + view[cell + 1 :])
    )


def test_expert_counts_are_exact_far_past_64_bits():
    odds = analysis(Position(EXPERT, 99, "1" + "H" * 479), WEB_BUDGET)
    assert odds.layouts.count == 3 * comb(476, 98) > 2**300
    assert (odds.chance(1), odds.chance(479)) == (Fraction(1, 3), Fraction(98, 476))


@pytest.mark.parametrize("seed", range(5))
def test_expert_chances_add_up_to_every_clue_and_draws_agree(seed):
    expert = scattered(EXPERT, 0.2, 0.15, Random(seed))
    odds = analysis(expert, WEB_BUDGET)
    assert sum(map(odds.chance, expert.covered)) == expert.mines
    drawn = minefield(EXPERT, mined_in(odds.layouts.draw(Random(seed))))
    assert drawn.mines == expert.mines
    assert all(seen in ("H", real) for seen, real in zip(expert.view, drawn.numbers, strict=True))


@pytest.mark.parametrize("empty", [(), (1,), (1, 12)])
def test_every_layout_is_drawn_equally_often(empty):
    two_regions_and_a_sea = position(4, "HH1HHHH", "1HHHHH1")
    expected = [mined for mined in agreeing(two_regions_and_a_sea) if mined.isdisjoint(empty)]
    layouts, rng = Layouts.of(two_regions_and_a_sea, Meter(WEB_BUDGET), empty), Random(1)
    drawn = Counter(mined_in(layouts.draw(rng)) for _ in range(100 * len(expected)))
    assert set(drawn) == set(expected)
    chi_squared = sum((count - 100) ** 2 / 100 for count in drawn.values())
    assert chi_squared < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_nothing_is_drawn_from_an_inconsistent_position():
    with pytest.raises(Refusal, match="no layout"):
        analysis(position(1, "2H"), WEB_BUDGET).layouts.draw(Random(0))


def test_flags_change_nothing():
    plain = position(2, "1HH", "HHH")
    flagged = replace(plain, view="1FFFFH")
    assert analysis(flagged, WEB_BUDGET).record() == analysis(plain, WEB_BUDGET).record()


def test_a_hostile_position_runs_out_of_budget():
    with pytest.raises(OutOfBudget):
        analysis(scattered(Size(100, 100), 0.4, 0.5, Random(0)), WEB_BUDGET // 5)
