import pytest

from gallery.play.models import Attempt
from gallery.tutorial.tutorials import TUTORIALS
from tests.playing import HTMX, entry_of, send, win

START = "0000000111111" + "H" * 12


@pytest.mark.parametrize("tutorial", TUTORIALS.values(), ids=TUTORIALS)
def test_a_first_puzzle_needs_no_catalogue(client, db, tutorial):
    page = client.get(tutorial.get_absolute_url())
    assert page.context["turn"].orders[0].order in page.text
    assert not Attempt.objects.exists()
    win(client, tutorial)
    assert tutorial.moral in client.get(tutorial.get_absolute_url()).text


def test_a_reload_finds_the_coach_at_the_same_place(client, db):
    send(client, TUTORIALS["minesweeper"], [("flag", 2, 3)])
    assert "Open E3." in client.get("/start/minesweeper/").text


@pytest.mark.parametrize("view", ["H", "H" * 25, "?" * 25, START[:-1] + "8", "é" * 25])
@pytest.mark.parametrize("name", ["view", "before", "since"])
def test_the_coach_refuses_a_view_that_play_cannot_reach(client, db, name, view):
    response = client.get("/start/minesweeper/coach/", {"view": START, name: view}, headers=HTMX)
    assert response.status_code == 400
    assert "cannot look like that" in response.text


def test_what_comes_next_is_an_easy_puzzle_not_yet_solved(client, series):
    url = f"/start/{series.kind}/next/"
    first = client.get(url, follow=True).context["entry"]
    win(client, entry_of(series, first.number))
    second = client.get(url, follow=True).context["entry"]
    assert second.number != first.number
    assert {first.profile.grade.slug, second.profile.grade.slug} == {"easy"}


def test_without_a_catalogue_the_lessons_come_next(client, db):
    assert client.get("/start/nonogram/next/").url == "/learn/"
