import json
import random
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest

from solver.core.certification import Verdict
from solver.core.grid import Size, Symmetry
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET, Refusal
from solver.core.profile import Grade, mask_of
from solver.nonogram.checker import check
from solver.nonogram.engine.grading import certify, filled_and_symmetry, grade_of, solution
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import NO_FOOTHOLD, RANKS, TECHNIQUES
from tests.motions import symmetry_of
from tests.nonograms import FOOTLESS, random_picture, random_puzzle, sample
from tests.reference import cases

TWO_WAYS = Nonogram(((1,), (1,), (1,), (2,), (1,)), ((1,), (1,), (1,), (1,), (2,)))


def mirrored(puzzle):
    return Nonogram(tuple(clue[::-1] for clue in puzzle.row_clues), puzzle.column_clues[::-1])


def transposed(puzzle):
    return Nonogram(puzzle.column_clues, puzzle.row_clues)


@pytest.mark.parametrize("case", cases("nonogram"))
def test_a_reference_case_gets_its_verdict(case):
    puzzle = Nonogram.from_record(case)
    result = certify(puzzle, COMMAND_BUDGET)
    found = {"verdict": result.verdict}
    if result.profile:
        found["logic"] = "contradiction" if result.profile.grade is Grade.EVIL else "line"
        check(case, json.loads(json.dumps(result.certificate)))
    assert found == case["expect"]
    expected = {Verdict.AMBIGUOUS: 2, Verdict.NO_SOLUTION: 0}.get(result.verdict, 1)
    assert len(set(result.solutions)) == expected
    assert all(Nonogram.from_picture(puzzle.size, view) == puzzle for view in result.solutions)


def test_verdicts_agree_with_a_count_of_every_picture():
    size, pictures = Size(4, 3), defaultdict(set)
    for picture in map("".join, product("#x", repeat=size.area)):
        pictures[Nonogram.from_picture(size, picture)].add(picture)
    dice, puzzles = random.Random(1), list(pictures)
    for puzzle in dice.sample(puzzles, 500):
        alike = [other for other in dice.sample(puzzles, 50) if other.filled == puzzle.filled]
        for columns in (puzzle, *alike[:2]):
            mixed = Nonogram(puzzle.row_clues, columns.column_clues)
            found, truth = certify(mixed, WEB_BUDGET).solutions, pictures.get(mixed, set())
            assert set(found) <= truth
            assert len(set(found)) == min(2, len(truth))


def test_an_ambiguous_puzzle_shows_where_logic_stops():
    result = certify(TWO_WAYS, WEB_BUDGET)
    assert (result.verdict, result.profile) == (Verdict.AMBIGUOUS, None)
    for known, *values in zip(result.stuck, *result.solutions, strict=True):
        assert known == "?" or values == [known, known]


def test_a_puzzle_with_no_foothold_starts_with_a_contradiction():
    result = certify(FOOTLESS, WEB_BUDGET)
    assert (result.profile.grade, result.profile.traits) == (Grade.EVIL, NO_FOOTHOLD)
    assert result.certificate[0]["technique"] == "contradiction"
    assert FOOTLESS.size.rows(solution(FOOTLESS))[1][1] == "x"


def test_a_profile_sums_up_its_certificate():
    for puzzle in sample():
        result = certify(puzzle, WEB_BUDGET)
        slugs = [step["technique"] for step in result.certificate]
        assert result.profile.techniques == mask_of(slugs, TECHNIQUES)
        assert result.profile.effort == result.certificate[-1]["round"]
        assert result.profile.marks == puzzle.filled
        assert result.solutions == (solution(puzzle),)


def test_turning_or_mirroring_a_puzzle_keeps_its_profile():
    for puzzle in sample():
        copies = (puzzle, mirrored(puzzle), transposed(puzzle), mirrored(transposed(puzzle)))
        assert len({certify(copy, WEB_BUDGET).profile for copy in copies}) == 1


def test_symmetry_is_that_of_the_clues():
    for puzzle in sample():
        flipped = transposed(mirrored(transposed(puzzle)))
        symmetry = Symmetry(certify(puzzle, WEB_BUDGET).profile.symmetry)
        assert (Symmetry.MIRROR in symmetry) == (puzzle in (mirrored(puzzle), flipped))
        assert (Symmetry.HALF_TURN in symmetry) == (puzzle == mirrored(flipped))


