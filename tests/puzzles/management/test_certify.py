import pytest

from puzzles.formats import WRITERS, Credit
from puzzles.management.commands import certify
from solver.games import game_of
from tests.commands import CASES, cases_in, file_of, run
from tests.records import AMBIGUOUS, BOARD, FRAME


@pytest.mark.parametrize("name", ["minesweeper.jsonl", "nonogram.jsonl"])
def test_every_case_comes_out_right_and_in_order(name):
    result = run("certify", CASES / name)
    assert (result.status, result.err) == (0, "")
    for case, record in zip(cases_in(name), result.records, strict=True):
        assert {key: record[key] for key in case["expect"]} == case["expect"]
        if record["verdict"] == "no-guess":
            game_of(record).engine.check(case, record["certificate"])


@pytest.mark.parametrize(
    ("record", "writer"),
    [(record, writer) for record in (BOARD, FRAME) for writer in WRITERS[record["kind"]]],
    ids=lambda value: getattr(value, "slug", ""),
)
def test_every_format_gives_the_same_answer(tmp_path, record, writer):
    game = game_of(record)
    saved = tmp_path / "saved"
    saved.write_bytes(writer.write(record, game.rules.solution(game.read(record)), Credit()))
    plain, other = run("certify", file_of(tmp_path / "plain", record), saved).records
    assert plain == other
    assert plain["verdict"] == "no-guess"


def test_an_ambiguous_puzzle_shows_two_solutions_and_keeps_its_credit(tmp_path):
    (record,) = run("certify", file_of(tmp_path / "in", AMBIGUOUS | {"title": "Two"})).records
    assert sorted(record["solutions"]) == [["#x", "x#"], ["x#", "#x"]]
    assert record["title"] == "Two"


def test_a_start_on_a_number_is_taken_as_it_is(tmp_path):
    (record,) = run("certify", file_of(tmp_path / "in", BOARD | {"start": [1, 3]})).records
    assert (record["start"], record["verdict"]) == ([1, 3], "needs-guess")


def test_a_spent_budget_is_a_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(certify, "COMMAND_BUDGET", 1)
    result = run("certify", file_of(tmp_path / "in", FRAME))
    assert (result.status, result.records[0]["verdict"]) == (0, "undecided")


def test_each_bad_input_gets_one_line_and_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file_of(tmp_path / "mixed", BOARD, BOARD | {"width": 101}, FRAME)
    file_of(tmp_path / "shut", "*.*", "...", "*.*")
    result = run("certify missing mixed . shut")
    assert result.status == 1
    assert [record["kind"] for record in result.records] == ["minesweeper", "nonogram"]
    assert result.err.splitlines() == [
        "missing: the file cannot be opened (No such file or directory)",
        "mixed, line 2: 101x5 is over the size limit of 100x100",
        ".: the file cannot be opened (Is a directory)",
        "shut, line 1: the board has no opening to start from",
    ]


def test_a_grid_that_could_be_of_either_game_says_what_was_assumed_unless_told(tmp_path):
    (path := tmp_path / "grid.txt").write_text("x....\n.....\n....x\n")
    assumed, told = run("certify", path), run("certify --game nonogram", path)
    assert (assumed.status, assumed.records[0]["kind"]) == (0, "minesweeper")
    assert "was taken for Minesweeper" in assumed.err
    assert (told.records[0]["kind"], told.err) == ("nonogram", "")


def test_a_grid_of_capital_xs_gets_no_verdict_until_its_game_is_chosen(tmp_path):
    (path := tmp_path / "grid.txt").write_text("XXXXX\nX....\nXXXXX\n")
    result = run("certify", path)
    assert (result.status, result.out) == (1, "")
    assert "--game" in result.err
    assert run("certify --game nonogram", path).records[0]["row_clues"] == [[5], [1], [5]]
