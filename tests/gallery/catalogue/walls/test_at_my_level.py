from statistics import mean
from urllib.parse import urlsplit

import pytest

from gallery.learn.ratings.level import Level
from gallery.learn.ratings.models import Rating
from gallery.players.models import Player
from puzzles.catalogue import entry_at
from puzzles.models import Curation
from tests.curating import collection_of
from tests.playing import entry_of, stocked, win

LEVEL = "/minesweeper/4x4/level/"


@pytest.fixture
def rated(client, mines):
    """Gives the client's player, who has solved No. 1, a settled rating and every technique."""
    win(client, entry_of(mines))

    def rate(value):
        settled = {"value": value, "deviation": 60, "results": 50, "hardest": 100}
        settled["grasp"] = {tag.slug: 3 for tag in mines.game.techniques}
        Rating.objects.update_or_create(settled, player=Player.objects.get(), kind=mines.kind)

    return rate


def offers(client, url, times=8):
    return [entry_at(urlsplit(client.get(url).url).path) for _ in range(times)]


def test_a_strong_player_is_offered_harder_puzzles_than_a_weak_one(client, rated):
    rated(900)
    weak = [entry.difficulty for entry in offers(client, LEVEL)]
    rated(2200)
    strong = [entry.difficulty for entry in offers(client, LEVEL)]
    assert max(weak) < min(strong)
    assert mean(strong) - mean(weak) > 15


def test_it_keeps_to_the_filters_even_far_from_the_players_level(client, rated):
    rated(900)
    url = f"{LEVEL}?grade=hard&technique=chain"
    for entry in offers(client, url):
        assert entry.profile.grade.slug == "hard"
        assert "chain" in [tag.slug for tag in entry.techniques]
    assert client.get(url).url.endswith("/?grade=hard&technique=chain&via=level")


def test_it_offers_nothing_solved_hidden_or_just_left(client, db):
    series = stocked("minesweeper/9x9-10", 4)
    win(client, entry_of(series, 1))
    Curation.objects.create(series=series, number=2, hidden=True)
    url = f"/{series.slug}/level/?after=3"
    assert {entry.number for entry in offers(client, url)} == {4}
    win(client, entry_of(series, 4))
    assert "No other puzzle is left" in client.get(url, follow=True).text


def test_a_stranger_gets_a_puzzle_and_no_row(client, series):
    page = client.get(f"/{series.slug}/level/", follow=True)
    assert page.context["entry"].profile.grade.slug != "evil"
    assert not Player.objects.exists()


def test_whoever_came_by_level_is_led_on_by_it(client, mines):
    onward = 'data-onward data-by-way data-play href="/minesweeper/4x4/{}/?grade=easy&amp;after=7"'
    page = client.get("/minesweeper/4x4/7/?grade=easy").text
    assert onward.format("next") in page
    page = client.get("/minesweeper/4x4/7/?grade=easy&via=level").text
    assert onward.format("level") in page
    assert 'data-url="/minesweeper/4x4/7/?grade=easy&amp;via=level"' in page


@pytest.mark.parametrize("value", [900, 1500, 2200])
def test_a_collection_offers_its_unsolved_puzzle_nearest_to_the_level(client, mines, rated, value):
    rated(value)
    collection_of(mines, range(1, 41))
    level = Level(Player.objects.get(), mines.kind, mines.slug).difficulty
    nearest = min(abs(entry_of(mines, number).difficulty - level) for number in range(3, 41))
    for entry in offers(client, "/collections/picks/level/?after=2", 3):
        assert entry.number > 2
        assert abs(entry.difficulty - level) == nearest


def test_a_collection_offers_a_newcomer_nothing_that_needs_a_later_technique(client, mines):
    collection_of(mines, range(1, 41))
    for entry in offers(client, "/collections/picks/level/", 3):
        assert entry.techniques == [mines.game.techniques[0]]


def test_a_collection_with_nothing_else_left_says_so(client, mines):
    collection_of(mines, [5])
    page = client.get("/collections/picks/level/?after=1", follow=True)
    assert "the only puzzle left" in page.text
