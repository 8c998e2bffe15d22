from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from solver.colour_nonogram.checker import allowed_in, check
from solver.colour_nonogram.engine.grading import certify
from solver.colour_nonogram.export import least_copy
from solver.colour_nonogram.puzzle import ColourNonogram, clue_of
from solver.core.certification import Rejected, Verdict
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET, OutOfBudget
from solver.nonogram.engine import grading as black_and_white
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import logic
from tests.colour_nonograms import CASES, FAIR, allowed, by_definition, drawn, random_rows


def judged(puzzle, budget=COMMAND_BUDGET):
    """The verdict and the logic, once the certificate or the solutions are found sound."""
    result = certify(puzzle, budget)
    assert len(set(result.solutions)) == len(result.solutions)
    for picture in result.solutions:
        assert ColourNonogram.from_picture(puzzle.size, picture, puzzle.colours) == puzzle
    if result.profile:
        check(puzzle.record(), result.certificate, budget)
    return result.verdict, result.profile and logic(result.profile)


def test_the_reference_cases():
    for case in CASES:
        expected = case["expect"]["verdict"], case["expect"].get("logic")
        assert judged(ColourNonogram.from_record(case)) == expected, case


def test_small_puzzles_against_brute_force():
    dice, seen = Random(1), set()
    for _ in range(400):
        size = Size(dice.randint(1, 5), dice.randint(1, 4))
        rows = random_rows(dice, size, dice.randint(2, 3), dice.choice([0.4, 0.6]))
        puzzle = drawn(*rows)
        if dice.random() < 0.2:
            puzzle = replace(puzzle, row_clues=puzzle.row_clues[::-1])
        seen.add(verdict := judged(puzzle))
        assert verdict == by_definition(puzzle), puzzle
    assert {verdict for verdict, _ in seen} == {"no-guess", "ambiguous", "no-solution"}


def test_one_colour_against_the_black_and_white_engine():
    dice, seen = Random(2), set()
    sizes = [Size(dice.randint(4, 12), dice.randint(4, 12)) for _ in range(300)]
    for size in [*sizes, Size(100, 3), Size(3, 70)]:
        rows = random_rows(dice, size, 1, 0.5 if max(size) < 20 else 0.85)
        plain = Nonogram.from_picture(size, "".join(rows).replace("a", "#"))
        expected = black_and_white.certify(plain, COMMAND_BUDGET)
        puzzle = drawn(*rows, colours=["#000000"])
        seen.add(verdict := judged(puzzle))
        assert verdict == (expected.verdict, expected.profile and logic(expected.profile))
        assert (certify(puzzle, COMMAND_BUDGET).stuck or "").replace("a", "#") == (
            expected.stuck or ""
        )
    assert seen >= {("no-guess", "line"), ("no-guess", "contradiction"), ("ambiguous", None)}


def test_a_turned_and_recoloured_copy_has_the_same_grade_and_family():
    for puzzle in FAIR:
        result = certify(puzzle, WEB_BUDGET)
        rows = puzzle.size.rows(result.solutions[0].translate(str.maketrans("ab", "ba")))
        copy = drawn(*map("".join, zip(*rows[::-1], strict=True)), colours=puzzle.colours)
        turned = certify(copy, WEB_BUDGET)
        assert (turned.profile, turned.difficulty) == (result.profile, result.difficulty)
        assert least_copy(copy) == least_copy(puzzle)
    assert len(set(map(least_copy, FAIR))) == len(FAIR)


def test_the_largest_grid_with_the_most_colours_fits_a_web_request():
    size = Size(100, 100)
    rows = [
        "".join(
            "abcdefghijklmnopx"[((x - 40) ** 2 + 2 * (y - 55) ** 2) // 150 % 17] for x in range(100)
        )
        for y in range(100)
    ]
    assert judged(drawn(*rows), WEB_BUDGET) == ("no-guess", "line")
    noise = drawn(*random_rows(Random(3), size, 16, 0.3))
    assert certify(noise, 100_000).verdict is Verdict.UNDECIDED


def test_the_checker_reads_a_line_as_its_placements_do():
    dice = Random(4)
    for _ in range(2000):
        (row,) = random_rows(dice, Size(dice.randint(1, 8), 1), 2)
        sets = tuple(dice.choice([7, 7, 7, dice.randint(1, 7)]) for _ in row)
        assert allowed_in(clue_of(row), sets) == allowed(clue_of(row), sets)


def test_the_checker_rejects_a_false_or_unproved_step_of_each_kind():
    tried = set()
    for puzzle in FAIR:
        certificate = certify(puzzle, WEB_BUDGET).certificate
        for place, step in enumerate(certificate):
            if step["technique"] not in tried:
                tried.add(step["technique"])
                wrong = (forged := deepcopy(certificate))[place]
                if "steps" in wrong:
                    wrong["steps"] = []
                elif "value" in wrong:
                    wrong["value"] = int(not wrong["value"])
                elif wrong["technique"] == "missing-colour":
                    for each in forged:
                        each["technique"] = each["technique"].replace("missing-colour", "glue")
                elif "settled" in wrong:
                    wrong["settled"][0][1] = int(not wrong["settled"][0][1])
                else:
                    wrong["ruled_out"] = [[wrong["ruled_out"][0][0], value] for value in range(5)]
                with pytest.raises(Rejected, match=f"step {place + 1}: "):
                    check(puzzle.record(), forged)
        with pytest.raises(Rejected, match="cells open"):
            check(puzzle.record(), certificate[:-1])
        with pytest.raises(OutOfBudget):
            check(puzzle.record(), certificate, 10)
    assert len(tried) == 12
