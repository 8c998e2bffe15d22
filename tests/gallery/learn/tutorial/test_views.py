import pytest

from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play.models import Attempt
from tests.playing import HTMX, attempt_in, entry_of, win

START = "0000000111111" + "H" * 12


@pytest.mark.parametrize("tutorial", TUTORIALS.values(), ids=TUTORIALS)
def test_a_first_puzzle_needs_no_catalogue_and_looking_makes_no_row(client, db, tutorial):
    url = tutorial.get_absolute_url()
    view = client.get(url).context["attempt"].view
    turn = client.get(f"{url}coach/", {"view": view}, headers=HTMX)
    assert turn.context["turn"].orders[0].order in turn.text
    assert not Attempt.objects.exists()
    won = attempt_in(win(client, tutorial))
    assert (won.helped, won.pure) == (True, False)
    view = won.view
    assert tutorial.moral in client.get(f"{url}coach/", {"view": view}, headers=HTMX).text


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
