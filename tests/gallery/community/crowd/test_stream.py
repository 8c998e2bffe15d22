import json
import threading
from collections import Counter
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from gallery.community.crowd import news
from gallery.community.crowd.news import Place
from gallery.play.presence import Present, present_at
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.models import Curation
from tests.community import attend, crowd_solves, guest, hide, member, solve


def events_in(lines):
    for line in lines:
        field, _, value = line.decode().strip().partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


def told(series, section=1, after=0, playing=(), reach=1):
    place, present = Place(section, after, reach), Present(Counter([section]), Counter(playing))
    bulletin = news.bulletins(series, [place], present)[1][place]
    return list(events_in(b"".join(bulletin).splitlines()))


def named(events, wanted):
    return [detail for name, detail in events if name == wanted]


def until(events, wanted, **fields):
    return next(one for name, one in events if name == wanted and fields.items() <= one.items())


@contextmanager
def listening(server, series, query="section=1", **headers):
    request = Request(f"{server}/crowd/{series.slug}/live/?{query}", headers=headers)
    with urlopen(request, timeout=10) as response:
        assert "Set-Cookie" not in response.headers
        assert response.headers["X-Accel-Buffering"] == "no"
        yield events_in(response)


def test_wins_are_told_in_order_with_their_pictures(series):
    solve(member("ada"), series, 2)
    solve(guest(), series, 2)
    wins = named(told(series), "solved")
    assert [(one["number"], one["first"], one["by"]) for one in wins] == [
        (2, True, "ada"),
        (2, False, ""),
    ]
    assert wins[0]["picture"].startswith("<svg")
    assert len(named(told(series, after=Solve.objects.first().pk), "solved")) == 1
    assert not named(told(series, after=None), "solved")


@pytest.mark.parametrize("reason", ["opted_out", "struck", "name_withheld"])
def test_a_name_that_was_taken_back_after_its_win_is_not_told(mines, reason):
    solve(member("lovelace"), mines, 1)
    assert "lovelace" in str(told(mines))
    Player.objects.update(**{reason: True})
    assert named(told(mines), "solved")[0]["by"] == ""


def test_hidden_puzzles_and_secret_pictures_are_not_told(nonograms):
    for number in (1, 2):
        solve(guest(), nonograms, number)
    hide(nonograms, 1, 7)
    Curation.objects.create(series=nonograms, number=2, secret_title="Duck")
    events = told(nonograms, playing=[7, 8, 8, 8, 10**9])
    assert [(one["number"], one["picture"]) for one in named(events, "solved")] == [(2, "")]
    assert named(events, "playing")[0]["numbers"] == [8, 8]
    assert until(events, "section", section=1, solved=1, total=98)
    assert "Duck" not in str(events)


def test_on_a_busy_day_a_page_hears_only_of_its_neighbourhood(mines, monkeypatch):
    numbers = [1, 150, 250, 350, 450]
    for number in numbers:
        solve(guest(), mines, number)
    assert [one["number"] for one in named(told(mines, 3), "solved")] == numbers
    monkeypatch.setattr(news, "FEW", 4)
    events = told(mines, 3, playing=numbers)
    assert [one["number"] for one in named(events, "solved")] == [150, 250, 350]
    assert named(events, "playing")[0]["numbers"] == [150, 250, 350]
    assert [one["number"] for one in named(told(mines, 1, reach=3), "solved")] == numbers[:4]


def test_a_page_that_cannot_catch_up_is_told_so(mines, monkeypatch):
    for number in (1, 2, 3):
        solve(guest(), mines, number)
    first, _, last = Solve.objects.order_by("pk").values_list("pk", flat=True)
    monkeypatch.setattr(news, "MOST_BEHIND", 2)
    assert len(named(told(mines, after=first), "solved")) == 2
    # The second has heard of solves that a restore has taken back.
    for after in (first - 1, last + 1):
        events = told(mines, after=after)
        assert named(events, "stale")
        assert named(events, "heard") == [last]


def test_more_pages_cost_no_more_queries(mines, django_assert_max_num_queries):
    solve(guest(), mines, 1)
    places = [Place(section, 0) for section in range(1, 30)]
    with django_assert_max_num_queries(6):
        news.bulletins(mines, places, Present(Counter(), Counter()))


def test_a_stream_tells_of_company_wins_and_the_finish(streaming_server, mines):
    crowd_solves(mines, range(2, 101))
    attend(mines, playing=[5])
    with listening(streaming_server, mines, "section=1&playing=1") as events:
        assert until(events, "section", section=1, solved=99, present=2, finished=False)
        assert until(events, "playing")["numbers"] == [1, 5]
        assert Session.objects.count() == Player.objects.count() == 0
        solve(member("ada"), mines, 1)
        assert until(events, "solved")["by"] == "ada"
        assert until(events, "section", section=1)["finished"]
        assert present_at(mines) == ({1: 2}, {1: 1, 5: 1})


def test_a_page_in_passing_hears_of_a_crowd_and_is_not_of_it(streaming_server, mines):
    attend(mines, [1] * 13)
    with listening(streaming_server, mines, "section=1&passing=true") as events:
        assert until(events, "section", section=1, present=13)["crowded"]
        assert not until(events, "section", section=2)["crowded"]


@pytest.mark.parametrize("page", ["/", "/minesweeper/4x4/"])
def test_only_a_server_with_a_stream_tells_its_walls_of_it(client, streaming_server, mines, page):
    address = "/crowd/minesweeper/4x4/live/"
    with urlopen(streaming_server + page) as wall:
        assert address in wall.read().decode()
    assert address not in client.get(page).text


def test_a_stream_catches_up_from_its_last_event(streaming_server, mines):
    for number in (1, 2):
        solve(guest(), mines, number)
    heard = {"Last-Event-ID": Solve.objects.get(number=1).pk}
    with listening(streaming_server, mines, "section=1&after=0", **heard) as events:
        assert until(events, "solved")["number"] == 2


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("minesweeper/4x4/live/?section=0", 400),
        ("minesweeper/4x4/live/?section=1&after=" + "9" * 30, 400),
        ("minesweeper/9x9/live/?section=1", 404),
        ("minesweeper/%00/live/?section=1", 404),
    ],
)
def test_a_bad_address_is_refused(streaming_server, mines, path, status):
    with pytest.raises(HTTPError) as refusal:
        urlopen(f"{streaming_server}/crowd/{path}")
    with refusal.value as answer:
        assert answer.status == status


@pytest.mark.django_db(transaction=True)
def test_no_solve_commits_before_one_of_its_series_with_a_lower_id(mines):
    slow, quick = guest(), guest()

    def overtake():
        solve(quick, mines, 2)
        connection.close()

    with transaction.atomic():
        solve(slow, mines, 1)
        (other := threading.Thread(target=overtake)).start()
        other.join(1)
        assert not Solve.objects.filter(number=2).exists()
    other.join()
    assert [one["number"] for one in named(told(mines), "solved")] == [1, 2]
