from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from solver.core.certification import Rejected, Verdict
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.profile import Grade, mask_of
from solver.minesweeper import rules
from solver.minesweeper.checker import check
from solver.minesweeper.engine.grading import certify, solving_start
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.techniques import TECHNIQUES, TRAITS
from tests.minefields import minefield
from tests.motions import symmetry_of
from tests.reference import cases

CASES = cases("minesweeper")


@cache
def certified(verdict):
    puzzles = [Minefield.from_record(c) for c in CASES if c["expect"]["verdict"] == verdict]
    return [(puzzle, certify(puzzle, WEB_BUDGET)) for puzzle in puzzles]


def images(puzzle):
    """The puzzle turned and mirrored in all eight ways."""
    grid = np.arange(puzzle.size.area).reshape(puzzle.size.height, puzzle.size.width)
    for image in (np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)):
        order, (height, width) = image.ravel().tolist(), image.shape
        layout = "".join(puzzle.layout[cell] for cell in order)
        yield Minefield(Size(width, height), layout, divmod(order.index(puzzle.start_index), width))


def test_every_reference_case_comes_out_right():
    for case in CASES:
        result = certify(Minefield.from_record(case), WEB_BUDGET)
        found = {"verdict": result.verdict}
        if result.profile:
            needs_counter = result.profile.traits == mask_of(["needs-counter"], TRAITS)
            found |= {"grade": result.profile.grade.slug, "needs_counter": needs_counter}
        assert found == case["expect"], case["rows"]


def test_the_checker_accepts_every_certificate():
    for puzzle, result in certified("no-guess"):
        check(puzzle.record(), result.certificate)


def test_a_profile_sums_up_its_certificate():
    for puzzle, result in certified("no-guess"):
        steps = result.certificate
        depth = max(len(step["clues"]) + step["counter"] for step in steps)
        assert result.profile == result.profile._replace(
            grade=min(depth - 1, Grade.EVIL),
            effort=depth if puzzle.size.is_reserved else steps[-1]["round"],
            marks=puzzle.mines,
            techniques=mask_of([step["technique"] for step in steps], TECHNIQUES),
            symmetry=symmetry_of(puzzle.size.rows(rules.start(puzzle))),
        )


def test_the_reference_cases_use_every_technique():
    used = {step["technique"] for _, result in certified("no-guess") for step in result.certificate}
    assert used == {technique.slug for technique in TECHNIQUES}


def test_turning_or_mirroring_keeps_the_profile():
    for puzzle, result in certified("no-guess"):
        assert {certify(image, WEB_BUDGET).profile for image in images(puzzle)} == {result.profile}


def test_no_step_has_a_clue_to_spare():
    evil = [pair for pair in certified("no-guess") if pair[1].profile.grade == Grade.EVIL]
    for puzzle, result in evil:
        steps = result.certificate
        for at, step in enumerate(steps):
            for spared in step["clues"] if len(step["clues"]) + step["counter"] > 3 else ():
                lighter = step | {"clues": [clue for clue in step["clues"] if clue != spared]}
                with pytest.raises(Rejected, match="do not follow"):
                    check(puzzle.record(), [*steps[:at], lighter, *steps[at + 1 :]])
    assert len(evil) > 20


def test_where_logic_stops_the_exact_odds_show_no_safe_cell():
    for puzzle, result in certified("needs-guess"):
        assert result.profile is None
        assert all(seen in ("H", n) for seen, n in zip(result.stuck, puzzle.numbers, strict=True))
        assert not analysis(Position.of(puzzle, result.stuck), WEB_BUDGET).safe


def test_any_cell_of_the_opening_is_the_same_start():
    puzzle, result = certified("no-guess")[0]
    for cell in puzzle.cascade(puzzle.start_index):
        if puzzle.numbers[cell] == "0":
            moved = replace(puzzle, start=divmod(cell, puzzle.size.width))
            assert certify(moved, WEB_BUDGET).profile == result.profile


@pytest.mark.parametrize(
    ("size", "layout", "verdict"),
    [
        (Size(1, 1), ".", Verdict.TRIVIAL),
        (Size(2, 2), ".***", Verdict.TRIVIAL),
        (Size(2, 2), "...*", Verdict.NEEDS_GUESS),
        (Size(1, 4), ".*..", Verdict.NO_GUESS),
        (Size(100, 100), "." * 10_000, Verdict.TRIVIAL),
        (Size(100, 100), "." * 9_898 + "*" + "." * 101, Verdict.NO_GUESS),
    ],
    ids=lambda value: str(value)[:12],
)
def test_extreme_boards_and_starts_on_a_number_get_a_verdict(size, layout, verdict):
    assert certify(Minefield(size, layout, (0, 0)), WEB_BUDGET).verdict == verdict


def test_a_small_budget_gives_undecided_and_never_another_answer():
    for puzzle, result in [certified("no-guess")[-1], certified("needs-guess")[-1]]:
        results = [certify(puzzle, int(1.3**power)) for power in range(50)]
        assert {each.verdict for each in results} == {Verdict.UNDECIDED, result.verdict}
        assert all(each == result for each in results if each.verdict == result.verdict)


def test_the_start_chosen_is_the_first_opening_that_solves_the_board():
    size, rng, later = Size(9, 9), Random(0), 0
    for _ in range(200):
        board = minefield(size, set(rng.sample(range(size.area), 15)))
        starts = [first for first, _ in board.openings()]
        solving = [at for at in starts if certify(replace(board, start=at), WEB_BUDGET).profile]
        assert solving_start(board, starts, WEB_BUDGET) == (solving or starts)[0]
        later += bool(solving) and solving[0] != starts[0]
    assert later > 5


def test_all_the_openings_of_a_board_share_one_budget():
    walls = {row * 100 + at for row in range(100) for at in range(100) if 3 in (row % 4, at % 4)}
    board = minefield(Size(100, 100), walls - {9_999})
    starts = [first for first, _ in board.openings()]
    assert solving_start(board, starts, WEB_BUDGET) == starts[0]
    assert solving_start(board, starts, 10_000) in starts[1:100]
