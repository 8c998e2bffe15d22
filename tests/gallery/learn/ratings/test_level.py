"""What is offered at a player's level, and how getting stuck moves it."""

import random
from importlib import import_module
from statistics import mean
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.db import connection

from gallery.learn.ratings.models import Rating
from gallery.players.models import Player
from puzzles.catalogue import Shelf, entry_at
from puzzles.index.filters import Filters
from tests.community import client_of, guest
from tests.drilling import ask, drill_once
from tests.playing import HTMX, attempt_in, entry_of, onto_a_mine, send, stocked, win
from tests.simulated import HABITS, Learner


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


def offered(client, series):
    return entry_at(urlsplit(client.get(f"/{series.slug}/level/").url).path)


def slugs(tags):
    return {tag.slug for tag in tags}


def rated(series, value, hardest=100, **grasp):
    player = guest()
    grasp = {slug.replace("_", "-"): firmness for slug, firmness in grasp.items()}
    shown = {"hardest": hardest, "grasp": grasp}
    player.ratings.create(kind=series.kind, value=value, deviation=60, streak=1, **shown)
    return client_of(player)


def hint(client, entry):
    attempt = attempt_in(send(client, entry, []))
    return client.post(f"/attempts/{attempt.pk}/hint/", headers=HTMX).context["hint"]


def skip(client, entry):
    assert client.post("/train/skip/", {"subject": entry.address}).status_code == 204


def walkthrough(client, entry):
    client.post(f"{entry.get_absolute_url()}walkthrough/")


@pytest.mark.parametrize(("count", "habit"), list(zip((1, 3, 2), HABITS, strict=True)))
def test_a_player_who_knows_a_few_techniques_soon_wins_three_in_four(
    client, every_minesweeper, count, habit
):
    techniques = every_minesweeper.game.techniques
    learner = Learner(client, random.Random(0), slugs(techniques[:count]), habits=(habit,))
    entries, won = zip(*(learner.play(every_minesweeper) for _ in range(36)), strict=True)
    assert 0.6 < mean(won[12:]) < 0.9
    assert all(len(slugs(entry.techniques) - learner.knows) <= 2 for entry in entries)
    assert not any(slugs(entry.techniques) & {"chain", "mine-count"} for entry in entries)


def test_a_player_of_mixed_drills_soon_gets_three_in_four(client, nonograms):
    learner = Learner(client, random.Random(0), slugs(nonograms.game.techniques[:4]))
    right = [learner.drill("nonogram")[1] for _ in range(36)]
    assert 0.6 < mean(right[12:]) < 0.9


def test_five_named_drills_show_their_topic_and_little_else(client, every_minesweeper):
    for _ in range(5):
        drill_once(client, "minesweeper", True, "?technique=one-one")
    rating = Rating.objects.get()
    assert 1500 < rating.value < 1560
    assert (rating.is_provisional, rating.has_shown("one-one")) == (True, True)
    for _ in range(5):
        assert offered(client, every_minesweeper).difficulty <= 20


def test_a_high_rating_is_offered_only_the_next_technique_and_gently(every_minesweeper):
    client = rated(every_minesweeper, 2400, counting=3)
    entry = offered(client, every_minesweeper)
    assert (slugs(entry.techniques) - {"counting"}, entry.difficulty < 30) == ({"one-one"}, True)
    assert "one-one" in {
        step["technique"] for step in ask(client, "minesweeper")["drill"].round.steps
    }


def test_a_technique_that_keeps_being_missed_gives_way_to_the_one_after(every_minesweeper):
    client = rated(every_minesweeper, 2400, counting=3, one_one=-2)
    assert offered(client, every_minesweeper).techniques[-1].slug == "one-two"


@pytest.mark.parametrize(("streak", "is_tried"), [(2, False), (3, True)])
def test_techniques_that_keep_being_missed_wait_for_three_wins(every_minesweeper, streak, is_tried):
    client = rated(every_minesweeper, 2400, one_one=-3, one_two=-3)
    Rating.objects.update(streak=streak)
    assert ("one-one" in slugs(offered(client, every_minesweeper).techniques)) == is_tried


