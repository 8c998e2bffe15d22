"""Printed boards, judged by brute force and by the checker. Neither shares code with them."""

from itertools import combinations
from random import Random

import pytest

from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET, Meter
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.checker import follows
from solver.minesweeper.paper import paper_view, printed
from solver.minesweeper.position import Position
from tests.minefields import agreeing, graded, minefield


def random_board(size, density, seed):
    return minefield(size, set(Random(seed).sample(range(1, size.area), int(size.area * density))))


def settled_by_pencil(size, view, depth):
    """Each grey cell that steps of so many numbers settle, and whether it is a mine.

    The checker judges every step. A cell that is proved safe gives no new number.
    """
    signs = {divmod(at, size.width): sign for at, sign in enumerate(view)}
    greys = {
        (row, column): {
            near
            for near in ((row + down, column + by) for down in (-1, 0, 1) for by in (-1, 0, 1))
            if signs.get(near) == rules.COVERED
        }
        for (row, column), sign in signs.items()
        if sign.isdigit()
    }
    known, count = {}, 1
    while count <= depth:
        clues = [
            (cells - known.keys(), int(signs[at]) - sum(known.get(cell, 0) for cell in cells))
            for at, cells in greys.items()
            if cells - known.keys()
        ]
        found = {
            cell: is_mine
            for some in combinations(clues, count)
            if count == 1 or any(all(one[0] & other[0] for other in some) for one in some)
            for cell in set().union(*(cells for cells, _ in some))
            for is_mine, claim in ((False, ({cell}, set())), (True, (set(), {cell})))
            if follows(list(some), *claim, Meter(COMMAND_BUDGET))
        }
        known |= found
        count = 1 if found else count + 1
    return {row * size.width + column: is_mine for (row, column), is_mine in known.items()}


def is_solved_by_pencil(puzzle, view, depth):
    known = settled_by_pencil(puzzle.size, view, depth)
    assert all(is_mine == (puzzle.layout[at] == "*") for at, is_mine in known.items())
    # Once every safe cell is known, the counter says that the rest are mines.
    return all(at in known or view[at].isdigit() for at, is_mine in layout(puzzle) if not is_mine)


def layout(puzzle):
    return [(at, cell == "*") for at, cell in enumerate(puzzle.layout)]


def share_shown(puzzle, view):
    """Of the safe cells that the start leaves covered."""
    covered = rules.start(puzzle).count(rules.COVERED)
    return (covered - view.count(rules.COVERED)) / (covered - puzzle.mines)


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("density", [0.15, 0.3, 0.8])
def test_only_one_layout_agrees_with_a_printed_board(depth, density):
    for seed in range(15):
        puzzle = random_board(Size(2 + seed % 4, 4), density, seed)
        view, _ = paper_view(puzzle, depth, WEB_BUDGET)
        mined = {at for at, is_mine in layout(puzzle) if is_mine}
        assert agreeing(Position.of(puzzle, view)) == [mined]


@pytest.mark.parametrize("grade", Grade, ids=lambda grade: grade.slug)
def test_it_needs_steps_of_just_the_size_that_it_claims(grade):
    depths = []
    for puzzle, _ in graded(Size(12, 10), 24, grade, 3):
        view, depth = paper_view(puzzle, min(grade + 1, 3), WEB_BUDGET)
        assert is_solved_by_pencil(puzzle, view, depth)
        assert not is_solved_by_pencil(puzzle, view, depth - 1)
        assert printed(puzzle, grade, WEB_BUDGET).grade == depth - 1
        depths.append(depth)
    assert max(depths) == min(grade + 1, 3)


def test_it_keeps_the_opening_and_adds_no_number_that_could_be_spared():
    for puzzle, _ in graded(Size(8, 8), 12, Grade.MEDIUM, 3):
        view, start = paper_view(puzzle, 2, WEB_BUDGET)[0], rules.start(puzzle)
        assert all(given in (rules.COVERED, sign) for given, sign in zip(start, view, strict=True))
        added = [at for at, sign in enumerate(view) if sign != start[at]]
        assert added
        for at in added:
            without = view[:at] + rules.COVERED + view[at + 1 :]
            settled = settled_by_pencil(puzzle.size, without, 2)
            assert len(settled) < without.count(rules.COVERED)


@pytest.mark.parametrize(("budget", "most"), [(0, 0.55), (WEB_BUDGET, 0.42)])
def test_an_expert_board_is_solvable_from_few_numbers_at_any_budget(budget, most):
    puzzle = random_board(Size(30, 16), 0.2, 1)
    view, depth = paper_view(puzzle, 2, budget)
    assert is_solved_by_pencil(puzzle, view, depth)
    assert share_shown(puzzle, view) < most


def test_a_board_that_its_start_solves_is_no_help_and_a_lone_zero_is_written():
    as_it_starts = printed(minefield(Size(3, 3), {8}), Grade.EASY, WEB_BUDGET)
    assert (as_it_starts.helps, as_it_starts.note) == (False, "1 mine")
    walled = printed(minefield(Size(12, 1), {2}), Grade.EASY, WEB_BUDGET)
    assert walled.helps
    assert all(x > 2 and text == "0" for x, _, text in walled.sketch.labels["number-0"])
