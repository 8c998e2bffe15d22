"""A series of pictures as a player meets it."""

import pytest
from django.test import Client

from gallery.community.me import views
from gallery.editing.curation.models import Collection, Member
from puzzles.formats import writers_of
from puzzles.models import Curation
from tests.pictures import picture_series
from tests.playing import HTMX, entry_of, send, win, winning_moves

WALL = "/nonogram/pictures/"
TITLE = "Aardvark"


@pytest.fixture
def pictures(db):
    return picture_series()


def numbers(response):
    return [card.entry.number for card in response.context["stretch"].cards]


def counts(choices):
    return {choice.value: choice.count for choice in choices}


def test_no_page_or_file_tells_the_title_before_the_win(client, pictures):
    Curation.objects.update(featured=True)
    collection = Collection.objects.create(slug="chosen", title="Chosen")
    Member.objects.create(collection=collection, series=pictures, number=1, position=1)
    entry = entry_of(pictures)
    win(Client(), entry)
    begun = send(client, entry, winning_moves(entry.game, entry.puzzle)[:1])
    assert TITLE not in begun.text
    files = [f"{WALL}1/download/{one.slug}/" for one in writers_of("nonogram") if not one.spoils]
    for url in (
        *("/", "/featured/", "/me/", "/me/album/", "/me/games/", "/me/data/", "/sitemap.xml"),
        *(WALL, f"{WALL}1/", f"{WALL}1/card/", f"{WALL}1/print/", f"/api{WALL}", f"/api{WALL}1/"),
        *("/nonogram/", "/nonogram/packs/animals/", "/collections/", collection.get_absolute_url()),
        *files,
    ):
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        assert TITLE.encode() not in response.getvalue() + response.serialize_headers(), url


def test_the_win_tells_the_title_and_the_pages_keep_it(client, pictures):
    assert TITLE in win(client, entry_of(pictures)).text
    for url in (WALL, f"{WALL}1/", "/me/", "/me/album/"):
        page = client.get(url).text
        assert TITLE in page, url
        assert "Baguette" not in page, url
    assert TITLE in client.get(f"{WALL}1/card/", headers=HTMX).text


@pytest.mark.parametrize("url", [f"/api{WALL}", f"/api{WALL}1/", f"{WALL}1/print/"])
def test_whoever_asks_for_the_answer_gets_the_title(client, pictures, url):
    assert TITLE in client.get(f"{url}?spoilers=1").text


@pytest.mark.parametrize("url", [f"/api{WALL}1/", f"{WALL}1/download/non/"])
def test_a_solver_gets_the_title_with_the_puzzle(client, pictures, url):
    win(client, entry_of(pictures))
    assert TITLE in client.get(url).text


def test_a_link_that_a_winner_shares_does_not_tell_the_title(client, pictures):
    result = win(client, entry_of(pictures)).text
    assert TITLE not in result.partition("data-copied")[2]
    tags = [line for line in client.get(f"{WALL}1/").text.splitlines() if "<meta" in line]
    assert any("og:title" in tag for tag in tags)
    assert TITLE not in "".join(tags)


def test_a_title_is_text(client, pictures):
    Curation.objects.update(secret_title="<x-title>", author="<x-author>", licence="<x-licence>")
    pages = [win(client, entry_of(pictures))]
    pages += [client.get(url) for url in (WALL, f"{WALL}1/", "/me/album/")]
    assert all("&lt;x-title" in page.text and "<x-" not in page.text for page in pages)


def test_the_credit_and_a_link_to_the_licence_are_shown_from_the_start(client, pictures):
    page = client.get(f"{WALL}1/").text
    assert "Adapted from a drawing by Ada" in page
    assert 'href="https://creativecommons.org/licenses/by/4.0/"' in page


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [1, 2, 3]),
        ("theme=animals", [1, 3]),
        ("theme=animals&theme=food", [1, 2, 3]),
        ("size=small", [1, 2]),
        ("theme=animals&size=medium", [3]),
        ("theme=food&size=medium", []),
    ],
)
def test_the_wall_is_filtered_by_theme_and_size(client, pictures, query, expected):
    assert numbers(client.get(f"{WALL}?{query}")) == expected


def test_a_count_allows_for_the_other_filters_but_not_for_its_own(client, pictures):
    Curation.objects.filter(number=1).update(hidden=True)
    facets = client.get(f"{WALL}?theme=animals&size=small").context["facets"]
    assert counts(facets.themes()) == {"animals": 0, "food": 1}
    assert counts(facets.sizes()) == {"small": 0, "medium": 1, "large": 0, "huge": 0}


def test_an_unknown_theme_is_refused_by_name(client, pictures):
    response = client.get(f"{WALL}?theme=cats")
    assert response.status_code == 400
    assert "“cats” is not one of animals" in response.text


@pytest.mark.parametrize("way", ["next", "level", "random"])
def test_every_way_onward_keeps_to_the_theme(client, pictures, way):
    assert client.get(f"{WALL}{way}/?theme=food").url.startswith(f"{WALL}2/?theme=food")


def test_the_album_keeps_solved_pictures_by_theme(client, pictures, monkeypatch):
    def titles(tiles):
        return [tile.entry.revealed_title for tile in tiles]

    def shown(query=""):
        chapters = client.get(f"/me/album/{query}").context["chapters"]
        return [
            (pack.theme, len(pack.solved), len(pack.numbers), titles(tiles))
            for pack, tiles in chapters
        ]

    assert shown() == []
    for number in (2, 3):
        win(client, entry_of(pictures, number))
    assert shown() == [("animals", 1, 2, ["Crocodile"]), ("food", 1, 1, ["Baguette"])]
    assert "Ada · Adapted from a drawing by Ada · CC-BY-4.0" in client.get("/me/album/").text
    monkeypatch.setattr(views, "ALBUM_PAGE", 1)
    assert shown("?page=2") == [("food", 1, 1, ["Baguette"])]
    Curation.objects.filter(number=3).update(hidden=True)
    assert shown() == [("food", 1, 1, ["Baguette"])]


def test_the_album_of_a_site_without_pictures_says_so(client, db):
    assert "no pictures to uncover" in client.get("/me/album/").text


@pytest.mark.parametrize(
    "url", ["/rankings/", "/dataset/", "/train/nonogram/", "/learn/nonogram/overlap/", "/healthz"]
)
def test_pages_that_read_every_series_can_read_this_one(client, pictures, url):
    win(client, entry_of(pictures))
    assert client.get(url, follow=True).status_code == 200
