import pytest

from puzzles.management.commands import analyse
from tests.commands import CASES, cases_in, file_of, run


def test_every_case_comes_out_right_and_in_order():
    result = run("analyse", CASES / "positions.jsonl")
    for case, record in zip(cases_in("positions.jsonl"), result.records, strict=True):
        assert record["consistent"] is case["expect"]["consistent"]
        rows = case["expect"].get("mine_chance", [])
        assert record.get("mine_chance", []) == [pytest.approx(row, abs=1e-9) for row in rows]


def test_a_mine_file_is_read_and_its_bad_position_is_named(tmp_path):
    path = file_of(tmp_path / "two.mine", "2x2x1", "1H", "1H", "2x2x1", "1H", "1Z")
    result = run("analyse", path)
    assert [record["mine_chance"] for record in result.records] == [[[None, 0.5], [None, 0.5]]]
    assert result.status == 1
    assert result.err.startswith(f"{path}, line 6: ")


def test_past_the_budget_a_position_is_undecided(monkeypatch):
    monkeypatch.setattr(analyse, "COMMAND_BUDGET", 1)
    record = run("analyse", CASES / "positions.jsonl").records[0]
    assert (record["verdict"], record["consistent"]) == ("undecided", None)
