"""Filtering and sorting by difficulty and patterns, against what `certify` says of each puzzle."""

import pytest

from puzzles.catalogue import Shelf
from solver import certify
from tests.playing import HTMX, entry_of, stocked


def listed(client, series, query):
    page = client.get(f"/api/{series.slug}/?page_size=100&{query}").json()
    found = page["results"]
    while page["next"]:
        page = client.get(page["next"]).json()
        found += page["results"]
    assert len(found) == page["count"]
    return [record["number"] for record in found]


def wall(client, series, query):
    return client.get(f"/{series.slug}/?{query}", headers=HTMX)


@pytest.fixture
def rows(db):
    return stocked("minesweeper/9x9-20", 40)


@pytest.fixture
def certified(rows):
    entries = Shelf(rows).entries(range(1, rows.count + 1))
    return {entry.number: certify(entry.puzzle.record()) for entry in entries}


@pytest.mark.parametrize(
    ("query", "passes"),
    [
        ("difficulty=30-40", lambda one: 30 <= one["difficulty"] <= 40),
        ("difficulty=35-", lambda one: one["difficulty"] >= 35),
        ("difficulty=-35", lambda one: one["difficulty"] <= 35),
        ("difficulty_from=31&difficulty_to=", lambda one: one["difficulty"] >= 31),
        (
            "pattern=triangle&pattern=one-one",
            lambda one: {"triangle", "one-one"} <= {*one["patterns"]},
        ),
        ("without=triangle", lambda one: "triangle" not in one["patterns"]),
        ("without_pattern=one-two", lambda one: "one-two" not in one["patterns"]),
        ("without=one-two", lambda one: "one-two" not in one["techniques"]),
    ],
)
def test_a_filter_finds_just_the_puzzles_that_pass(client, rows, certified, query, passes):
    wanted = [number for number, record in certified.items() if passes(record)]
    assert 0 < len(wanted) < rows.count
    assert listed(client, rows, query) == wanted


@pytest.mark.parametrize(("sort", "sign"), [("difficulty", 1), ("-difficulty", -1)])
def test_sorting_by_difficulty_breaks_ties_by_number(client, rows, certified, sort, sign):
    wanted = sorted(certified, key=lambda number: sign * certified[number]["difficulty"])
    assert listed(client, rows, f"sort={sort}&page_size=7") == wanted


@pytest.mark.parametrize(
    "text", ["0-5", "60-40", "1-101", "easy", "1-2-3", "4.5", "٣-٤", "9" * 5000]
)
def test_a_bad_range_is_an_error_that_shows_a_good_one(client, mines, text):
    response = client.get(f"/api/{mines.slug}/", {"difficulty": text})
    assert response.status_code == 400
    assert "such as 40-60" in response.json()["error"]


def test_a_game_without_patterns_offers_none_and_refuses_one(client, nonograms):
    assert "Patterns" not in wall(client, nonograms, "").text
    assert "does not apply" in client.get(f"/api/{nonograms.slug}/?pattern=hole").json()["error"]
    assert "patterns" not in client.get(f"/api/{nonograms.slug}/1/").json()


def test_each_count_beside_a_pattern_is_what_choosing_it_gives(client, mines):
    chosen = {"pattern=triangle", "without_pattern=hole", "difficulty=20-60"}
    facets = wall(client, mines, "&".join(chosen)).context["facets"]
    assert facets.patterns_chosen == 2
    for choice in [one for _, rows in facets.patterns() for _, *pair in rows for one in pair]:
        own = f"{choice.name}={choice.value}"
        query = "&".join([own, *(part for part in chosen if part.split("=")[1] != choice.value)])
        count = client.get(f"/api/{mines.slug}/?page_size=1&{query}").json()["count"]
        assert (choice.count, choice.chosen) == (count, own in chosen)


def test_the_panel_shows_any_range_and_the_address_gives_it_as_one(client, series):
    response = wall(client, series, "difficulty_from=12&difficulty_to=23")
    assert response.context["browse"].query == "?difficulty=12-23"
    assert response.context["facets"].difficulty().count == response.context["stretch"].total > 0
    assert "<option selected>12<" in response.text
    assert "<option selected>23<" in response.text


def test_a_card_a_page_and_the_api_give_the_difficulty_that_certify_does(client, series):
    entry = entry_of(series, 7)
    truth, given = certify(entry.puzzle.record()), client.get(f"/api/{entry.address}/").json()
    assert (given["difficulty"], given.get("patterns")) == (
        truth["difficulty"],
        truth.get("patterns"),
    )
    card = client.get(f"/{entry.address}/card/?sort=difficulty", headers=HTMX).text
    assert f"Difficulty <b>{truth['difficulty']}<" in card
    page = client.get(entry.get_absolute_url()).text
    assert f"{truth['difficulty']} of 100" in page
    assert "not yet checked against people" in page


def test_the_results_name_each_tag_in_force_with_a_link_that_drops_it(client, mines):
    response = wall(client, mines, "grade=hard&pattern=two-two-two-corner&without=hole")
    assert response.context["facets"].tags_in_force() == [
        ("With 2-2-2 corner", "?grade=hard&without=hole"),
        ("Without Hole", "?grade=hard&pattern=two-two-two-corner"),
    ]
    assert "Drop the filter: </span>With 2-2-2 corner" in response.text
