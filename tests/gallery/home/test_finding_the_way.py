"""The places, the games' front pages, and how far anything is from the home page."""

import re
from html import unescape

import pytest

from tests.curating import collection_of
from tests.pictures import picture_series

FEATURES = [
    "/minesweeper/4x4/",
    "/nonogram/4x4/",
    "/nonogram/pictures/",
    "/nonogram/packs/food/",
    "/collections/picks/",
    "/play/no-guess/9x9-10/",
    "/play/classic/30x16-99/",
    "/make/",
    "/draw/",
    "/analyse/",
    "/daily/",
    "/rankings/",
    "/start/minesweeper/",
    "/start/nonogram/",
    "/learn/nonogram/glue/",
    "/patterns/",
    "/train/minesweeper/",
    "/me/album/",
    "/me/games/",
    "/me/analysis/",
    "/settings/",
    "/offline/",
    "/dataset/",
    "/api/docs/",
    "/about/",
    "/accounts/signup/",
    "/accounts/password/reset/",
]
# These lead only to more of their own kind.
LEAVES = re.compile(r"/[0-9]+/|^/(learn/.+/|daily/|start/).+|\?.*=.*&")


def links_in(client, url):
    hrefs = re.findall(r'<a [^>]*href="([/?][^"#]*)', client.get(url).text)
    return {unescape(href if href[0] == "/" else url.partition("?")[0] + href) for href in hrefs}


def test_every_feature_is_within_three_taps_of_the_home_page(client, mines, nonograms):
    picture_series()
    collection_of(mines, [1])
    seen = reached = {"/"}
    for _ in range(3):
        doors = (url for url in reached if not LEAVES.search(url) and "next=" not in url)
        reached = {link for url in doors for link in links_in(client, url)} - seen
        seen = seen | reached
    assert set(FEATURES) - {url.partition("?")[0] for url in seen} == set()


@pytest.mark.parametrize(
    ("url", "place"),
    [("/nonogram/4x4/1/", ["/nonogram/"]), ("/train/nonogram/", ["/learn/"]), ("/about/", [])],
)
def test_a_page_marks_its_place(client, nonograms, url, place):
    places = client.get(url).text.partition('class="places"')[2].partition("</nav>")[0]
    assert places.count("<a ") == 5
    assert re.findall(r'href="(\S+)" aria-current', places) == place


def test_a_front_page_has_only_its_own_game(client, mines, nonograms):
    collection_of(mines, [1])
    own = {"/minesweeper/4x4/", "/collections/picks/", "/play/", "/start/minesweeper/"}
    assert own <= links_in(client, "/minesweeper/") - links_in(client, "/nonogram/")


def test_a_front_page_opens_on_a_site_with_no_puzzles(client, db):
    assert "No puzzles yet" in client.get("/nonogram/").text
