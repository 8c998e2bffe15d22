from dataclasses import replace
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from gallery.play.templatetags.boards import thumbnail
from gallery.players.models import Player
from puzzles.models import Curation
from tests.playing import HTMX, entry_of, stocked, win
from tests.reference import CENSUS


def stretch(client, series, query="", **options):
    return client.get(f"{series.get_absolute_url()}?{query}", **options).context["stretch"]


def numbers(client, series, query=""):
    return [card.entry.number for card in stretch(client, series, query).cards]


def landing(client, series, path):
    return client.get(series.get_absolute_url() + path).url.removeprefix(series.get_absolute_url())


def test_filters_give_the_counts_of_the_reference_census(client, mines):
    reference = CENSUS["minesweeper"]["4x4"]
    assert stretch(client, mines).total == reference["puzzles"]
    assert stretch(client, mines, "grade=hard").total == reference["by_depth"]["3"]
    assert stretch(client, mines, "mines=7").total == reference["by_mines"]["7"]
    assert stretch(client, mines, "trait=needs-counter").total == reference["needs_counter"]


@pytest.mark.parametrize("query", ["", "grade=medium&symmetry=mirror&status=unsolved"])
def test_each_count_in_the_panel_is_what_its_choice_shows(client, series, query):
    win(client, entry_of(series))
    facets = client.get(f"{series.get_absolute_url()}?{query}").context["facets"]
    tags = [choice for _, *pair in facets.tags() for choice in pair]
    for choice in facets.grades() + facets.statuses() + facets.symmetries() + facets.marks() + tags:
        others = [part for part in query.split("&") if not part.startswith(choice.name)]
        chosen = "&".join([*others, f"{choice.name}={choice.value}"])
        assert stretch(client, series, chosen).total == choice.count, chosen


def test_every_card_passes_the_filters(client, mines):
    cards = stretch(client, mines, "grade=hard&technique=chain&without=one-one").cards
    assert cards
    for card in cards:
        slugs = {tag.slug for tag in card.entry.techniques}
        assert (card.entry.profile.grade.slug, slugs & {"chain", "one-one"}) == ("hard", {"chain"})


def test_following_the_wall_to_its_end_shows_each_puzzle_once_hardest_first(client, mines):
    query, seen = "mines=7&sort=hardest", []
    part = stretch(client, mines, query)
    while seen.extend(card.entry for card in part.cards) or part.later:
        part = stretch(client, mines, f"{query}&after={part.later}", headers=HTMX)
    keys = [(-entry.profile.grade, -entry.profile.effort, entry.number) for entry in seen]
    assert keys == sorted(set(keys))
    assert len(keys) == part.total == 276


def test_a_place_is_a_puzzle_or_a_page(client, mines):
    assert numbers(client, mines, "at=500")[:2] == [500, 501]
    assert numbers(client, mines, "before=4") == [1, 2, 3]
    assert numbers(client, mines, "page=111")[-1] == 3324
    assert client.get("/minesweeper/4x4/?page=112").status_code == 404


def test_solving_does_not_shift_the_rest_of_an_unsolved_wall(client, mines):
    later = stretch(client, mines, "status=unsolved").later
    win(client, entry_of(mines, 2))
    assert numbers(client, mines, f"status=unsolved&after={later}")[0] == later + 1


def test_the_wall_tells_my_solves_from_other_people_s(client, series):
    win(client, entry_of(series, 1))
    win(Client(), entry_of(series, 2))
    cards = stretch(client, series).cards[:3]
    assert [(card.solved, card.solved_by_anyone) for card in cards] == [(1, 1), (0, 1), (0, 0)]
    assert numbers(client, series, "status=solved") == [1]
    assert numbers(client, series, "status=unsolved")[0] == 2
    assert numbers(client, series, "status=nobody")[0] == 3


