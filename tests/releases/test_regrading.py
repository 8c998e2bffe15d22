"""A backup of the first release, with nonograms graded by its rule, and solves of them."""

import json
import sqlite3
from contextlib import closing
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from gallery.community.daily.models import Daily
from gallery.editing.curation.models import Draft
from gallery.progress.models import Ledger, Solve
from puzzles import regrading
from puzzles.models import Puzzle
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade, Profile
from tests.commands import run
from tests.playing import stocked
from tests.releases.dumps import database_of

# Ada has solved both of the dump's 10x10s, which it calls easy and hard.
MORE = """
INSERT INTO progress_solve VALUES
    (6, 1, 0, '2026-12-25 06:00:00', 9000, 0, 0, 0, 1, 0, 1, 4),
    (7, 2, 1, '2026-12-25 06:10:00', 7000, {hints}, 0, 0, 0, 0, 1, 4);
INSERT INTO progress_ledger VALUES (10, 2, '{edition}', '{solved}', '{pure}', '{best}', 1, 4);
INSERT INTO progress_sheet VALUES (100, 0, X'0100000002000000', 10);
INSERT INTO curation_draft
    SELECT 1, '', '', '', '', kind, '15x15', record, code, 'f', '', '', '2026-12-25 06:00:00'
    FROM daily_daily;
"""


def restore(folder, more):
    path = database_of("1.0.0", folder, more)
    with closing(sqlite3.connect(path)) as old:
        codes = dict(old.execute("SELECT id, code FROM puzzles_puzzle"))
        solves = old.execute(
            "SELECT id, player_id, series_id, number, milliseconds FROM progress_solve"
        )
        before = codes, sorted(solves)
    call_command("restore", path)
    return before


def totals():
    ledgers = Ledger.objects.exclude(player=None).order_by("player", "series")
    return list(ledgers.values("player", "series", "count", "solved", "pure", "best"))


@pytest.mark.parametrize("hints", [0, 1])
def test_rows_and_totals_are_regraded_and_no_solve_is_lost(transactional_db, tmp_path, hints):
    both = {"full-line": 2, "finished-line": 2}
    both |= {"overlap": 1, "punctuating": 1, "glue": 1, "gap-too-small": 1}
    old = {
        "solved": {"easy": 1, "hard": 1} | both,
        "pure": {"easy": 1, "full-line": 1, "finished-line": 1},
        "best": {"easy": [9000, 1]} | ({} if hints else {"hard": [7000, 2]}),
    }
    texts = {name: json.dumps(value) for name, value in old.items()}
    codes, solves = restore(tmp_path, MORE.format(hints=hints, edition="0" * 32, **texts))

    kept = Solve.objects.values_list("pk", "player", "series", "number", "milliseconds")
    assert sorted(kept) == solves
    changed = [row.address for row in Puzzle.objects.all() if row.code != codes[row.pk]]
    assert changed == ["nonogram/10x10/2"]
    for series in ("nonogram/10x10", "minesweeper/9x9-10"):
        assert run(f"verify {series} --jobs 1").out == f"{series}: 2 checked, 0 failed\n"
    for row in (Daily.objects.get(), Draft.objects.get()):
        assert row.profile == row.game.engine.certify(row.puzzle, COMMAND_BUDGET).profile

    ledger, migrated = Ledger.objects.get(pk=10), totals()
    assert "hard" not in ledger.solved.keys() | ledger.best.keys()
    call_command("recount")
    assert totals() == migrated


def test_a_damaged_row_keeps_its_grade_and_stops_nothing(transactional_db, tmp_path):
    damaged = {1: "[1]", 2: '{"kind": "chess"}', 4: '{"kind": "nonogram"}'}
    spoil = "UPDATE puzzles_puzzle SET record = '{1}' WHERE id = {0};"
    restore(tmp_path, "".join(spoil.format(*row) for row in damaged.items()))
    assert Profile.from_code(Puzzle.objects.get(pk=4).code).grade is Grade.HARD
    assert not Puzzle.objects.filter(difficulty=0).exists()


def test_an_interrupted_upgrade_goes_on_from_where_it_was(db, monkeypatch):
    stocked("minesweeper/9x9-10", 3)
    rows = Puzzle.objects.order_by("pk")
    graded = list(rows.values_list("record", "difficulty", "patterns"))
    rows.update(difficulty=0, patterns=0)
    seen, grading_of = [], regrading._grading_of

    def interrupted_once(record, code):
        seen.append(record)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return grading_of(record, code)

    monkeypatch.setattr(regrading, "AT_ONCE", 2)
    monkeypatch.setattr(regrading, "_compile", lambda rows: None)
    monkeypatch.setattr(regrading, "_grading_of", interrupted_once)
    migration = import_module("puzzles.migrations.0003_regrade")
    upgrade = partial(migration.regrade_puzzles, apps, SimpleNamespace(connection=connection))
    with pytest.raises(KeyboardInterrupt):
        upgrade()
    upgrade()
    assert not migration.Migration.atomic
    assert seen[3:] == [graded[2][0]]
    assert list(rows.values_list("record", "difficulty", "patterns")) == graded