@pytest.mark.parametrize(
    ("hardest", "rounds", "grade"),
    [
        ("glue", 6, Grade.EASY),
        ("glue", 7, Grade.MEDIUM),
        ("gap-too-small", 1, Grade.MEDIUM),
        ("out-of-reach", 10, Grade.MEDIUM),
        ("overlap", 11, Grade.HARD),
        ("line-analysis", 1, Grade.HARD),
        ("contradiction", 1, Grade.EVIL),
    ],
)
def test_the_grading_rule_on_a_5x5(hardest, rounds, grade):
    assert grade_of(1 << RANKS[hardest], rounds, 10) == grade


@pytest.mark.parametrize("picture", ["#" * 10_000, "x" * 10_000, ("#" * 100 + "x" * 100) * 50])
def test_the_largest_grid_is_certified(picture):
    puzzle = Nonogram.from_picture(Size(100, 100), picture)
    result = certify(puzzle, WEB_BUDGET)
    check(puzzle.record(), result.certificate)
    assert result.solutions == (picture,)


def test_a_large_grid_with_one_cell_a_line_is_ambiguous():
    assert certify(Nonogram(((1,),) * 100, ((1,),) * 100), WEB_BUDGET).verdict is Verdict.AMBIGUOUS


def test_clues_too_long_for_their_lines_have_no_solution():
    clues = ((100,) * 100,) * 3
    assert certify(Nonogram(clues, clues), WEB_BUDGET).verdict is Verdict.NO_SOLUTION


def test_a_hard_grid_ends_undecided():
    puzzle = random_puzzle(random.Random(1), Size(100, 100), 0.4)
    assert certify(puzzle, 100_000).verdict is Verdict.UNDECIDED


@pytest.mark.parametrize("puzzle", [FOOTLESS, TWO_WAYS])
def test_a_short_budget_gives_the_true_answer_or_undecided(puzzle):
    truth = certify(puzzle, WEB_BUDGET)
    results = [certify(puzzle, budget) for budget in range(0, 3000, 7)]
    assert {result.verdict for result in results} == {Verdict.UNDECIDED, truth.verdict}
    assert all(result == truth for result in results if result.verdict is truth.verdict)


def test_an_ambiguous_puzzle_has_no_one_solution_to_show():
    with pytest.raises(Refusal, match="logic alone"):
        solution(TWO_WAYS)


def test_leaving_out_the_certificate_changes_no_verdict_even_of_clues_that_conflict():
    dice, verdicts = random.Random(3), set()
    for turn in range(900):
        size = Size(dice.randint(1, 12), dice.randint(1, 12) if turn % 20 else 70)
        puzzle = random_puzzle(dice, size, dice.choice((0.6, 0.8)))
        columns = list(puzzle.column_clues)
        if turn % 3 == 1:
            dice.shuffle(columns)
        elif turn % 3 == 2:
            columns[0] = dice.choice([(), (1,), (100,), (1,) * 100, columns[0][::-1]])
        puzzle, budget = Nonogram(puzzle.row_clues, tuple(columns)), dice.choice((200, 20_000))
        quick, whole = certify(puzzle, budget, steps=False), certify(puzzle, budget)
        if whole.verdict is not Verdict.UNDECIDED:
            assert quick == replace(whole, certificate=[]), puzzle
        verdicts.add(quick.verdict)
    assert verdicts >= {Verdict.NO_GUESS, Verdict.NO_SOLUTION, Verdict.AMBIGUOUS, Verdict.UNDECIDED}


def test_a_picture_has_the_symmetries_of_its_rows():
    dice = random.Random(4)
    for _ in range(3000):
        size = Size(dice.randint(1, 4), dice.randint(1, 4))
        picture = random_picture(dice, size, dice.choice((0.1, 0.5)))
        expected = picture.count("#"), symmetry_of(size.rows(picture))
        assert filled_and_symmetry(bytearray(picture.encode()), size.width) == expected
