from datetime import timedelta
from random import Random
from statistics import mean

import pytest
from django.utils import timezone

from gallery.learn.ratings.level import Level
from gallery.learn.ratings.models import MOST_POINTS, Pool, Rating
from gallery.learn.ratings.pools import Pools
from gallery.learn.ratings.results import Result, merge_ratings, rate
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.profile import Grade
from tests.simulated import wins

pytestmark = pytest.mark.django_db

KIND, GROUP = "minesweeper", "minesweeper/drills"


def simulate(dice, skill, drills, player=None, misjudged_by=0):
    """A simulated player, and whether they won each drill that they were offered."""
    player, won = player or Player.objects.create(), []
    for _ in range(drills):
        difficulty = Level(player, KIND, GROUP).difficulty
        won.append(wins(dice, skill, difficulty, misjudged_by))
        rate(player.pk, Result(KIND, GROUP, difficulty, won[-1]))
    return player, won


@pytest.mark.slow
def test_simulated_players_settle_within_thirty_drills_and_then_win_three_in_four():
    dice, errors, later = Random(0), [], []
    for skill in (1400, 1600, 1800, 2000, 2200) * 2:
        player, _ = simulate(dice, skill, 30)
        rating = player.ratings.get()
        assert not rating.is_provisional
        errors.append(abs(rating.value - skill))
        later += simulate(dice, skill, 30, player)[1]
    assert mean(errors) < 100
    assert 0.68 < mean(later) < 0.82


def test_like_puzzles_that_are_harder_than_their_difficulty_says_are_learnt_to_be():
    dice, player = Random(1), Player.objects.create()
    for _ in range(200):
        Rating.objects.update_or_create({"value": 1700, "deviation": 60}, player=player, kind=KIND)
        rate(player.pk, Result(KIND, GROUP, 31, wins(dice, 1700, 31, misjudged_by=250)))
    pools, elsewhere = Pools(GROUP), Pools("minesweeper/5x5")
    assert 150 < pools.rating_at(33).value - elsewhere.rating_at(33).value < 350
    assert pools.rating_at(36) == elsewhere.rating_at(36)


@pytest.mark.parametrize(("deviation", "hasty"), [(300, False), (60, True)])
def test_a_newcomer_or_a_machine_teaches_the_pools_nothing(deviation, hasty):
    player = Player.objects.create()
    player.ratings.create(kind=KIND, deviation=deviation)
    assert rate(player.pk, Result(KIND, GROUP, 30, True, hasty=hasty)) > 0
    assert not Pool.objects.exists()


def test_a_rating_grows_doubtful_with_rest():
    long_ago = (timezone.now() - timedelta(days=1000)).timestamp()
    rating = Rating(kind=KIND, value=1800, deviation=65, history=[[long_ago, 1800]])
    assert (str(rating), rating.margin) == ("about 1800", 281)


def test_a_long_history_keeps_its_span_and_its_latest_points():
    rating = Rating()
    for rating.value in range(1000):
        rating.add_point()
    values = [value for _, value in rating.history]
    assert (values[0], values[-50:]) == (0, list(range(950, 1000)))
    assert len(values) <= MOST_POINTS


def test_after_a_merge_the_history_is_that_of_one_rating():
    guest, player = Player.objects.create(), Player.objects.create()
    low, high = [[10, 1200], [30, 1210], [50, 1220]], [[20, 1900], [40, 1910]]
    guest.ratings.create(kind=KIND, value=1220, results=3, history=low, grasp={"chain": -1})
    player.ratings.create(kind=KIND, value=1910, results=2, history=high, grasp={"chain": 3})
    merge_ratings(guest, player)
    merged = player.ratings.get()
    assert [value for _, value in merged.points] == [1200, 1210, 1220, round(merged.value)]
    assert merged.grasp == {"chain": 2}


def test_at_a_merge_the_surer_rating_counts_for_more_and_skills_add_up():
    guest, player = Player.objects.create(), Player.objects.create()
    skills = {"technique=chain": [3, 1]}
    guest.ratings.create(kind=KIND, value=2000, deviation=200, results=4, skills=skills)
    guest.ratings.create(kind="nonogram", value=1234)
    player.ratings.create(kind=KIND, value=1500, deviation=100, results=20, skills=skills)
    merge_ratings(guest, player)
    merged = player.ratings.get(kind=KIND)
    assert (merged.value, merged.results) == (pytest.approx(1600), 24)
    assert merged.skills == {"technique=chain": [6, 2]}
    assert player.ratings.get(kind="nonogram").value == 1234


def test_a_level_keeps_to_the_filters(every_minesweeper):
    shelf, strong = Shelf(every_minesweeper), Player.objects.create()
    grasp = {tag.slug: 1 for tag in every_minesweeper.game.techniques}
    strong.ratings.create(kind=KIND, value=2000, deviation=60, hardest=50, grasp=grasp)
    new, level = (Level(player, KIND, every_minesweeper.slug) for player in (None, strong))
    assert (new.difficulty, level.difficulty) == (14, 47)
    low, high = level.offer(shelf.index, Filters()).usual.difficulty
    assert 44 <= low <= high <= 50
    easy = level.offer(shelf.index, Filters(grades=(Grade.EASY,))).usual
    assert easy.grades == (Grade.EASY,)
    assert len(shelf.select(easy)) > 0
    assert level.offer(shelf.index, Filters(difficulty=(1, 12))).usual.difficulty[1] == 12
