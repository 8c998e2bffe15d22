"""Gestures, and the times that a page gives them."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from gallery.community.race.races import races_on
from gallery.play import attempts, timing
from gallery.play.models import Attempt
from solver.core.play import Move
from tests.community import NOW, at, client_of, member
from tests.playing import attempt_in, entry_of, onto_a_mine, send, winning_moves


@pytest.fixture
def entry(nonograms):
    return entry_of(nonograms)


@pytest.fixture
def fills(entry):
    return winning_moves(entry.game, entry.puzzle)


def after(seconds):
    return at(NOW + timedelta(seconds=seconds))


def timed(moves, moments):
    return [{"moves": [move], "at": moment} for move, moment in zip(moves, moments, strict=True)]


def times():
    return [entry[3] for entry in Attempt.objects.get().log]


def test_a_gesture_that_passes_through_the_answer_does_not_win(client, entry, fills):
    wrong = Move("fill", *divmod(entry.game.rules.solution(entry.puzzle).index("x"), 4))
    send(client, entry, [*fills[:-1], {"moves": [fills[-1], wrong]}])
    reset = [move._replace(action="clear") for move in (wrong, *fills)]
    attempt = attempt_in(send(client, entry, [{"moves": reset}], len(fills) + 1))
    assert (attempt.outcome, attempt.view) == ("playing", "?" * 16)


def test_a_gesture_counts_as_one_and_one_that_does_nothing_as_none(client, entry, fills):
    batch = [{"moves": fills[:-1]}, fills[0], fills[-1]]
    for _ in range(2):
        attempt = attempt_in(send(client, entry, batch))
        assert (attempt.outcome, attempt.clicks, attempt.move_count) == ("won", 2, len(fills) + 1)


def test_a_mine_cuts_a_gesture_short(client, mines):
    entry = entry_of(mines)
    moves = [onto_a_mine(entry.puzzle), *winning_moves(entry.game, entry.puzzle)]
    attempt = attempt_in(send(client, entry, [{"moves": moves}]))
    assert (attempt.outcome, attempt.moves) == ("lost", moves[:1])


@pytest.mark.parametrize(
    "gesture",
    [
        {},
        {"moves": []},
        {"moves": [{"moves": [["fill", 0, 0]]}]},
        {"moves": [["fill", 0, 0]], "at": "1"},
        {"moves": [["fill", 0, 0]], "at": 1.5},
        {"moves": [["fill", 0, 0], ["fill", 9, 0]]},
        {"moves": [["fill", 0, 0]] * 10_001},
    ],
    ids=lambda gesture: json.dumps(gesture)[:50],
)
def test_a_malformed_gesture_is_refused(client, entry, gesture):
    assert send(client, entry, [gesture]).status_code == 400
    assert not Attempt.objects.exists()


def test_a_game_that_arrives_late_keeps_the_times_at_which_it_was_played(client, entry, fills):
    with after(0):
        shown = timing.stamp(entry.address)
    moments = [1000 * step for step in range(len(fills))]
    with after(3600):
        send(client, entry, timed(fills, moments), shown=shown, clock=3_500_000)
    attempt = Attempt.objects.get()
    assert (times(), attempt.elapsed) == (moments, moments[-1])
    assert attempt.moved_at == NOW + timedelta(hours=1)


def test_no_move_is_before_the_last_or_later_than_there_was_time_for(client, entry, fills):
    with after(0):
        shown = timing.stamp(entry.address)
    with after(10):
        send(client, entry, timed(fills[:4], [-5, 4000, 3000, 10**30]), shown=shown, clock=10**30)
    assert times() == [0, 4000, 4000, 10_000]


@pytest.mark.parametrize("subject", ["another/subject", None])
def test_without_its_own_stamp_a_game_begins_when_it_arrives(client, entry, fills, subject):
    with after(0):
        shown = timing.stamp(subject) if subject else "forged:stamp"
    send(client, entry, timed(fills[:2], [0, 600_000]), shown=shown)
    assert times()[1] < 60_000


def test_a_pause_stops_the_clock_until_play_goes_on(client, entry, fills):
    with after(0):
        send(client, entry, timed(fills[:1], [0]), clock=0, shown=timing.stamp(entry.address))
    with after(5):
        send(client, entry, [], 1, clock=5000, paused="true")
    with after(500):
        assert Attempt.objects.get().elapsed == 5000
        send(client, entry, [], 1, clock=5000)
    with after(502):
        assert Attempt.objects.get().elapsed == 7000


def test_a_ranked_game_keeps_to_the_servers_clock(entry, fills):
    race = races_on(NOW.date())["nonogram"]
    with after(0):
        client = client_of(ada := member("ada"))
        attempt = attempts.begin(ada, replace(race.subject, puzzle=entry.puzzle))
    with after(5):
        send(client, attempt, [], clock=1, paused="true")
    with after(60):
        assert Attempt.objects.get().elapsed == 60_000
        result = send(client, attempt, timed(fills, range(len(fills))), clock=100)
    assert "Ranked:</strong> 1st of 1 today" in result.text
    assert (Attempt.objects.get().elapsed, times()) == (60_000, list(range(len(fills))))