def test_next_unsolved_keeps_the_filters_and_goes_round(client, mines):
    first, second, third, last = numbers(client, mines, "mines=11")
    win(client, entry_of(mines, second))
    assert landing(client, mines, f"next/?mines=11&after={first}") == f"{third}/?mines=11"
    assert landing(client, mines, f"next/?mines=11&after={last}") == f"{first}/?mines=11"
    for number in (first, third, last):
        win(client, entry_of(mines, number))
    assert "No other puzzle" in client.get("/minesweeper/4x4/next/?mines=11", follow=True).text


def test_a_random_pick_stays_within_the_filter(client, mines):
    allowed = {f"{number}/?mines=11" for number in numbers(client, mines, "mines=11")}
    assert {landing(client, mines, "random/?mines=11") for _ in range(10)} <= allowed


def test_a_number_can_be_typed_as_the_site_prints_it(client, mines):
    assert landing(client, mines, "jump/?at=%231,234") == "1234/"


def test_a_hidden_puzzle_is_gone_from_the_wall_the_counts_the_picks_and_its_page(client, db):
    series = stocked("minesweeper/9x9-10", 2)
    Curation.objects.create(series=series, number=1, hidden=True, featured=True)
    assert (numbers(client, series), stretch(client, series).total) == ([2], 1)
    assert landing(client, series, "random/") == landing(client, series, "next/") == "2/"
    assert client.get("/minesweeper/9x9-10/1/").status_code == 404
    assert "/9x9-10/1/" not in client.get("/").text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("grade=tough", "“tough” is not one of easy, medium, hard, evil"),
        ("technique=glue", "“glue” is not one of counting"),
        ("mines=many", "Mines: Enter a whole number"),
        ("at=top", "Puzzle number: Enter a whole number"),
        ("at=3325", "ends at number 3,324"),
        ("status=%00", "status:"),
        ("page=" + "9" * 40, "Page:"),
    ],
)
def test_a_bad_filter_is_refused_by_name(client, mines, query, cause):
    response = client.get(f"/minesweeper/4x4/?{query}")
    assert (response.status_code, cause in response.text) == (400, True)


def test_browsing_makes_no_session_and_no_player(client, mines):
    for path in ("/", "/minesweeper/4x4/", "/minesweeper/4x4/7/", "/minesweeper/4x4/random/"):
        assert client.get(path, follow=True).status_code == 200
    assert not Session.objects.exists()
    assert not Player.objects.exists()


def test_a_fragment_and_its_page_cannot_be_confused_by_a_cache(client, mines):
    page, fragment = (client.get("/minesweeper/4x4/", headers=headers) for headers in ({}, HTMX))
    assert ("<html" in page.text, "<html" in fragment.text) == (True, False)
    assert "HX-Request" in page["Vary"]
    assert "HX-Request" in fragment["Vary"]


def test_a_stretch_of_wall_takes_few_queries(client, mines, django_assert_max_num_queries):
    win(client, entry_of(mines))
    client.get("/minesweeper/4x4/")
    with django_assert_max_num_queries(9):
        client.get("/minesweeper/4x4/?after=100", headers=HTMX)


def test_more_featured_puzzles_take_no_more_queries(client, mines, django_assert_max_num_queries):
    Curation.objects.create(series=mines, number=1, featured=True)
    with django_assert_max_num_queries(100) as one:
        client.get("/")
    most = len(one)
    for number in range(2, 8):
        Curation.objects.create(series=mines, number=number, featured=True)
    with django_assert_max_num_queries(most):
        featured = client.get("/").context["featured"]
    assert [card.entry.number for card in featured] == [7, 6, 5, 4, 3, 2, 1]


def test_a_solved_card_s_picture_is_worked_out_once(nonograms):
    entry = entry_of(nonograms)
    keepsake = Mock(wraps=entry.game.looks.keepsake)
    game = replace(entry.game, looks=replace(entry.game.looks, keepsake=keepsake))
    first, again = (thumbnail(game, entry.puzzle, solved=True) for _ in range(2))
    assert first == again != thumbnail(game, entry.puzzle)
    assert keepsake.call_count == 1
