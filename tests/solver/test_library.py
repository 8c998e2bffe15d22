import doctest
import json

import pytest

import solver
from solver import OutOfBudget, Refusal
from solver.core.play import Move, Outcome
from solver.games import game_of
from tests.commands import CASES, ROOT, cases_in, run, run_python
from tests.records import BOARD, FRAME


def test_the_examples_in_the_docs_are_true():
    result = doctest.testfile(str(ROOT / "docs/researcher/library.md"), module_relative=False)
    assert (result.failed, result.attempted > 15) == (0, True)


def test_it_does_without_django(tmp_path):
    code = f"import sys, solver; solver.explain({BOARD}); print('django' in sys.modules)"
    assert run_python(tmp_path, "-c", code, DJANGO_SETTINGS_MODULE="").out == "False\n"


def test_it_gives_what_the_commands_print():
    printed = run("analyse", CASES / "positions.jsonl").records
    assert [solver.analyse(case) for case in cases_in("positions.jsonl")] == printed
    printed = run("generate minesweeper 9x9 --mines 10 --count 5 --seed 3 --output -").records
    assert list(solver.generate("minesweeper", (9, 9), mines=10, count=5, seed=3)) == printed


@pytest.mark.parametrize("name", ["minesweeper.jsonl", "nonogram.jsonl"])
def test_verdicts_are_the_reference_s_and_survive_json(name):
    for case in cases_in(name)[::5]:
        certified = solver.certify(case)
        assert certified["verdict"] == case["expect"]["verdict"]
        assert json.loads(json.dumps(certified)) == certified


def test_a_record_that_is_certified_again_keeps_nothing_stale():
    certified = solver.certify(BOARD | {"title": "Mine"})
    assert solver.certify(certified) == certified
    kept = {key: certified[key] for key in ("title", "family", "split")}
    assert solver.certify(certified, budget=1) == BOARD | kept | {"verdict": "undecided"}


@pytest.mark.parametrize(
    "options", [{"game": "minesweeper", "mines": 12}, {"game": "nonogram"}], ids=str
)
def test_explained_steps_lead_from_view_to_view_and_hints_win(options):
    (record,) = solver.generate(size="8x8", grade="evil", seed=0, check=True, **options)
    game = game_of(record)
    puzzle = game.read(record)

    def after(view, step):
        for move in step["moves"]:
            view = game.rules.apply(puzzle, view, Move(*move))
        return view

    view = game.rules.start(puzzle)
    for step in solver.explain(record):
        assert "".join(step["view"]) == view
        view = after(view, step)
    assert game.rules.outcome(puzzle, view) is Outcome.WON
    view = game.rules.start(puzzle)
    while step := solver.hint(record, puzzle.size.rows(view)):
        view = after(view, step)
    assert game.rules.outcome(puzzle, view) is Outcome.WON


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solver.certify(json.dumps(BOARD)), "not a str: parse JSON text with json.loads"),
        (lambda: solver.certify([BOARD]), "a record is a dict, not a list"),
        (lambda: solver.certify({"kind": "sudoku"}), "'sudoku' is not a game"),
        (lambda: solver.certify(BOARD, budget=0), "budget must be a whole number from 1 up"),
        (lambda: solver.hint(BOARD, "HHHH"), "a list of 5 rows of 6 characters"),
        (
            lambda: solver.hint(BOARD, ["HHHHHH", "H?HHHH", *["HHHHHH"] * 3]),
            "B2 of the view is '\\?'",
        ),
        (lambda: solver.hint(BOARD, ["3HHHHH", *["HHHHHH"] * 4]), "A1 .* this board cannot show"),
        (lambda: solver.analyse(FRAME), "only Minesweeper has positions"),
        (lambda: solver.generate("minesweeper", "9x9"), "needs its number of mines"),
        (lambda: solver.generate("minesweeper", 9, mines=9), "9 is not a size"),
        (lambda: solver.generate("nonogram", "9x9", grade="nasty"), "'nasty' is not a grade"),
        (lambda: solver.generate("nonogram", "9x9", count=-1), "count must be a whole number"),
        (lambda: solver.generate("nonogram", "9x9", seed="a"), "seed must be a whole number"),
    ],
)
def test_bad_input_is_refused_at_once_with_its_cause(call, cause):
    with pytest.raises(Refusal, match=cause):
        call()


@pytest.mark.parametrize("function", [solver.hint, solver.explain])
def test_words_that_cost_more_than_the_budget_are_not_passed_off_as_none(function):
    with pytest.raises(OutOfBudget):
        function(BOARD, budget=1)
