import json
from itertools import islice

import pytest
from django.db import connection

from puzzles import generating
from puzzles.models import Puzzle, Series
from solver.core.limits import Refusal
from solver.generation.writing import lines
from tests.commands import file_of, run

BEGINNER = "generate minesweeper 9x9 --mines 10"


@pytest.mark.parametrize(
    "recipe",
    [
        "minesweeper 16x16 --mines 40 --grade hard",
        "minesweeper 9x9 --mines 33 --technique one-two",
        "minesweeper 5x5 --mines 6",
        "nonogram 12x7 --grade evil",
    ],
)
def test_a_record_has_what_certify_says_but_for_the_certificate(tmp_path, recipe):
    path = tmp_path / "out.jsonl"
    result = run(f"generate {recipe} --count 30 --seed 1 --jobs 1 --output", path)
    assert (result.status, result.out, result.last_message) == (0, "", f"30 written to {path}")
    assert "30 of 30" in result.err
    certified = run("certify", path).records
    assert all(record.pop("certificate") for record in certified)
    assert certified == [json.loads(line) for line in path.read_text().splitlines()]
    assert len(certified) == 30


def test_the_grade_and_the_technique_are_as_ordered():
    order = f"{BEGINNER} --grade hard --technique mine-count --count 20 --seed 1 --jobs 1"
    records = run(order, "--output=-").records
    assert {(each["grade"], "mine-count" in each["techniques"]) for each in records} == {
        ("hard", True)
    }


def test_a_seed_gives_the_same_records_on_any_cores_and_through_the_checker():
    order = "generate nonogram 10x10 --grade medium --count 300 --seed 7 --output -"
    assert run(f"{order} --jobs 1").out == run(f"{order} --jobs 2 --check").out != ""


def test_a_seed_that_was_not_given_is_told():
    order = f"{BEGINNER} --count 2 --jobs 1 --output -"
    first, second = run(order), run(order)
    assert first.out != second.out
    assert run(f"{order} --seed", first.err.split()[1]).out == first.out


def test_the_catalogue_gains_the_count_every_time(db):
    order = f"{BEGINNER} --seed 1 --jobs 1 --count"
    for _ in range(2):
        assert run(order, 5).last_message == "5 added to minesweeper/9x9-10"
    stored = Puzzle.objects.order_by("number").values_list("record__rows", flat=True)
    assert list(stored) == [each["rows"] for each in run(order, 10, "--output=-").records]


def test_a_puzzle_that_someone_else_has_just_published_is_made_up_for(db, monkeypatch):
    monkeypatch.setattr(generating, "_unlisted", lambda game, puzzles: puzzles)
    for count in (3, 5):
        run(f"{BEGINNER} --seed 1 --jobs 1 --count", count)
    assert Puzzle.objects.count() == Series.objects.get().count == 8


def test_each_batch_is_a_transaction_of_its_own(transactional_db, monkeypatch):
    batches, publish = [], generating.publish

    def spy(batch):
        batches.append((len(batch), connection.in_atomic_block))
        return publish(batch)

    monkeypatch.setattr(generating, "publish", spy)
    run(f"{BEGINNER} --seed 1 --jobs 1 --count", generating.STORED_AT_ONCE + 1)
    assert batches == [(generating.STORED_AT_ONCE, False), (1, False)]


def test_what_was_found_before_a_refusal_is_kept_and_told(tmp_path):
    path = tmp_path / "out"
    result = run("generate minesweeper 3x3 --mines 1 --count 5 --budget 999999 --output", path)
    assert result.status == 1
    assert "there may be only the 4 found" in result.last_message
    assert result.last_message.endswith(f"4 written to {path}")
    assert len(path.read_text().splitlines()) == 4


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ("minesweeper 9x9 --mines 80", "too many mines"),
        ("minesweeper 9x9 --mines -1", "at least 1 mine"),
        ("minesweeper 9x9", "needs its number of mines"),
        ("minesweeper 101x9 --mines 9", "over the size limit"),
        ("minesweeper 9x9 --mines 9 --technique glue", "'glue' is not a technique"),
        ("nonogram 9x9 --mines 9", "a nonogram has no mines"),
        ("nonogram 9x9 --grade tricky", "invalid choice: 'tricky'"),
    ],
)
def test_a_bad_recipe_gets_one_line_and_leaves_the_file_alone(tmp_path, recipe, cause):
    path = file_of(tmp_path / "out", "precious")
    result = run(f"generate {recipe} --count 1 --output", path)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert cause in result.err
    assert path.read_text() == "precious\n"


@pytest.mark.parametrize(("found", "ending"), [(1, KeyboardInterrupt), (0, Refusal)])
def test_an_interrupted_or_fruitless_run_leaves_the_file_alone(
    tmp_path, monkeypatch, found, ending
):
    def cut_short(*order):
        yield from islice(lines(*order), found)
        raise ending("stopped")

    monkeypatch.setattr("puzzles.management.commands.generate.lines", cut_short)
    path = file_of(tmp_path / "out", "precious")
    assert run(f"{BEGINNER} --count 9 --jobs 1 --output", path).status
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious\n"]


def test_a_reserved_size_is_refused_for_the_catalogue():
    result = run("generate nonogram 5x5 --count 1")
    assert result.status == 1
    assert result.err.startswith("nonogram/5x5 is reserved: only a census numbers")


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    result = run(f"{BEGINNER} --count 1 --jobs 1 --output", tmp_path)
    assert result.last_message == f"{tmp_path}: the file cannot be written (Is a directory)"


def test_every_puzzle_has_the_pattern_that_was_asked_for():
    records = run(f"{BEGINNER} --pattern triangle --count 9 --seed 1 --jobs 1 --output=-").records
    assert ["triangle" in record["patterns"] for record in records] == [True] * 9


@pytest.mark.parametrize(
    ("order", "advice"),
    [(BEGINNER, "choose from"), ("generate nonogram 9x9", "this game has none")],
)
def test_an_unknown_pattern_is_refused(order, advice):
    result = run(f"{order} --pattern spiral --count 1 --output=-")
    assert result.status == 1
    assert f"pattern: {advice}" in result.last_message
