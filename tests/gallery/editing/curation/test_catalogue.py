import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from gallery.catalogue.walls.featured import featured_on_home
from gallery.progress.models import Solve
from puzzles.models import Curation
from tests.curating import PUZZLES, act, collection_of, history, numbers_in, said
from tests.playing import entry_of, onto_a_mine, send, stocked, win

BROWSE = f"{PUZZLES}browse/minesweeper/4x4/"


def listed(response):
    return [entry.number for entry, _ in response.context["rows"]]


def test_a_census_is_paged_to_its_end_without_making_a_row(curator, series):
    url = f"{PUZZLES}browse/{series.slug}/"
    assert listed(curator.get(url)) == list(range(1, 51))
    assert listed(curator.get(url, {"page": 10**8}))[-1] == series.count
    assert "Certificate: " in curator.get(f"{PUZZLES}{series.slug}/7/change/").text
    assert not Curation.objects.exists()


def test_a_series_of_rows_is_browsed_in_the_same_way(curator):
    series = stocked("minesweeper/9x9-10")
    assert listed(curator.get(f"{PUZZLES}browse/{series.slug}/")) == [1, 2, 3]


def test_the_filters_are_those_of_the_wall(curator, mines):
    query = {"grade": "hard", "technique": "chain", "sort": "hardest"}
    wall = curator.get(mines.get_absolute_url(), query).context["stretch"]
    response = curator.get(BROWSE, query)
    assert response.context["shown"].paginator.count == wall.total > 0
    assert listed(response)[:30] == [card.entry.number for card in wall.cards]


def test_hidden_puzzles_leave_the_site_but_not_the_admin(curator, client, mines):
    assert act(curator, BROWSE, "hide", [2, 3]) == "Hidden: 2 puzzles."
    assert client.get("/minesweeper/4x4/2/").status_code == 404
    assert listed(curator.get(BROWSE))[:3] == [1, 2, 3]
    assert listed(curator.get(BROWSE, {"state": "hidden"})) == [2, 3]
    assert listed(curator.get(BROWSE, {"state": "visible"}))[:2] == [1, 4]
    act(curator, PUZZLES, "unhide", [Curation.objects.get(number=2).pk])
    assert client.get("/minesweeper/4x4/2/").status_code == 200


def test_each_puzzle_that_an_action_changes_has_it_in_its_history(curator, mines):
    act(curator, BROWSE, "feature", [1])
    act(curator, BROWSE, "feature", [1, 2])
    act(curator, BROWSE, "unfeature", [1, 9])
    assert history() == [
        ("minesweeper/4x4/1", "Featured."),
        ("minesweeper/4x4/2", "Featured."),
        ("minesweeper/4x4/1", "No longer featured."),
    ]
    page = curator.get(f"{PUZZLES}{Curation.objects.get(number=1).pk}/history/")
    assert "No longer featured." in page.text


def test_an_action_can_take_all_that_pass_the_filters(curator, mines):
    url = f"{BROWSE}?grade=hard"
    total = curator.get(url).context["shown"].paginator.count
    act(curator, url, "hide", [1], select_across=1)
    assert Curation.objects.filter(hidden=True).count() == total > 50
    assert "at most 2,000 puzzles, not 3,324" in act(curator, BROWSE, "hide", [1], select_across=1)


@pytest.mark.parametrize("selected", [[], [""], [0], [3325], ["x"], [10**30]])
def test_a_bad_selection_changes_nothing(curator, mines, selected):
    assert "Nothing was changed" in act(curator, BROWSE, "hide", selected)
    assert not Curation.objects.exists()


def test_puzzles_are_added_to_the_end_of_a_collection_once(curator, mines):
    picks = collection_of(mines, [9, 2])
    act(curator, BROWSE, "add_to_collection", [1, 2, 3], collection=picks.pk)
    assert numbers_in(picks) == [9, 2, 1, 3]
    assert history() == [("Picks", "Added minesweeper/4x4/1, minesweeper/4x4/3.")]
    assert "Choose the collection" in act(curator, BROWSE, "add_to_collection", [4])


def test_a_census_puzzle_takes_a_title_and_a_credit(curator, client, mines):
    words = {"title": "<b>Crux</b>", "author": "Anon", "note": "Mind the corner."}
    curator.post(f"{PUZZLES}minesweeper/4x4/7/change/", words)
    page = client.get("/minesweeper/4x4/7/").text
    assert all(text in page for text in ("&lt;b&gt;Crux", "Anon", "Mind the corner."))
    assert history() == [("minesweeper/4x4/7", "Changed Title, Public note and Author.")]


