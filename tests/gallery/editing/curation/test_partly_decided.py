"""Wherever a nonogram is judged, one on which logic stalls says that only uniqueness is open."""

import pytest

import solver
from gallery.editing.curation import drafting, editor_verdict
from puzzles.management.commands import certify
from tests.commands import file_of, run
from tests.curating import json_lines, upload
from tests.playing import HTMX
from tests.reference import cases

STALLING = next(case for case in cases("nonogram") if case["expect"]["verdict"] == "needs-search")
CAUSE = "Logic does not finish it, and only its uniqueness is undecided"


@pytest.fixture
def budget(monkeypatch):
    """Enough to find the solution, but not to rule out another."""
    budgets = range(100, 10_000, 100)
    budget = next(each for each in budgets if "solutions" in solver.certify(STALLING, budget=each))
    monkeypatch.setattr(certify, "COMMAND_BUDGET", budget)
    for module in (drafting, editor_verdict):
        monkeypatch.setattr(module, "WEB_BUDGET", budget)
    return budget


def test_the_command_lists_the_verdicts_that_remain(budget, tmp_path):
    (record,) = run("certify", file_of(tmp_path / "in", STALLING)).records
    assert record["verdict"] == "undecided"
    assert record["possible_verdicts"] == ["needs-search", "ambiguous"]
    decided = solver.certify(record)
    assert (decided["verdict"], decided["stuck"]) == ("needs-search", record["stuck"])
    assert "possible_verdicts" not in decided


def test_the_library_knows_that_it_cannot_be_explained(budget):
    with pytest.raises(solver.NotNoGuess, match="only its uniqueness is undecided"):
        solver.explain(STALLING, budget=budget)


def test_an_upload_shows_where_logic_stops(budget, curator):
    page = upload(curator, hard=json_lines(STALLING)).text
    assert CAUSE in page
    assert "Logic stops here" in page


def test_the_editor_shows_where_logic_stops(budget, client, db):
    canvas = "".join(solver.certify(STALLING)["solutions"][0]).replace("x", "?")
    drawing = {"game": "nonogram", "width": 10, "height": 10, "canvas": canvas}
    page = client.post("/make/", drawing, headers=HTMX).text
    assert CAUSE in page
    assert "Logic stops here" in page
