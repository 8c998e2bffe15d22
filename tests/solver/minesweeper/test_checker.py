import ast
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from solver.core.certification import Rejected
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget
from solver.core.profile import Grade
from solver.minesweeper import checker
from solver.minesweeper.checker import check
from tests.minefields import graded

RECORD = {"width": 3, "height": 4, "rows": ["...", "...", "*.*", "..."], "start": [0, 0]}


def step(round_number, technique, clues, safe=(), mines=()):
    counter = technique == "mine-count"
    claims = {"safe": list(safe), "mines": list(mines)}
    return {
        "round": round_number,
        "technique": technique,
        "clues": clues,
        "counter": counter,
    } | claims


PAIR = step(1, "one-two-one", [[1, 0], [1, 1]], mines=[[2, 2]])
OTHER_PAIR = step(1, "one-two-one", [[1, 2], [1, 1]], mines=[[2, 0]])
MIDDLE = step(2, "counting", [[1, 0]], safe=[[2, 1]])
REST = step(3, "mine-count", [], safe=[[3, 0], [3, 1], [3, 2]])
PROOF = [PAIR, OTHER_PAIR, MIDDLE, REST]


def test_a_proof_written_without_the_engine_is_accepted():
    assert check(RECORD, PROOF) is None


@pytest.mark.parametrize(
    ("at", "change", "fault"),
    [
        (0, {"mines": [[2, 1]]}, "step 1: its cells do not follow"),
        (0, {"mines": [[2, 0]]}, "step 1: its cells do not follow"),
        (0, {"safe": [[3, 0]]}, "step 1: its cells do not follow"),
        (0, {"safe": [[2, 2]]}, "step 1: its cells do not follow"),
        (0, {"clues": [[1, 1]], "technique": "counting"}, "step 1: its cells do not follow"),
        (0, {"clues": [], "technique": "chain"}, "step 1: its cells do not follow"),
        (0, {"clues": [[2, 1], [1, 1]]}, r"step 1: its clue \[2, 1\] is not a revealed number"),
        (0, {"clues": [[1, 0], [1, 1], [1, 1]], "technique": "chain"}, "do not make a chain"),
        (0, {"technique": "one-one"}, "do not make a one-one"),
        (0, {"technique": "subtraction"}, "do not make a subtraction"),
        (0, {"technique": "one-two"}, "do not make a one-two step"),
        (0, {"technique": "one-two-two-one"}, "do not make a one-two-two-one"),
        (0, {"mines": []}, "step 1: it must settle cells"),
        (0, {"safe": [[0, 0]]}, "only covered ones"),
        (0, {"safe": [[-1, 0]]}, "only covered ones"),
        (0, {"round": 0}, "step 1: it should be in round 1"),
        (0, {"clues": 7}, "malformed"),
        (2, {"round": 1}, "step 3: its cells do not follow"),
        (2, {"safe": [], "mines": [[2, 1]]}, "step 3: its cells do not follow"),
        (3, {"counter": False}, "do not make a mine-count"),
        (3, {"safe": [[3, 0]]}, "safe cells are still covered"),
    ],
)
def test_a_tampered_step_is_rejected(at, change, fault):
    with pytest.raises(Rejected, match=fault):
        check(RECORD, [*PROOF[:at], PROOF[at] | change, *PROOF[at + 1 :]])


@pytest.mark.parametrize(
    "certificate",
    [[], PROOF[:-1], PROOF[1:2], [PAIR, *PROOF[2:]], PROOF[::-1], [{}], ["step"], None],
)
def test_missing_misplaced_or_malformed_steps_are_rejected(certificate):
    with pytest.raises(Rejected):
        check(RECORD, certificate)


@pytest.mark.parametrize("change", [{"rows": ["...", "...", "*.*", "*.."]}, {"start": [2, 0]}])
def test_the_proof_of_another_puzzle_is_rejected(change):
    with pytest.raises(Rejected):
        check(RECORD | change, PROOF)


def test_a_deep_step_is_rejected_with_any_claim_turned_round():
    for puzzle, certificate in graded(Size(9, 9), 18, Grade.EVIL, 5):
        at = max(range(len(certificate)), key=lambda at: len(certificate[at]["clues"]))
        for source, target in (("safe", "mines"), ("mines", "safe")):
            for cell in certificate[at][source]:
                forged = deepcopy(certificate)
                forged[at][source].remove(cell)
                forged[at][target].append(cell)
                with pytest.raises(Rejected, match=f"step {at + 1}: its cells do not follow"):
                    check(puzzle.record(), forged)


def test_a_step_too_wide_to_judge_runs_out_of_budget():
    rng, side = Random(0), range(40)
    mined = {(row, at) for row in side for at in side if (row + at) % 2 and rng.random() < 0.5}
    rows = ["".join(".*"[(row, at) in mined] for at in side) for row in side]
    game = checker.Replay({"width": 40, "height": 40, "rows": rows, "start": [0, 0]})
    numbers = [(row, at) for row in side[::2] for at in side[::2]]
    game.reveal(numbers.copy())
    with pytest.raises(OutOfBudget):
        game.judge(step(1, "chain", numbers, mines=[min(mined)]), Meter(WEB_BUDGET // 10))


def test_the_checker_imports_nothing_from_the_engine():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name for name in modules if name.startswith("solver")} == {
        "solver.core.certification",
        "solver.core.limits",
    }