def test_a_puzzle_is_found_by_its_address_or_url(curator, mines):
    for address in ("minesweeper/4x4/12", "https://example.com/minesweeper/4x4/12/?grade=easy"):
        response = curator.get(f"{PUZZLES}find/", {"address": address}, follow=True)
        assert response.context["entry"].number == 12


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("minesweeper/4x4/9999", "1 to 3,324"),
        ("nonogram/9x9/1", "no series"),
        ("kite", "not an address"),
    ],
)
def test_a_bad_address_is_explained(curator, mines, address, cause):
    assert cause in said(curator.get(f"{PUZZLES}find/", {"address": address}, follow=True))


def test_the_list_tells_how_players_fare(curator, mines):
    entry = entry_of(mines)
    send(Client(), entry, [onto_a_mine(entry.puzzle)])
    for milliseconds in (2000, 9000, 3000):
        player = Client()
        win(player, entry)
        Solve.objects.filter(pk=Solve.objects.latest("pk").pk).update(milliseconds=milliseconds)
    player.post(f"{entry.get_absolute_url()}like/", {"liked": "yes"})
    for state in ("solved", "liked"):
        [(_, stats)] = curator.get(BROWSE, {"state": state}).context["rows"]
        figures = stats.attempts, stats.solve_rate, stats.median_time, stats.likes
        assert figures == (4, "75%", "3.0 s", 1)


def test_longer_lists_take_no_more_queries(curator, mines):
    def queries():
        with CaptureQueriesContext(connection) as made:
            curator.get(BROWSE, {"state": "hidden"})
            curator.get(PUZZLES)
        # The meter writes only when a request happens to be slow.
        return sum(not re.search("throttle|SAVEPOINT", query["sql"]) for query in made)

    act(curator, BROWSE, "hide", [1])
    few = queries()
    act(curator, BROWSE, "hide", range(2, 30))
    assert queries() == few


def test_a_certificate_past_the_web_budget_is_left_to_the_command(admin_client, mines, monkeypatch):
    monkeypatch.setattr("gallery.editing.curation.admin.pages.WEB_BUDGET", 1)
    page = admin_client.get("/admin/puzzles/curation/minesweeper/4x4/1/change/")
    assert "none within the work limit" in page.text


def test_the_note_says_that_it_is_public(curator, mines):
    assert "Public note" in curator.get(f"{PUZZLES}minesweeper/4x4/7/change/").text


def test_a_thirteenth_featured_puzzle_takes_its_turn_and_is_listed(curator, client, mines):
    Curation.objects.create(series=mines, number=13, title="The oldest row")
    assert "home page" not in act(curator, BROWSE, "feature", range(1, 13))
    assert "13 puzzles are featured" in act(curator, BROWSE, "feature", [13])
    assert 'href="/featured/">All 13' in client.get("/").text
    assert len(client.get("/featured/").context["cards"]) == 13
    draws = [featured_on_home(None)[0] for _ in range(20)]
    assert {len(cards) for cards in draws} == {12}
    assert {card.entry.number for cards in draws for card in cards} == set(range(1, 14))


def test_featuring_a_hidden_puzzle_says_why_it_will_not_appear(curator, mines):
    act(curator, BROWSE, "hide", [1])
    assert "must be unhidden first" in act(curator, BROWSE, "feature", [1])


def test_the_list_shows_sorts_and_filters_by_difficulty(curator, mines):
    page = curator.get(BROWSE, {"sort": "-difficulty", "difficulty": "21-40"})
    shown = [entry.difficulty for entry, _ in page.context["rows"]]
    assert shown == sorted(shown, reverse=True)
    assert 21 <= shown[-1] <= shown[0] <= 40
    assert f"<td>{shown[0]}</td>" in page.text
    bands = {name: choices for name, choices, _ in page.context["inspection"].filters()}
    assert sum(band.count for band in bands["Difficulty"]) == mines.count
    [chosen] = (band for band in bands["Difficulty"] if band.chosen)
    assert chosen.count == page.context["shown"].paginator.count


def test_a_puzzles_page_gives_the_difficulty_that_the_index_holds(curator, mines):
    page = curator.get(f"{PUZZLES}minesweeper/4x4/7/change/").text
    assert f"<dt>Difficulty</dt><dd>{entry_of(mines, 7).difficulty}</dd>" in page
