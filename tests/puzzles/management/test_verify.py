from dataclasses import replace

import pytest
from django.db.models import F

from puzzles.models import Puzzle
from solver.core.profile import GRADE_SHIFT, mask_of
from solver.games import GAMES
from solver.minesweeper.patterns.named import PATTERNS
from tests.commands import run
from tests.playing import stocked
from tests.records import BOARD, FRAME


@pytest.fixture
def rows(db):
    return Puzzle.objects.filter(series=stocked("minesweeper/9x9-10"))


def test_every_series_is_verified_unless_one_is_named(rows, mines):
    result = run("verify --sample 250 --jobs 2")
    assert result.status == 0
    assert result.out.splitlines() == [
        "minesweeper/4x4: 250 checked, 0 failed",
        "minesweeper/9x9-10: 3 checked, 0 failed",
    ]
    assert run("verify minesweeper/9x9-10").out == "minesweeper/9x9-10: 3 checked, 0 failed\n"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"code": F("code").bitxor(1 << GRADE_SHIFT)}, "its stored profile is wrong in: grade"),
        ({"difficulty": 100}, "its stored difficulty is 100, and should be"),
        (
            {"patterns": F("patterns").bitxor(mask_of(["hole"], PATTERNS))},
            "its stored patterns are wrong in: hole",
        ),
        ({"record": BOARD}, "it belongs in minesweeper/6x5-3"),
        ({"record": FRAME}, "it is not a minesweeper record"),
        ({"record": [1]}, "it is not a minesweeper record"),
        ({"record": {"kind": "minesweeper"}}, 'the record has no "width"'),
        ({"record": BOARD | {"rows": ["......"] * 4 + [".....*"]}}, "it is trivial"),
    ],
)
def test_a_damaged_row_is_named(rows, damage, fault):
    rows.filter(number=2).update(**damage)
    result = run("verify")
    assert result.status == 1
    assert result.out.startswith(f"minesweeper/9x9-10/2: {fault}")
    assert result.out.endswith("3 checked, 1 failed\n")


def test_a_certificate_that_the_checker_rejects_is_a_failure(rows, monkeypatch):
    game = GAMES["minesweeper"]

    def cut_short(puzzle, budget):
        return replace(game.engine.certify(puzzle, budget), certificate=[])

    monkeypatch.setitem(
        GAMES, game.slug, replace(game, engine=replace(game.engine, certify=cut_short))
    )
    assert run("verify").out.count("the checker rejects its certificate") == 3


def test_a_missing_row_is_noticed(rows):
    rows.filter(number=2).delete()
    assert run("verify")[:2] == (1, "minesweeper/9x9-10: 1 of its 3 rows are missing\n")


def test_a_census_without_its_files_is_noticed(mines, settings, tmp_path):
    settings.INDEX_DIR = tmp_path
    assert "minesweeper/4x4: its files are missing" in run("verify").out


def test_nothing_to_verify_is_no_success(db):
    assert run("verify") == (1, "", "the catalogue is empty: run `stock` first\n")
    assert "there is no series 'chess'" in run("verify chess").err


def test_patterns_that_the_plain_judge_does_not_find_are_a_failure(rows, monkeypatch):
    game = GAMES["minesweeper"]
    game = replace(game, engine=replace(game.engine, judge_patterns=lambda record, budget: set()))
    monkeypatch.setitem(GAMES, game.slug, game)
    assert run("verify").out.count("the judge of patterns disagrees on: ") == 3
