"""Every player here is simulated."""

from datetime import timedelta

import numpy as np
import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from gallery.editing.calibration import tries as reading
from gallery.editing.calibration.outliers import outliers_in
from gallery.editing.calibration.trends import trend_of
from gallery.editing.calibration.tries import Tries, first_tries
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.catalogue import Shelf
from tests.commands import run
from tests.playing import entry_of, onto_a_mine, send, win

PAGE = "/admin/difficulty/"


def simulated(seed, slope=1, players=40, puzzles=60):
    """Everyone tries every puzzle. With a slope of 0, the difficulty means nothing."""
    rng = np.random.default_rng(seed)
    who, numbers = np.indices((players, puzzles)).reshape(2, -1)
    difficulties = 20 + numbers
    strain = slope * (difficulties - 50) / 15 - rng.normal(1, 0.5, players)[who]
    solved = rng.logistic(size=len(who)) > strain
    times = np.exp(10 + strain / 3 + rng.normal(0, 0.3, len(who))).astype(np.int64)
    return Tries(who, numbers + 1, difficulties, solved, times * solved)


def failures_in(tries):
    return trend_of(tries.players, tries.difficulties, ~tries.solved)


def store(series, player, number, **fields):
    usual = {"move_count": 3, "clicks": 3, "outcome": "won", "milliseconds": 5000, "record": {}}
    subject = f"{series.slug}/{number}"
    place = {"series": series, "number": number, "subject": subject, "kind": series.kind}
    return Attempt.objects.create(player=player, **place, **usual | fields)


@pytest.fixture
def curator(client, ada):
    ada.is_staff = True
    ada.save()
    ada.groups.add(Group.objects.get(name="Curators"))
    client.force_login(ada)
    return client


@pytest.mark.parametrize(("slope", "verdict"), [(1, "rising"), (-1, "falling")])
def test_a_true_or_a_backward_model_is_found_out(slope, verdict):
    tries = simulated(1, slope)
    timed = tries.timed
    assert failures_in(tries).verdict == verdict
    assert trend_of(timed.players, timed.difficulties, timed.milliseconds).verdict == verdict


def test_a_meaningless_model_seldom_shows_a_trend():
    verdicts = [failures_in(simulated(seed, 0, 10, 20)).verdict for seed in range(200)]
    assert 180 <= verdicts.count("no clear trend") < 200


def test_strong_players_who_choose_hard_puzzles_do_not_hide_a_true_trend():
    rng, players = np.random.default_rng(1), np.repeat(np.arange(30), 60)
    above_skill = rng.integers(-8, 9, len(players))
    difficulties = 10 + 2 * players + above_skill
    failed = rng.logistic(size=len(players)) < above_skill / 4 - players / 8 + 1
    assert trend_of(np.arange(len(players)), difficulties, failed).verdict == "falling"
    assert trend_of(players, difficulties, failed).verdict == "rising"


def test_the_correlation_is_spearmans():
    values = np.array([1, 3, 2, 5, 4] * 10)
    found = trend_of(np.arange(50), np.array([1, 2, 3, 4, 50] * 10), values**3)
    assert found.correlation == pytest.approx(1 - 6 * 4 / (5 * 24))


@pytest.mark.parametrize(("players", "puzzles"), [(4, 60), (7, 7), (0, 0)])
def test_too_few_players_or_tries_give_no_trend(players, puzzles):
    assert failures_in(simulated(1, 1, players, puzzles)) is None


def test_planted_puzzles_are_the_most_out_of_line():
    tries = simulated(2)
    tries.solved[tries.numbers == 5] = tries.milliseconds[tries.numbers == 5] = 0
    tries.milliseconds[tries.numbers == 30] //= 4
    tries.milliseconds[np.flatnonzero((tries.numbers == 12) & tries.solved)[0]] = 3_600_000
    compared, outliers = outliers_in(tries)
    assert compared == 60
    assert len(outliers) <= 3
    assert 12 not in [each.number for each in outliers]
    assert {each.number: each.verdict for each in outliers[:2]} == {
        5: "harder by its solve rate",
        30: "easier by its time",
    }


