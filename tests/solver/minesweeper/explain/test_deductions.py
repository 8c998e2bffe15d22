from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.limits import COMMAND_BUDGET, Meter
from solver.minesweeper.explain.bounds import Bound
from solver.minesweeper.explain.deductions import Arguer, Supposition
from solver.minesweeper.explain.sums import Balance
from solver.minesweeper.odds.frontier import Demand

CELLS = range(9)


def arrangements(demands):
    """Every way to mine the cells that meets the demands."""
    return [
        mined
        for mined in product((False, True), repeat=len(CELLS))
        if all(sum(mined[cell] for cell in cells) == mines for cells, mines in demands.values())
    ]


def check_bound(bound, possible):
    for mined in possible:
        assert sum(mined[cell] == bound.of_mines for cell in bound.cells) <= bound.most
    for part in bound.parts:
        check_bound(part.source, possible)


def check(argument, demands, known):
    """Every link follows from the clues that it names and the links before it."""
    for ground, settled, clues, _ in argument:
        named = {clue: demands[clue] for clue in clues}
        possible = [m for m in arrangements(named) if all(m[c] == known[c] for c in known)]
        if isinstance(ground, Supposition):
            check(ground.refutation, demands, known | {ground.cell: ground.is_mine})
            assert not ground.refutation[-1].settled
        elif isinstance(ground, Bound):
            check_bound(ground, possible)
        assert settled or not possible
        assert all(mined[cell] == settled[cell] for mined in possible for cell in settled)
        known = known | settled


def argued(demands):
    possible = arrangements(demands)
    goals = {c: possible[0][c] for c in CELLS if len({mined[c] for mined in possible}) == 1}
    argument = Arguer(demands, Meter(COMMAND_BUDGET)).argue(goals, in_full=True)
    assert {cell: value for link in argument for cell, value in link.settled.items()} == goals
    check(argument, demands, {})
    return argument


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_all_that_clues_settle_has_a_valid_argument(rng):
    mined = set(rng.sample(CELLS, 4))
    groups = (frozenset(rng.sample(CELLS, rng.randint(3, 5))) for _ in range(rng.randint(2, 7)))
    argued({clue: Demand(cells, len(cells & mined)) for clue, cells in enumerate(groups)})


def test_an_odd_ring_takes_a_supposition():
    ring = [{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0, 5}]
    argument = argued({clue: Demand(frozenset(cells), 1) for clue, cells in enumerate(ring)})
    assert isinstance(argument[0].ground, Supposition)


def test_an_even_ring_that_settles_several_cells_takes_two_sums():
    ring = [{0, 1, 6}, {1, 2}, {2, 3, 7}, {3, 4}, {4, 5, 8}, {5, 0}]
    argument = argued({clue: Demand(frozenset(cells), 1) for clue, cells in enumerate(ring)})
    assert [link.ground for link in argument] == [Balance({0, 2, 4}, {1, 3, 5})]


def test_clues_that_contradict_each_other_are_an_error():
    with pytest.raises(ValueError, match="contradict"):
        Arguer({0: Demand(frozenset({0}), 2)}, Meter(10_000)).argue({0: True}, in_full=True)
