import json

import pytest
from django.core import serializers
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from gallery.play import attempts, referee
from gallery.play.attempts import Subject
from gallery.play.models import Attempt, LogPage
from gallery.play.packing import Logged, PackedJSONField, pack_moves, unpack_moves
from solver.core.play import Move
from tests.community import guest
from tests.playing import attempt_in, entry_of, onto_a_mine, send, win, winning_moves

SIDES = st.integers(0, 99)
LOGS = st.lists(
    st.builds(Logged, st.sampled_from(["fill", "cross", "é"]), SIDES, SIDES, st.integers(0, 2**50))
)


def dithering(count):
    return [Move(("cross", "clear")[step % 2], step // 2 % 4, 0) for step in range(count)]


def played(entry, moves, at_once=200):
    attempt = attempts.begin(guest(), Subject.of(entry))
    for first in range(0, len(moves), at_once):
        referee.play(attempt, first, moves[first : first + at_once])
    return Attempt.objects.get(pk=attempt.pk)


@given(LOGS)
def test_any_log_comes_back_from_its_bytes(log):
    assert unpack_moves(pack_moves(log)) == log


def test_bytes_that_have_been_stored_still_mean_the_same():
    assert unpack_moves(b"flag reveal\n\x00\x01\x02\x00\x01\x63\x00\xd0\x0f") == [
        ("flag", 1, 2, 0),
        ("reveal", 99, 0, 1000),
    ]
    record = PackedJSONField().from_db_value(bytes.fromhex("c31f664608c718228719c8434869a81600"))
    assert record == {"kind": "minesweeper", "width": 2, "height": 1, "rows": ["*."], "pure": False}


@pytest.mark.parametrize("at_once", [1, 7, 200])
def test_a_long_game_reads_whole_from_any_move_and_after_its_end(nonograms, at_once):
    entry = entry_of(nonograms)
    moves = dithering(210) + winning_moves(entry.game, entry.puzzle)
    attempt = played(entry, moves, at_once)
    assert (attempt.outcome, attempt.moves, attempt.log_pages.exists()) == ("won", moves, True)
    for first in range(len(moves) + 1):
        assert [move[:3] for move in attempt.logged(first)] == moves[first:]


def test_a_batch_is_checked_against_moves_that_have_been_set_aside(nonograms):
    moves = dithering(150)
    attempt = played(entry_of(nonograms), moves, 10)
    assert referee.play(attempt, 40, moves[40:60]).attempt.move_count == 150
    with pytest.raises(referee.Conflict):
        referee.play(attempt, 41, moves[40:60])


def test_a_move_that_loses_a_race_sets_no_page_aside(nonograms):
    stale = played(entry_of(nonograms), dithering(referee.LONGEST_TAIL))
    referee.play(Attempt.objects.get(), stale.move_count, [Move("cross", 3, 3)])
    with pytest.raises(referee.Conflict):
        referee.play(stale, stale.move_count, [Move("cross", 2, 2), Move("cross", 2, 3)])
    assert LogPage.objects.count() == 1
    assert Attempt.objects.get().moves[-1] == Move("cross", 3, 3)


def test_a_move_reads_and_writes_no_more_after_thousands_than_at_first(nonograms):
    costs = []
    for count in (referee.LONGEST_TAIL - 1, 4000):
        pk = played(entry_of(nonograms), dithering(count)).pk
        with CaptureQueriesContext(connection) as queries:
            referee.play(Attempt.objects.get(pk=pk), count, [Move("cross", 3, 3)])
        costs.append([len(query["sql"]) for query in queries])
    early, late = costs
    assert len(early) == len(late) == 2
    assert sum(late) <= sum(early)


def test_a_won_game_takes_under_a_third_of_the_bytes_of_its_json(client, series):
    attempt = attempt_in(win(client, entry_of(series)))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT length(record) + length(review) + length(log_tail) FROM play_attempt"
        )
        [packed] = cursor.fetchone()
    assert packed < len(json.dumps([attempt.record, attempt.review, attempt.log])) / 3


def test_an_attempt_survives_dumpdata_and_loaddata(client, mines):
    attempt = attempt_in(win(client, entry_of(mines)))
    [copy] = serializers.deserialize("json", serializers.serialize("json", [attempt]))
    assert (copy.object.record, copy.object.log) == (attempt.record, attempt.log)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_games_pass_whole_to_the_released_tables_and_back(client, mines, nonograms):
    win(client, entry_of(mines))
    send(client, entry_of(mines, 2), [onto_a_mine(entry_of(mines, 2).puzzle)])
    played(entry_of(nonograms), dithering(300))

    def contents(model):
        games = model.objects.order_by("pk")
        return [(one.record, one.view, one.log, one.review, one.move_count) for one in games]

    before, latest = contents(Attempt), MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        released = MigrationExecutor(connection).migrate([("play", "0001_initial")])
        assert contents(released.apps.get_model("play", "Attempt")) == before
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert contents(Attempt) == before
