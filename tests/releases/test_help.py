"""The help that the second release kept in attempts, solves and answers."""

import sqlite3
from contextlib import closing

from gallery.learn.training.models import Answer
from gallery.play.help import help_had, help_in
from gallery.play.models import Attempt
from gallery.progress.models import Solve
from tests.releases.dumps import database_of, restore

ADAS = "player_id = (SELECT player_id FROM progress_solve WHERE id = 2)"
FIRST = f"{ADAS} AND subject = 'minesweeper/5x5/1234'"
MORE = f"""
UPDATE play_attempt SET hints = 3, hints_seen = '0123abcd ', walkthrough = 1, spoiled = 1,
    helped = 1, pure = 0 WHERE {FIRST};
UPDATE progress_solve SET hints = 3, walkthrough = 1, spoiled = 1, pure = 0 WHERE id = 2;
UPDATE play_attempt SET walkthrough = 1 WHERE pure;
"""


def test_every_flag_moves_into_the_record_and_no_verdict_changes(transactional_db, tmp_path):
    path = database_of("2.0.0", tmp_path, MORE)
    with closing(sqlite3.connect(path)) as old:
        flags = "id, hints OR walkthrough OR spoiled, spoiled, pure"
        solves = sorted(old.execute(f"SELECT {flags} FROM progress_solve"))
        [(aided,)] = old.execute(f"SELECT id FROM play_attempt WHERE {FIRST} AND outcome = 'won'")
    restore(path)

    assert sorted(Solve.objects.values_list("pk", "helped", "spoiled", "pure")) == solves
    had = help_in(Attempt.objects.get(pk=aided))
    assert str(had) == "3 hints, a walkthrough and the answer"
    assert "0123abcd" in had.marks
    assert all(help_in(win) for win in Attempt.objects.won().filter(helped=True))
    read_afterwards = Attempt.objects.filter(pure=True)
    assert read_afterwards
    for win in read_afterwards:
        assert "walkthrough" in help_had(win.player_id, win.puzzle_key).kinds
        assert "walkthrough" not in help_in(win).kinds
    drilled = [help_had(one.player_id, one.address).kinds["drill"] for one in Answer.objects.all()]
    assert set(drilled) == {1}
