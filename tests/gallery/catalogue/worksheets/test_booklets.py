import re
from html import unescape

import pytest

from gallery.catalogue.worksheets import booklet
from gallery.players.models import Player
from puzzles.models import Curation
from tests.curating import collection_of
from tests.pictures import CREDIT, PICTURES, picture_series
from tests.playing import answers_given, entry_of, win

BROWSER = {"Sec-Fetch-Mode": "navigate"}


def numbers_in(response, of_answers=False):
    pages = [page for page in response.context["pages"] if page.of_answers == of_answers]
    return [place.item.entry.number for page in pages for row in page.rows for place in row.places]


def test_a_booklet_is_the_filtered_wall_in_its_order_and_leads_to_the_next(client, series):
    query = "?grade=medium&sort=difficulty"
    wall = [each["number"] for each in client.get(f"/api/{series.slug}/{query}").json()["results"]]
    first = client.get(f"/{series.slug}/print/{query}&count=7")
    assert numbers_in(first) == wall[:7]
    onward = unescape(re.search(r'href="([^"]*)" rel="nofollow">Next booklet', first.text)[1])
    assert numbers_in(client.get(f"/{series.slug}/print/{onward}")) == wall[7:14]
    assert 'name="grade" value="medium"' in first.text


def test_a_collection_prints_whole_in_its_order_without_what_is_hidden(client, nonograms):
    collection_of(nonograms, [9, 3, 5, 7], public=True)
    Curation.objects.create(series=nonograms, number=5, hidden=True)
    assert 'href="/collections/picks/print/"' in client.get("/collections/picks/").text
    response = client.get("/collections/picks/print/?spoilers=1")
    assert numbers_in(response) == numbers_in(response, of_answers=True) == [9, 3, 7]
    assert [page.of_answers for page in response.context["pages"]] == [False, True]
    assert "Next booklet" not in response.text


def test_a_collection_that_is_not_public_does_not_print(client, nonograms):
    collection_of(nonograms, [1], public=False)
    assert client.get("/collections/picks/print/").status_code == 404


def test_nonograms_without_answers_are_no_help(client, nonograms):
    response = client.get(f"/{nonograms.slug}/print/", headers=BROWSER)
    assert (len(numbers_in(response)), numbers_in(response, of_answers=True)) == (12, [])
    assert 'class="filled"' not in response.text
    assert not Player.objects.exists()


def test_answers_count_as_help_on_the_unsolved(client, series):
    win(client, entry_of(series, 2))
    client.get(f"/{series.slug}/print/?count=3&spoilers=1")
    assert answers_given() == {1, 3}


def test_extra_numbers_are_shown_only_on_request_and_count_as_help(client, mines):
    asking = client.get(f"/{mines.slug}/print/", headers=BROWSER)
    assert (numbers_in(asking), answers_given()) == ([], set())
    assert "counts as help if you then solve it here" in asking.text
    made = client.get(f"/{mines.slug}/print/?count=40", headers=BROWSER)
    boards = made.context["booklet"].exercises
    differing = {
        each.entry.number
        for each in boards
        if each.printed.sketch
        != mines.game.looks.sketch(each.entry.puzzle, mines.game.rules.start(each.entry.puzzle))
    }
    assert 0 < len(differing) < 40
    assert answers_given() == differing


def test_one_puzzle_prints_as_it_does_in_a_booklet(client, mines):
    many = client.get(f"/{mines.slug}/print/?count=12").context["booklet"]
    [number, *_] = [card.entry.number for card in many.helped]
    one = client.get(f"/{mines.slug}/{number}/print/", headers=BROWSER).context["booklet"]
    assert one.exercises[0].printed == many.exercises[number - 1].printed
    assert answers_given() == {number}


def test_a_pictures_title_is_only_beside_its_answer_and_its_credit_is_always_there(client, db):
    series = picture_series()
    for path in ("print/", "1/print/"):
        plain = client.get(f"/{series.slug}/{path}").text
        assert not any(title in plain for _, title, _ in PICTURES)
        assert CREDIT.copyright in plain
        assert CREDIT.licence in plain
        front, back = client.get(f"/{series.slug}/{path}?spoilers=1").text.split("paper answers")
        assert ("Aardvark" in front, "Aardvark" in back) == (False, True)


def test_a_booklet_of_large_boards_is_cut_short_and_says_so(client, nonograms, monkeypatch):
    monkeypatch.setattr(booklet, "MOST_CELLS", 50)
    response = client.get(f"/{nonograms.slug}/print/")
    assert numbers_in(response) == [1, 2, 3]
    assert "one booklet holds no more" in response.text
    assert "first=4" in response.text


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("paper=a3", 400, "not one of a4, letter"),
        ("count=61", 400, "60"),
        ("grade=tough", 400, "not one of easy"),
        ("first=3325", 404, "end at position 3,324"),
        ("status=solved", 404, "no puzzle here to print"),
    ],
)
def test_a_bad_request_is_told_why(client, mines, query, status, words):
    response = client.get(f"/{mines.slug}/print/?{query}")
    assert (response.status_code, words in response.text) == (status, True)
