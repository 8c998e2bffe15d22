import pytest
from django.contrib.sessions.models import Session

from gallery.community.daily.models import Daily
from gallery.home.sampler import POOL_LENGTH, WALL_LENGTH
from gallery.learn.tutorial.newcomers import GENTLE
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Curation
from solver.core.profile import Grade
from tests.curating import collection_of
from tests.pictures import picture_series
from tests.playing import HTMX, entry_of, send, stocked, win


def grades_on_the_wall(client, visits=1):
    cards = (card for _ in range(visits) for card in client.get("/").context["cards"])
    return {card.entry.profile.grade for card in cards}


def hard_in(series):
    return entry_of(series, Shelf(series).select(Filters(grades=(Grade.HARD,)))[:1][0])


def test_a_newcomer_is_offered_each_first_puzzle_and_leaves_no_trace(client, mines, nonograms):
    page = client.get("/").text
    assert (
        page.index("/start/minesweeper/") < page.index("/start/nonogram/") < page.index("sampler")
    )
    assert "Carry on" not in page
    assert not any(model.objects.exists() for model in (Session, Player, Daily))


def test_todays_dailies_are_shown_with_their_grades_and_not_their_boards(client, db):
    picture_series()
    client.get("/daily/")
    page = client.get("/").text
    today = page[page.index('id="welcome"') :].partition("</section>")[0]
    assert Daily.objects.count() == 2
    for daily in Daily.objects.all():
        assert daily.get_absolute_url() in today
        assert daily.profile.grade.slug in today
    assert "<text" not in today


def test_the_wall_is_gentle_until_a_game_has_been_won_without_the_coach(client, mines):
    win(client, TUTORIALS["minesweeper"])
    assert grades_on_the_wall(client, 10) <= set(GENTLE)
    win(client, entry_of(mines))
    assert grades_on_the_wall(client, 10) - set(GENTLE)
    page = client.get("/").text
    assert "Learn Minesweeper" not in page
    assert "Learn Nonograms" in page


@pytest.mark.parametrize("way", ["random/", "next/?status=nobody"])
def test_a_puzzle_that_the_site_picks_for_a_newcomer_is_gentle(client, mines, way):
    for _ in range(30):
        number = int(client.get(f"/minesweeper/4x4/{way}").url.split("/")[3])
        assert Shelf(mines).profile(number).grade in GENTLE


def test_a_newcomer_who_asks_for_hard_gets_it_with_a_warning(client, mines):
    page = client.get("/minesweeper/4x4/random/?grade=hard", follow=True).text
    assert "This one is hard" in page
    assert "/start/minesweeper/" in page
    win(client, entry_of(mines))
    assert "This one is" not in client.get(hard_in(mines).get_absolute_url()).text


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_returning_player_is_offered_their_latest_open_game(client, nonograms, headers):
    for number in (8, 9):
        send(client, entry_of(nonograms, number), [("cross", 0, 0)])
    assert 'class="door primary" href="/nonogram/4x4/9/"' in client.get("/", headers=headers).text


def test_the_page_stands_while_a_census_is_rebuilt(client, mines, settings, tmp_path):
    win(client, entry_of(mines))
    collection_of(mines, [1])
    Curation.objects.create(series=mines, number=2, featured=True)
    rows = stocked("nonogram/6x6")
    settings.INDEX_DIR, settings.BUILD_INDEX_ON_DEMAND = tmp_path, False
    page = client.get("/")
    assert page.status_code == 200
    assert {card.entry.series for card in page.context["cards"]} == {rows}


def test_visits_share_a_few_boards_and_a_hidden_one_goes_at_once(client, mines):
    def numbers():
        return {card.entry.number for _ in range(6) for card in client.get("/").context["cards"]}

    spare = Curation.objects.create(series=mines, number=mines.count, hidden=True)
    seen = numbers()
    assert WALL_LENGTH < len(seen) <= POOL_LENGTH
    spare.number = min(seen)
    spare.save()
    assert spare.number not in numbers()
