import random

import pytest

from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.generation.vetting import possible_verdicts
from solver.nonogram.engine import sat, uniqueness
from solver.nonogram.engine.board import NODES_LEFT, board_of, take_line_steps
from solver.nonogram.engine.grading import certify
from solver.nonogram.engine.search import Search
from solver.nonogram.puzzle import Nonogram
from tests.nonograms import random_puzzle
from tests.reference import cases


def sparse(seed):
    return random_puzzle(random.Random(seed), Size(25, 25), 0.35)


def by_search_alone(puzzle, budget):
    """Its solutions, and the nodes that it leaves."""
    board = board_of(puzzle, budget)
    search = Search(board)
    assert take_line_steps(board)
    assert search.take_contradiction_steps()
    return search.solutions(), int(board.tally[NODES_LEFT])


def out_of_budget(*arguments):
    raise OutOfBudget


@pytest.mark.parametrize("case", cases("nonogram"))
def test_minisat_gives_a_reference_case_its_verdict(case, monkeypatch):
    monkeypatch.setattr(uniqueness, "_searched", lambda search, budget: ((), False))
    assert certify(Nonogram.from_record(case), WEB_BUDGET).verdict == case["expect"]["verdict"]


def test_minisat_decides_what_the_search_cannot():
    puzzle, budget = sparse(7), 4_000_000
    assert by_search_alone(puzzle, budget)[0] == ()
    result = certify(puzzle, budget)
    assert (result.verdict, len(set(result.solutions))) == (Verdict.AMBIGUOUS, 2)
    assert {Nonogram.from_picture(puzzle.size, view) for view in result.solutions} == {puzzle}


def test_a_failure_of_minisat_takes_nothing_from_the_search(monkeypatch):
    monkeypatch.setattr(sat, "solutions", out_of_budget)
    solutions, left = by_search_alone(sparse(5), WEB_BUDGET)
    needed = WEB_BUDGET - left
    assert needed // 4 > uniqueness.TRIAL_NODES + uniqueness.TRIAL_NODES_AN_OPEN_CELL * 625
    assert certify(sparse(5), needed).solutions == solutions


def test_a_solution_from_each_method_makes_two(monkeypatch):
    two_ways = Nonogram(((1,), (1,)), ((1,), (1,)))

    def one_then_no_more(*arguments):
        yield "x##x"
        raise OutOfBudget

    monkeypatch.setattr(sat, "solutions", one_then_no_more)
    for found, verdict in (("x##x", Verdict.UNDECIDED), ("#xx#", Verdict.AMBIGUOUS)):
        answers = iter([((), False), ((found,), False)])
        monkeypatch.setattr(uniqueness, "_searched", lambda *_, answers=answers: next(answers))
        assert certify(two_ways, WEB_BUDGET).verdict is verdict


@pytest.mark.parametrize("case", cases("nonogram"))
def test_the_true_verdict_is_always_among_the_possible_ones(case):
    puzzle = Nonogram.from_record(case)
    for budget in (round(1.3**power) for power in range(10, 45)):
        result = certify(puzzle, budget)
        if result.verdict is not Verdict.UNDECIDED:
            assert result.verdict == case["expect"]["verdict"]
        elif possible := possible_verdicts(result):
            assert case["expect"]["verdict"] in possible
