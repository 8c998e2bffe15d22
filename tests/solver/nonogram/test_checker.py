import ast
from pathlib import Path

import pytest

from solver.core.certification import Rejected
from solver.core.limits import WEB_BUDGET
from solver.nonogram import checker
from solver.nonogram.checker import check
from solver.nonogram.engine.grading import certify
from tests.nonograms import FOOTLESS, sample

# The picture is ##x over x#x.
RECORD = {"width": 3, "height": 2, "row_clues": [[2], [1]], "column_clues": [[1], [2], [0]]}
STEPS = [
    {"round": 1, "technique": "full-line", "column": 1, "filled": [0, 1]},
    {"round": 1, "technique": "full-line", "column": 2, "empty": [0, 1]},
    {"round": 2, "technique": "full-line", "row": 0, "filled": [0]},
    {"round": 3, "technique": "finished-line", "row": 1, "empty": [0]},
]


def changed(index, **changes):
    return [step | changes if at == index else step for at, step in enumerate(STEPS)]


def test_a_certificate_written_out_in_full_is_accepted():
    assert check(RECORD, STEPS) is None


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([], "leave 6 of 6 cells open"),
        (STEPS[:-1], "leave 1 of 6 cells open"),
        ([STEPS[0], *STEPS[2:]], "step 2: position 0 could also be empty"),
        (changed(2, filled=[], empty=[0]), "step 3: position 0 could also be filled"),
        (changed(2, round=1), "step 3: position 0 could also be empty"),
        (changed(2, round=3), "step 3: it neither belongs"),
        (changed(0, round=0, technique=""), "step 1: it neither belongs"),
        (changed(1, technique="glue"), "step 2: it neither belongs"),
        (changed(2, filled=[]), "step 3: it settles nothing"),
        (changed(2, filled=[0, 1]), "step 3: position 1 is already settled"),
        (changed(2, filled=[-3]), "step 3: -3 is outside"),
        (changed(2, row=2), "step 3: 2 is outside"),
        (changed(2, row="0"), "step 3: '0' is outside"),
        (changed(2, filled=0), "step 3: it is not written as a step"),
        (changed(2, technique="contradiction"), "step 3: it is not written as a step"),
        ([None], "step 1: it is not written as a step"),
    ],
)
def test_a_tampered_line_step_is_rejected(steps, fault):
    with pytest.raises(Rejected, match=fault):
        check(RECORD, steps)


def test_sound_steps_for_clues_with_no_solution_are_rejected():
    record = {"width": 1, "height": 1, "row_clues": [[1]], "column_clues": [[]]}
    with pytest.raises(Rejected, match="does not match the clues"):
        check(record, [{"round": 1, "technique": "full-line", "row": 0, "filled": [0]}])


def test_a_lucky_guess_is_rejected():
    record = {"width": 2, "height": 2, "row_clues": [[1], [1]], "column_clues": [[1], [1]]}
    with pytest.raises(Rejected, match="could also be empty"):
        check(record, [{"round": 1, "technique": "glue", "row": 0, "filled": [0]}])


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda step: {"assume": checker.OTHER[step["assume"]]}, "could also be"),
        (lambda step: {"assume": "open"}, "not written as a step"),
        (lambda step: {"steps": []}, "no conflict"),
        (lambda step: {"steps": step["steps"][:-1]}, "no conflict"),
        (lambda step: {"conflict": step["steps"][0]}, "no conflict"),
        (lambda step: {"cell": [0, 5]}, "outside"),
    ],
)
def test_a_tampered_contradiction_is_rejected(tamper, fault):
    first, *rest = certify(FOOTLESS, WEB_BUDGET).certificate
    with pytest.raises(Rejected, match=f"step 1: .*{fault}"):
        check(FOOTLESS.record(), [first | tamper(first), *rest])


def test_a_contradiction_for_a_settled_cell_is_rejected():
    steps = certify(FOOTLESS, WEB_BUDGET).certificate
    with pytest.raises(Rejected, match="step 2: its cell is already settled"):
        check(FOOTLESS.record(), [steps[0], *steps])


def test_real_certificates_pass_whole_and_fail_without_their_middle_round():
    for puzzle in sample()[::7]:
        steps = certify(puzzle, WEB_BUDGET).certificate
        check(puzzle.record(), steps)
        lost = (steps[-1]["round"] + 1) // 2
        rest = [
            step | {"round": step["round"] - (step["round"] > lost)}
            for step in steps
            if step["round"] != lost
        ]
        with pytest.raises(Rejected):
            check(puzzle.record(), rest)


def test_the_checker_imports_nothing_from_the_engine():
    tree = ast.parse(Path(checker.__file__).read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    allowed = {
        "collections.abc",
        "functools",
        "typing",
        "solver.core.certification",
        "solver.core.limits",
    }
    assert {node.module for node in imports} == allowed
