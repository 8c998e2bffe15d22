"""What the server gives a wall that is played in place, and that shows other people's wins."""

import json
import re
import uuid
from unittest.mock import patch

import pytest
from django.test import Client

from gallery.learn.ratings.models import Rating
from gallery.progress.models import Ledger, Solve, Span, Tally
from puzzles.index.filters import Filters
from puzzles.models import Curation, Series
from tests.community import crowd_solves
from tests.playing import HTMX, entry_of, sign_in, win, winning_moves

PICTURE = '<span class="answer"><svg'


def numbers(client, url, **options):
    return [card.entry.number for card in client.get(url, **options).context["stretch"].cards]


def card_of(client, entry):
    return client.get(f"/{entry.address}/card/", headers=HTMX).text


def next_url(page):
    return re.search(r'data-onward data-by-way data-play href="([^"]+)"', page)[1]


def test_a_card_holds_its_whole_puzzle_and_shows_one_scale(client, series):
    entry = entry_of(series, 7)
    card = card_of(client, entry)
    record = re.search('data-puzzle="([^"]+)"', card)[1].replace("&quot;", '"')
    assert json.loads(record) == json.loads(json.dumps(entry.puzzle.record()))
    assert (card.count("data-shows"), "scale grade" in card) == (16, True)
    assert "Difficulty" not in card
    assert "grade" not in client.get(f"/{entry.address}/card/?difficulty=1-99", headers=HTMX).text


def test_another_s_win_is_a_picture_with_the_name_of_who_was_first(client, series, ada):
    entry, hers = entry_of(series), Client()
    assert PICTURE not in card_of(client, entry)
    sign_in(hers, ada)
    win(hers, entry)
    win(Client(), entry)
    assert PICTURE in card_of(client, entry)
    assert "<b>ada</b>" in card_of(client, entry)
    assert "<b>You</b>" in card_of(hers, entry)


def test_a_titled_picture_is_shown_only_to_its_solver(client, nonograms):
    entry = entry_of(nonograms)
    win(client, entry)
    assert PICTURE in card_of(Client(), entry)
    Curation.objects.create(series=nonograms, number=1, secret_title="Aardvark")
    theirs, own = (one.get("/nonogram/4x4/").text for one in (Client(), client))
    assert (PICTURE in theirs, "Aardvark" in theirs) == (False, False)
    assert (PICTURE in own, "Aardvark" in own) == (True, True)


def test_a_wall_opens_at_the_row_of_the_first_board_that_its_view_leaves(client, mines):
    crowd_solves(mines, range(1, 113))
    assert numbers(client, "/minesweeper/4x4/")[0] == 111
    assert numbers(client, "/minesweeper/4x4/?at=3")[0] == 3
    client.cookies["view"] = "mine"
    assert numbers(client, "/minesweeper/4x4/")[0] == 1


def test_a_series_with_no_puzzle_yet_has_an_empty_wall(client, db):
    Series.objects.create(kind="nonogram", shape="12x12")
    assert "No puzzle here" in client.get("/nonogram/12x12/").text


def test_a_finished_series_opens_on_the_visitor_s_own_wall(client, mines):
    crowd_solves(mines, range(1, mines.count + 1))
    page = client.get("/minesweeper/4x4/").text
    assert 'data-view="mine"' in page
    assert "solved this whole wall" in page
    assert 'data-view="mine"' in client.get("/").text
    assert client.get("/minesweeper/4x4/?pick=nobody", headers=HTMX).status_code == 204


def test_the_home_page_deals_boards_that_the_crowd_has_left(client, mines):
    client.get("/")
    crowd_solves(mines, range(1, 201))
    assert all(200 < card.entry.number < 400 for card in client.get("/").context["cards"])


def test_a_wall_can_be_asked_for_its_next_unsolved_board(client, mines):
    crowd_solves(mines, range(5, 90))
    assert numbers(client, "/minesweeper/4x4/?after=4&pick=nobody", headers=HTMX)[0] == 90
    assert numbers(client, "/minesweeper/4x4/?after=4&pick=unsolved", headers=HTMX)[0] == 5
    assert client.get("/minesweeper/4x4/?pick=best").status_code == 400


@pytest.mark.parametrize("spoiled", [False, True])
def test_a_game_begun_from_its_picture_is_a_solve_and_no_more(client, nonograms, spoiled):
    entry = entry_of(nonograms, 9)
    moves = enumerate(winning_moves(entry.game, entry.puzzle))
    game = {"id": str(uuid.uuid4()), "subject": entry.address, "first": 0, "spoiled": spoiled}
    game |= {"moves": [{"moves": [move], "at": 900 * place} for place, move in moves]}
    with patch("gallery.play.timing.between", return_value=60_000):
        client.post("/attempts/", {"games": json.dumps([game])}, follow=True)
    assert Solve.objects.get().spoiled == spoiled
    tally = Tally.objects.get(span=Span.EVER)
    assert (tally.solves, tally.ranked) == (1, int(not spoiled))
    assert bool(Ledger.objects.get(player__isnull=False).best) != spoiled
    assert Rating.objects.exists() != spoiled


def test_the_counts_that_everyone_shares_are_worked_out_once(client, mines):
    url = "/minesweeper/4x4/?grade=hard"
    before = client.get(url).text
    with patch.object(Filters, "spread", side_effect=AssertionError):
        assert Client().get(url).status_code == 200
    count = re.compile(r'hard</span> <span class="count">(\d+)')
    Curation.objects.create(series=mines, number=numbers(client, url)[0], hidden=True)
    assert int(count.search(client.get(url).text)[1]) == int(count.search(before)[1]) - 1


def test_counts_under_a_filter_on_progress_are_the_visitor_s_own(client, mines):
    win(client, entry_of(mines))
    headers = HTMX | {"HX-Target": "counts"}
    own, other = (
        one.get("/minesweeper/4x4/?status=solved", headers=headers).text
        for one in (client, Client())
    )
    grade = f'{entry_of(mines).profile.grade.slug}</span> <span class="count">'
    assert (f"{grade}1<" in own, f"{grade}0<" in other, "card" in own) == (True, True, False)


@pytest.mark.parametrize(
    ("way", "route"),
    [
        ("level", "level/?grade=easy"),
        ("random", "random/?grade=easy"),
        ("nobody", "next/?grade=easy&amp;status=nobody"),
        ("order", "next/?grade=easy"),
        ("sideways", "next/?grade=easy"),
    ],
)
def test_next_goes_the_way_that_was_last_chosen(client, mines, way, route):
    client.cookies["way"] = way
    page = client.get("/minesweeper/4x4/7/?grade=easy").text
    assert next_url(page) == f"/minesweeper/4x4/{route}&amp;after=7"


def test_a_run_goes_on_by_its_own_way(client, mines):
    client.cookies["way"] = "level"
    for route in ("next", "random"):
        run = client.get(f"/minesweeper/4x4/{route}/?ahead=3", headers=HTMX).text
        assert (run.count("<foothold-play"), f"/{route}/" in next_url(run)) == (3, True)
