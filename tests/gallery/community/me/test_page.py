from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from gallery.community.me import views
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.play import Move
from tests.community import client_of, guest, hide, member, solve
from tests.playing import HTMX, entry_of, send, win


def test_a_guests_solves_are_a_wall_of_ticked_cards(client, series):
    for number in (5, 9):
        win(client, entry_of(series, number))
    page = client.get("/me/")
    assert [card.entry.number for card in page.context["cards"]] == [9, 5]
    assert page.text.count('class="card solved"') == 2


def test_someone_who_has_not_played_gets_a_page_and_leaves_no_row(client, mines):
    page = client.get("/me/").text
    assert "Nothing solved yet" in page
    assert "/accounts/signup/" in page
    assert "Practise next" not in page + client.get("/me/analysis/").text
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_an_account_that_has_not_played_can_manage_itself(client, ada):
    client.force_login(ada)
    page = client.get("/me/").text
    for path in ("/accounts/logout/", "/accounts/password/change/", "/accounts/email/"):
        assert path in page


def test_the_calendar_follows_the_days_of_solves(nonograms):
    ada, now = member("ada"), timezone.now()
    for number, days in enumerate((400, 7, 6, 5, 2, 1, 1), 1):
        solve(ada, nonograms, number, end=now - timedelta(days))
    page = client_of(ada).get("/me/analysis/")
    assert f"{now.date() - timedelta(1)}: 2 solved" in page.text
    assert "in the past year: 5" in page.text


def test_progress_and_best_times_are_by_grade(nonograms):
    ada, easy = member("ada"), Shelf(nonograms).select(Filters(grades=(0,)))
    slow, quick = easy[:2]
    solve(ada, nonograms, slow, seconds=90)
    solve(ada, nonograms, quick, seconds=75)
    page = client_of(ada).get("/me/analysis/")
    [coaching] = page.context["coachings"]
    assert "/learn/minesweeper/" not in page.text, "advice on a game that was never played"
    assert client_of(ada).get("/me/").context["bests"] == [(nonograms, "easy", 75_000)]
    [(_, grades)] = coaching.skill.progress()
    assert grades[0] == ("easy", 2, len(easy), 75_000, quick)
    assert f'<a href="/nonogram/4x4/{quick}/">1:15</a>' in page.text


def test_a_best_time_on_a_hidden_puzzle_stays_without_its_link(nonograms):
    ada = member("ada")
    solve(ada, nonograms, 7, seconds=75)
    hide(nonograms, 7)
    page = client_of(ada).get("/me/analysis/").text
    assert '<td class="numeric">1:15</td>' in page
    assert "/nonogram/4x4/7/" not in page


def test_only_open_games_of_visible_puzzles_can_be_resumed(nonograms):
    client = client_of(member("ada"))
    for number in (1, 2, 3):
        send(client, entry_of(nonograms, number), [Move("cross", 0, 0)])
    win(client, entry_of(nonograms, 4))
    hide(nonograms, 2)
    assert [one.number for one, _ in client.get("/me/").context["resumable"]] == [3, 1]


def test_a_liked_puzzle_is_not_spoiled_until_it_is_solved(nonograms):
    ada = member("ada")
    for number in (1, 2, 3, 4):
        ada.likes.create(series=nonograms, number=number)
    solve(ada, nonograms, 1)
    solve(guest(), nonograms, 2)
    hide(nonograms, 4)
    cards = client_of(ada).get("/me/").context["likes"].cards
    states = [(card.entry.number, card.solved, card.solved_by_anyone) for card in cards]
    assert states == [(3, False, False), (2, False, True), (1, True, True)]


def test_earlier_solves_follow_on_request(nonograms, monkeypatch):
    monkeypatch.setattr(views, "A_ROW", 2)
    ada = member("ada")
    for number in (1, 2, 3, 4):
        solve(ada, nonograms, number)
    client = client_of(ada)
    more = client.get("/me/").context["solves"].more
    for headers in ({}, HTMX):
        rest = client.get("/me/solves/", {"before": more}, headers=headers).context["wall"]
        assert ([card.entry.number for card in rest.cards], rest.more) == ([2, 1], None)
    assert client.get("/me/solves/", {"before": "9" * 30}).status_code == 400
