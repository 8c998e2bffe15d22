import json

import solver
from tests.commands import run


def test_the_report_scores_apart_the_starts_that_no_training_puzzle_has(mines, tmp_path):
    everything = run("export_puzzles minesweeper/4x4").records
    trained = {(*each["view"], each["mines"]) for each in everything if each["split"] == "train"}
    tests = [each for each in everything if each["split"] == "test"]
    new = sum((*each["view"], each["mines"]) not in trained for each in tests)
    [scores] = solver.score([], tests)["scores"]
    counts = {name: row["count"] for name, row in scores["by_start"].items()}
    assert counts == {"new": new, "in-training": len(tests) - new}

    (path := tmp_path / "test.jsonl").write_text(json.dumps(tests[:20]))
    table = run("score --baseline solver", path).out
    assert "by start" in table
    assert "95% of the 5x5" in table


def test_a_larger_board_is_not_said_to_be_new():
    [scores] = solver.score([], list(solver.generate("minesweeper", "7x7", mines=7, seed=0)))[
        "scores"
    ]
    assert scores["by_start"] == {}
    assert scores["note"] == ""


def test_the_card_of_small_minesweepers_says_that_starts_recur(mines, nonograms, tmp_path):
    for game, says in (("minesweeper", True), ("nonogram", False)):
        run(f"export_puzzles {game}/4x4 --limit 2 --format jsonl --folder", tmp_path / game)
        assert ("95% of the 5x5" in (tmp_path / game / "README.md").read_text()) == says
