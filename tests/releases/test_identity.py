"""An upgrade gathers the drifted copies of a puzzle's credit and visibility in one curation."""

import json
import sqlite3
from contextlib import closing

import pytest

from gallery.community.daily.models import Daily
from gallery.editing.curation.models import Draft
from gallery.editing.making.models import SharedPuzzle
from puzzles.catalogue import entry_at
from puzzles.stores import fingerprint
from solver.games import GAMES
from tests.playing import generated
from tests.releases.dumps import database_of, migrate, restore

NOW = "2026-12-25 06:00:00"
BLANK = dict.fromkeys(("title", "author", "copyright", "licence"), "")
UNCURATED = {"secret_title": "", "theme": "", "note": "", "hidden": False, "featured": False}
DEFAULTS = {
    "daily_daily": BLANK,
    "puzzles_curation": BLANK | UNCURATED,
    "curation_draft": BLANK | {"shape": "7x7", "note": "", "source": "a file", "created_at": NOW},
    "making_sharedpuzzle": BLANK | {"difficulty": 1, "created_at": NOW, "submitted_at": NOW},
}


def fields_of(record):
    mark = fingerprint(GAMES[record["kind"]].read(record))
    return {"kind": record["kind"], "record": json.dumps(record), "code": 0, "fingerprint": mark}


def drift(old):
    def add(table, puzzle, **fields):
        row = DEFAULTS[table] | puzzle | fields
        marks = ", ".join("?" * len(row))
        old.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])

    def listed(number, **fields):
        [series] = old.execute("SELECT id FROM puzzles_series WHERE shape = '10x10'").fetchone()
        at = "WHERE series_id = ? AND number = ?", (series, number)
        [record] = old.execute(f"SELECT record FROM puzzles_puzzle {at[0]}", at[1]).fetchone()
        old.execute(f"DELETE FROM puzzles_curation {at[0]}", at[1])
        add("puzzles_curation", {"series_id": series, "number": number}, **fields)
        return fields_of(json.loads(record))

    [maker] = old.execute("SELECT min(id) FROM players_player").fetchone()
    offered, orphan, blank = (fields_of(one.record) for one in generated("nonogram/7x7", 3))
    corrected = listed(1, author="Ada L", copyright="© Ada")
    add("daily_daily", corrected, day="2020-01-01", author="Ada Lovelace", withdrawn_at=NOW)
    hidden = listed(2, hidden=True)
    add("daily_daily", hidden, day="2020-01-02")
    add("making_sharedpuzzle", hidden, key="hidden", maker_id=maker)
    add(
        "curation_draft",
        offered,
        title="Kite",
        note="Tail first",
        source="a player’s submission, /make/kite/",
    )
    add("making_sharedpuzzle", offered, key="kite", maker_id=maker, title="Kite")
    add("daily_daily", orphan, day="2999-01-01", title="Orphan")
    add("daily_daily", blank, day="2020-01-03")
    add("curation_draft", blank, title="Rude", source="a player’s submission, /make/rude/")
    add("making_sharedpuzzle", blank, key="rude", maker_id=maker, title="Rude")


@pytest.mark.parametrize("upgrade", [migrate, restore])
def test_copies_that_have_drifted_are_settled(transactional_db, tmp_path, client, upgrade):
    path = database_of("2.0.0", tmp_path)
    with closing(sqlite3.connect(path)) as old:
        drift(old)
        old.commit()
    upgrade(path)

    corrected = entry_at("nonogram/10x10/1").curation
    assert (corrected.author, corrected.copyright) == ("Ada Lovelace", "© Ada")
    assert (corrected.hidden, corrected.hidden_at.year) == (True, 2026)
    for page in ("/daily/nonogram/2020-01-01/", "/daily/nonogram/2020-01-02/", "/make/hidden/"):
        assert "has been withdrawn" in client.get(page).text

    kite = Draft.objects.get(source__contains="/kite/").curation
    assert (kite.title, kite.note, kite.licence) == ("Kite", "Tail first", "CC0-1.0")
    assert SharedPuzzle.objects.get(key="kite").curation == kite

    assert not Daily.objects.filter(day="2999-01-01").exists()
    assert Draft.objects.get(source__contains="2999-01-01").curation.title == "Orphan"

    assert Daily.objects.get(day="2020-01-03").curation.title == ""
    assert SharedPuzzle.objects.get(key="rude").revealed_title == "Rude"
