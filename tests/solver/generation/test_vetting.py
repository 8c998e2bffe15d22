import pickle

import pytest

from solver.core.certification import Certification, Verdict
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.games import GAMES
from solver.generation.vetting import CAUSES, NotNoGuess, graded, possible_verdicts, vet
from tests.commands import cases_in
from tests.records import AMBIGUOUS, BOARD, FRAME

FAILING = {
    case["expect"]["verdict"]: case
    for case in cases_in("minesweeper.jsonl") + cases_in("nonogram.jsonl")
    if case["expect"]["verdict"] != "no-guess"
}
EVIL_BOARD = next(c for c in cases_in("minesweeper.jsonl") if c["expect"].get("grade") == "evil")


def test_a_vetted_record_is_normalised_and_keeps_only_its_method():
    given = BOARD | {"start": [1, 1], "method": "uniform", "grade": "evil"}
    assert vet(given, COMMAND_BUDGET).record == BOARD | {"method": "uniform"}


@pytest.mark.parametrize("verdict", FAILING)
def test_every_other_verdict_is_refused_with_its_cause(verdict):
    with pytest.raises(NotNoGuess) as caught:
        vet(FAILING[verdict], COMMAND_BUDGET)
    assert str(caught.value) == CAUSES[verdict]


@pytest.mark.parametrize(
    ("known", "possible", "cause"),
    [
        ({}, "", "it is undecided"),
        ({"solutions": ("#x",)}, "no-guess", "only its grade is undecided"),
        ({"stuck": "??"}, "needs-search ambiguous no-solution", "only the number of its solutions"),
        ({"stuck": "??", "solutions": ("#x",)}, "needs-search ambiguous", "only its uniqueness"),
    ],
)
def test_an_undecided_puzzle_is_refused_with_all_that_is_known(known, possible, cause):
    certification = Certification(Verdict.UNDECIDED, **known)
    assert list(possible_verdicts(certification)) == possible.split()
    assert cause in str(NotNoGuess(certification))


@pytest.mark.parametrize("record", [FRAME, EVIL_BOARD], ids=["nonogram", "minesweeper"])
def test_the_checker_has_a_budget_too(record):
    causes = set()
    for power in range(30):
        try:
            vet(record, 2**power)
        except Refusal as refusal:
            causes.add(str(refusal))
    assert "it is undecided: the checker's work budget ran out" in causes


def test_a_refusal_survives_the_way_back_from_a_worker():
    with pytest.raises(Refusal) as caught:
        vet(AMBIGUOUS, COMMAND_BUDGET)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.certification) == (str(caught.value), caught.value.certification)


def test_a_graded_record_has_its_games_own_keys():
    keys = graded(GAMES["nonogram"], vet(FRAME, COMMAND_BUDGET).profile)
    assert keys == {
        "verdict": "no-guess",
        "grade": "easy",
        "techniques": ["full-line", "finished-line"],
        "logic": "line",
    }