def test_nothing_is_much_harder_than_the_hardest_win(every_minesweeper):
    everything = dict.fromkeys(slugs(every_minesweeper.game.techniques), 3)
    client = rated(every_minesweeper, 2400, hardest=30, **everything)
    assert 37 <= offered(client, every_minesweeper).difficulty <= 40


def test_a_run_for_playing_ahead_tries_the_next_technique_once_in_four(every_minesweeper):
    page = rated(every_minesweeper, 2400, counting=3).get("/minesweeper/5x5/level/?ahead=8")
    entries = {one["entry"].number: one["entry"] for one in page.context if "entry" in one}
    is_new = ["one-one" in slugs(entry.techniques) for entry in entries.values()]
    assert is_new == [True, False, False, False] * 2


def test_where_every_board_needs_more_the_one_that_needs_least_is_offered(client, db):
    series = stocked("minesweeper/16x16-40", 6, "subtraction")
    rank = series.game.techniques.index
    least = min(rank(entry.techniques[-1]) for entry in Shelf(series).entries(range(1, 7)))
    assert rank(offered(client, series).techniques[-1]) == least


def test_what_was_skipped_is_offered_again_only_when_nothing_else_is_left(db):
    series = stocked("minesweeper/9x9-10", 4)
    client, met = rated(series, 1500), []
    for _ in range(5):
        met.append(offered(client, series))
        skip(client, met[-1])
    assert sorted(entry.number for entry in met[:4]) == [1, 2, 3, 4]


@pytest.mark.parametrize("first", [hint, skip, walkthrough])
def test_getting_stuck_is_one_loss_whatever_follows(mines, first):
    client, entry = rated(mines, 1600), entry_of(mines)
    first(client, entry)
    after = Rating.objects.get()
    assert (after.value < 1600, after.results, sum(after.grasp.values())) == (True, 1, -1)
    for again in (skip, hint, walkthrough, win):
        again(client, entry)
    assert Rating.objects.get().results == 1


def test_a_hint_is_put_down_to_its_technique_and_a_skip_to_the_least_known(mines):
    client = rated(mines, 1600, counting=2, one_one=1)
    pair = Filters(techniques=0b11, without_techniques=0b11111100)
    one, other = Shelf(mines).entries(Shelf(mines).select(pair)[:2])
    skip(client, one)
    grasp = {"counting": 2, "one-one": 0}
    assert Rating.objects.get().grasp == grasp
    grasp[hint(client, other).technique] -= 1
    assert Rating.objects.get().grasp == grasp


def test_help_after_the_first_try_or_after_a_drill_of_the_puzzle_is_not_rated(client, mines):
    won, lost = Shelf(mines).entries([1, 2])
    win(client, won)
    send(client, lost, [onto_a_mine(lost.puzzle)])
    drilled = drill_once(client, "minesweeper", True)["drill"].entry
    Rating.objects.update(lost=[])
    for entry in (won, lost, drilled):
        walkthrough(client, entry)
        skip(client, entry)
    assert Rating.objects.get().results == 3


@pytest.mark.parametrize("subject", ["minesweeper/4x4/99999", "daily/minesweeper/2030-01-01", "7"])
def test_a_skip_by_a_stranger_or_of_no_puzzle_leaves_no_trace(client, mines, subject):
    skip(client, entry_of(mines))
    assert not Player.objects.exists()
    assert client_of(guest()).post("/train/skip/", {"subject": subject}).status_code == 204
    assert not Rating.objects.exists()


def test_an_upgrade_keeps_what_a_rating_had_shown(db):
    skills = {"technique=chain": [9, 1], "technique=one-two": [4, 3], "pattern=b1": [5, 0]}
    guest().ratings.create(kind="minesweeper", value=1891, skills=skills)
    migration = import_module("gallery.learn.ratings.migrations.0003_show_from_skills")
    migration.fill(apps, SimpleNamespace(connection=connection))
    rating = Rating.objects.get()
    assert (rating.grasp, rating.hardest) == ({"chain": 3, "one-two": -2}, 40)
