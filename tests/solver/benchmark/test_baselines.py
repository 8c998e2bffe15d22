from dataclasses import replace
from functools import cache

import pytest

import solver
from solver.benchmark.baselines import Baseline, answer_of
from solver.benchmark.judges import judge
from solver.benchmark.tasks import RESULTS
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import GRADES, Grade
from tests.questions import MINES, question_of, rounds_of


@cache
def sample(game):
    options = {"mines": 9} if game == "minesweeper" else {}
    return [
        record
        for grade in GRADES
        for record in solver.generate(game, "7x7", grade=grade, count=3, seed=0, **options)
    ]


def failures(baseline, questions):
    return [
        question
        for question in questions
        if judge(question, answer_of(baseline, question, 0, COMMAND_BUDGET), COMMAND_BUDGET)
        is not RESULTS[question.task][0]
    ]


@pytest.mark.parametrize(
    ("game", "task", "first_failures"),
    [
        ("minesweeper", "play", {Baseline.COUNTING: Grade.MEDIUM, Baseline.PAIRS: Grade.HARD}),
        ("nonogram", "solve", {Baseline.PAIRS: Grade.EVIL}),
    ],
)
def test_a_baseline_fails_only_from_the_grade_that_is_beyond_it(game, task, first_failures):
    questions = [question_of(record, task) for record in sample(game)]
    for baseline, grade in first_failures.items():
        assert min(question.grade for question in failures(baseline, questions)) is grade
    assert failures(Baseline.SOLVER, questions) == []


@pytest.mark.parametrize(
    ("game", "counted", "beyond_pairs"),
    [
        ("minesweeper", {"counting"}, {"chain", "mine-count"}),
        ("nonogram", {"full-line", "finished-line", "overlap"}, {"contradiction"}),
    ],
)
def test_a_baseline_proves_a_move_wherever_it_has_the_technique(game, counted, beyond_pairs):
    questions = [question for record in sample(game)[::2] for question in rounds_of(record)]
    random, counting, pairs, full = (
        {question.techniques[0] for question in failures(baseline, questions)}
        for baseline in Baseline
    )
    assert counted & random
    assert counting - beyond_pairs
    assert not counted & counting
    assert pairs <= beyond_pairs
    assert not full


def test_a_guess_depends_on_the_seed():
    question = question_of(sample("nonogram")[0], "solve")
    first, again, other = (answer_of(Baseline.RANDOM, question, seed, 1) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("baseline", list(Baseline)[1:], ids=lambda baseline: baseline.name)
def test_a_baseline_reasons_from_the_view_and_not_from_the_layout(baseline):
    question = question_of(MINES, "move")
    twin = question.game.read(MINES | {"rows": ["..*.", "...*", "...."]})
    for each in (question, replace(question, puzzle=twin)):
        assert answer_of(baseline, each, 0, COMMAND_BUDGET) == ["flag", 0, 2]
