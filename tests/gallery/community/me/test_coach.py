from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gallery.community.me.charts import Point, chart_of
from gallery.community.me.coach import Coaching
from gallery.community.me.skills import Skill
from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.strengths import ENOUGH
from gallery.learn.ratings.topics import topics_of
from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.games import GAMES
from tests.community import client_of, guest, solve

GAME = GAMES["minesweeper"]
COUNTING, CHAIN, PATTERN = "technique=counting", "technique=chain", list(topics_of(GAME))[-1]


@pytest.mark.parametrize(
    ("skills", "advice"),
    [
        ({}, None),
        ({CHAIN: (ENOUGH - 1, ENOUGH - 1)}, None),
        ({COUNTING: (50, 1)}, None),
        ({COUNTING: (5, 2), CHAIN: (40, 14)}, CHAIN),
        ({COUNTING: (50, 1), PATTERN: (8, 6)}, PATTERN),
    ],
)
def test_a_weakness_must_be_proven(skills, advice):
    weakness = Coaching(None, Skill(GAME, []), Rating(kind=GAME.slug, skills=skills), None).weakness
    assert (weakness and str(weakness.topic)) == advice


def test_with_no_weakness_the_advice_is_the_next_step_of_the_path(mines):
    player = guest()
    player.ledgers.create(series=mines, pure={"counting": 3, "one-one": 2})
    page = client_of(player).get("/me/analysis/").text
    assert "Next on your path: <strong>1-1</strong>" in page
    assert 'href="/learn/minesweeper/one-one/">Continue' in page


def test_a_player_of_drills_alone_sees_their_rating_strengths_and_a_drill_to_take(db):
    player, now = guest(), int(timezone.now().timestamp())
    skills, history = {COUNTING: (2, 0), CHAIN: (10, 4)}, [[now - 9, 1400], [now, 1620]]
    player.ratings.create(kind=GAME.slug, value=1620, skills=skills, history=history)
    client = client_of(player)
    page = client.get("/me/analysis/").text
    for words in ("from 1400", "to 1620", "still settling", ">60%<", "missed it 4 times in 10"):
        assert words in page
    assert (page.count("too few to tell"), "100%" in page, "Nothing solved" in page) == (1, 0, 0)
    assert f'href="/train/minesweeper/?{CHAIN}">Drill it' in page


def test_pace_compares_only_unaided_wins_of_one_size_and_grade(nonograms):
    player, shelf, start = guest(), Shelf(nonograms), timezone.now() - timedelta(30)
    easy, other = shelf.select(Filters(grades=(0,)))[:11], shelf.select(Filters(grades=(1,)))[:1]

    def pace():
        return client_of(player).get("/me/analysis/").context["coachings"][0].pace

    for day, number in enumerate([*other, *easy]):
        solve(player, nonograms, number, seconds=100 - 5 * day, end=start + timedelta(day))
    Attempt.objects.filter(number=easy[10]).update(helped=True)
    title, wins, chart = pace()
    assert (title, wins, chart.first, chart.last) == ("4×4 Nonogram, easy", 10, "1:25", "1:00")
    Attempt.objects.filter(number=easy[9]).update(ordinal=2)
    assert pace() is None


@pytest.mark.parametrize(
    ("values", "line"), [((1, 3, 2), "M0 960L500 40L1000 500"), ((7, 7), "M0 500L1000 500")]
)
def test_a_chart_rises_with_its_values_and_may_be_flat(values, line):
    at = datetime(2030, 1, 1, tzinfo=UTC)
    assert chart_of([Point(at, value, value, value) for value in values], str).line == line