def test_only_first_tries_that_are_over_count_and_only_unaided_wins_are_solved(mines, ada):
    ada.is_staff = True
    ada.save()
    player, long_ago = Player.objects.create(), timezone.now() - timedelta(days=2)
    cases = [
        ({}, True),
        ({"helped": True}, False),
        ({"outcome": "lost"}, False),
        ({"outcome": "playing", "milliseconds": None, "current": False}, False),
        ({"outcome": "playing", "milliseconds": None, "moved_at": long_ago}, False),
        ({"outcome": "playing"}, None),
        ({"outcome": "playing", "move_count": 0, "moved_at": long_ago}, None),
        ({"ordinal": 2}, None),
    ]
    for number, (fields, _) in enumerate(cases, 1):
        store(mines, player, number, **fields)
    store(mines, Player.objects.create(user=ada), 20)
    store(mines, player, 21)
    Solve.objects.create(series=mines, number=21, player=player, milliseconds=1, hasty=True)
    found = first_tries([mines])[mines]
    assert dict(zip(found.numbers.tolist(), found.solved.tolist(), strict=True)) == {
        number: solved for number, (_, solved) in enumerate(cases, 1) if solved is not None
    }
    entries = Shelf(mines).entries(found.numbers.tolist())
    assert found.difficulties.tolist() == [entry.difficulty for entry in entries]
    assert found.milliseconds.tolist() == (5000 * found.solved).tolist()


def test_games_played_through_the_site_are_read(client, mines):
    win(client, entry_of(mines, 1))
    Solve.objects.update(hasty=False)
    send(client, entry_of(mines, 2), [onto_a_mine(entry_of(mines, 2).puzzle)])
    found = first_tries([mines])[mines]
    assert (found.numbers.tolist(), found.solved.tolist()) == ([2, 1], [False, True])


def test_only_the_latest_are_read_and_only_so_many_of_one_player(mines, monkeypatch):
    monkeypatch.setattr(reading, "MOST_A_PLAYER", 2)
    quiet, keen = Player.objects.create(), Player.objects.create()
    for number, player in enumerate([quiet, quiet, keen, keen, keen], 1):
        store(mines, player, number, moved_at=timezone.now() + timedelta(seconds=number))
    assert first_tries([mines], latest=4)[mines].numbers.tolist() == [5, 4, 2]


def test_with_too_little_play_the_page_and_the_command_say_so(curator, mines):
    assert "has not been checked against anyone" in curator.get(PAGE).text
    store(mines, Player.objects.create(), 1)
    for text in (curator.get(PAGE).text, run("check_difficulty").out):
        assert "Too little play to tell" in text
        assert "No puzzle has been tried often enough" in text
        assert "correlation +" not in text
    [record] = run("check_difficulty --json").records
    assert (record["tries"], record["failures"], record["bands"][0]["solve_rate"]) == (
        1,
        None,
        None,
    )


def test_the_page_and_the_command_give_the_trend_and_lead_to_the_outlier(curator, mines):
    entries = Shelf(mines).entries(range(1, 61))
    planted = next(entry for entry in entries if 20 < entry.difficulty < 30)
    for player in [Player.objects.create() for _ in range(6)]:
        for entry in entries:
            outcome = "lost" if entry is planted or entry.difficulty > 40 else "won"
            store(mines, player, entry.number, outcome=outcome, milliseconds=100 * entry.difficulty)
    page, told = curator.get(PAGE).text, run(f"check_difficulty {mines.slug}").out
    for text in (page, told):
        assert text.count("as the difficulty rises: rising") == 2
        assert "harder by its solve rate" in text
    assert f"{planted.address}, difficulty {planted.difficulty}: harder" in told
    link = f"/admin/puzzles/curation/{planted.address}/change/"
    assert link in page
    assert curator.get(link).status_code == 200
    [record] = run("check_difficulty --json").records
    assert sum(band["tries"] for band in record["bands"]) == record["tries"] == 360
    assert planted.number in [each["number"] for each in record["outliers"]]


def test_the_page_is_for_curators(client, ada):
    assert client.get(PAGE).status_code == 302
    ada.is_staff = True
    ada.save()
    client.force_login(ada)
    assert client.get(PAGE).status_code == 403
