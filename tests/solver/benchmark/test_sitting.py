import json

import pytest

import solver
from solver.benchmark import sitting
from solver.benchmark.baselines import Baseline, answer_of
from solver.benchmark.marking import mark
from solver.benchmark.questions import questions_in
from solver.core.limits import COMMAND_BUDGET
from tests.commands import file_of, run, run_python


@pytest.fixture(scope="module")
def boards():
    distinct = list(solver.generate("minesweeper", "9x9", mines=10, count=12, seed=1))
    return distinct + distinct[::3]


def test_workers_give_the_marks_of_one_core_in_order_and_each_question_once(
    boards, tmp_path, monkeypatch
):
    monkeypatch.setattr(sitting, "CELLS_A_TASK", 200)
    file, details = file_of(tmp_path / "boards.jsonl", *boards), tmp_path / "details.jsonl"
    result = run("score --baseline counting --seed 3 --jobs 2", file, "--details", details)
    expected = [
        mark(each, answer_of(Baseline.COUNTING, each, 3, COMMAND_BUDGET), COMMAND_BUDGET).record()
        for each in questions_in([("", board) for board in boards], None, False, COMMAND_BUDGET)
    ]
    assert len(expected) == 12
    assert list(map(json.loads, details.read_text().splitlines())) == expected
    assert "16 of 16" in result.err


def test_a_bad_puzzle_in_a_later_task_is_named(boards, tmp_path, monkeypatch):
    monkeypatch.setattr(sitting, "CELLS_A_TASK", 200)
    file = file_of(tmp_path / "boards.jsonl", *boards, {"kind": "chess"})
    result = run("score --baseline counting --jobs 1", file)
    assert result.status == 1
    assert "boards.jsonl, line 17: 'chess' is not a game" in result.last_message


def test_a_pipe_is_read_once_and_counted_without_a_total(boards, tmp_path):
    lines = "".join(f"{json.dumps(board)}\n" for board in boards)
    command = ("manage.py", "score", "-", "--baseline", "solver", "--json")
    result = run_python(tmp_path, *command, stdin=lines)
    assert result.records[0]["scores"][0]["total"]["count"] == 12
    assert "16 so far" in result.err
