"""No ordinary use of the site shows a ranked board early, or gives a second go."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from gallery.community.race import races
from gallery.community.race.models import Deal
from gallery.community.rankings.models import BestTime
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.site.solver_pool import in_pool
from puzzles.identity import locate
from puzzles.models import Curation
from puzzles.publishing import publish
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.games import GAMES
from solver.generation.matching import matched
from tests.community import NOW, client_of, guest, member, stored_totals
from tests.gallery.play.test_deliveries import deliver
from tests.playing import HTMX, PASSWORD, onto_a_mine, send, sign_in, win, winning_moves

pytestmark = pytest.mark.django_db

RACED = [slug for slug, game in GAMES.items() if game.racing]
URL, DAY = "/race/minesweeper/", NOW.date()


@pytest.fixture(autouse=True)
def wait(time_machine, settings):
    """The clock stands at noon until it is told to go on."""
    settings.SESSION_COOKIE_AGE *= 1000
    time_machine.move_to(NOW, tick=False)
    return lambda **how_long: time_machine.shift(timedelta(**how_long))


@pytest.fixture
def racer():
    return client_of(member("ada"))


def start(client, kind="minesweeper"):
    return client.post(f"/race/{kind}/", follow=True).context["attempt"]


def table(day=DAY, kind="minesweeper"):
    rows = Client().get(f"/rankings/daily/{kind}/{day}/").context["table"].rows
    return [row[:3] for row in rows]


@pytest.mark.parametrize("kind", RACED)
def test_each_player_gets_their_own_board_and_all_are_matched(kind):
    game = GAMES[kind]
    puzzles = [start(client_of(member(name)), kind).puzzle for name in ("ada", "bob", "eve")]
    assert len({game.least_copy(puzzle) for puzzle in puzzles}) == 3
    rounds = []
    for puzzle in puzzles:
        found = game.engine.certify(puzzle, WEB_BUDGET)
        assert (game.shape(puzzle), found.profile.grade, found.difficulty) == (
            *(game.racing.recipe.shape, game.racing.recipe.grade, game.racing.difficulty),
        )
        assert game.figures(puzzle).get("3BV", found.profile.marks) == game.racing.work
        assert locate(game, puzzle) is None
        rounds.append(found.profile.effort)
    page = Client().get(f"/race/{kind}/").text
    assert "Measured on today’s 3 boards" in page
    assert f'{min(rounds)}</td><td class="numeric">{max(rounds)}<' in page
    assert not Curation.objects.exists()


def test_no_board_exists_until_an_account_starts_its_clock(client, racer, wait):
    paths = [URL, f"{URL}{DAY}/", "/daily/", "/daily/offline/", "/minesweeper/"]
    for browser in (client, client_of(guest()), racer):
        for path in paths:
            page = browser.get(path, follow=True, headers={"Sec-Purpose": "prefetch"})
            assert (page.status_code, 'data-subject="race' in page.text) == (200, False)
        browser.head(URL)
        batch = {"first": 0, "moves": '[["reveal", 0, 0]]'}
        assert browser.post(f"{URL}{DAY}/moves/", batch).status_code == 403
        sent = batch | {"id": str(uuid4()), "subject": f"race/minesweeper/{DAY}"}
        assert deliver(browser, sent) == [404]
        assert browser.post(f"{URL}{DAY}/").status_code == 405
    for browser in (client, client_of(guest())):
        assert browser.post(URL).url == f"/accounts/login/?next={URL}"
    assert (Deal.objects.count(), Attempt.objects.count()) == (0, 0)
    wait(minutes=5)
    assert start(racer).started_at == timezone.now()


def test_neither_the_page_nor_the_download_holds_the_layout(racer):
    attempt = start(racer)
    rows = [row for row in attempt.record["rows"] if "*" in row]
    texts = [racer.get(path, follow=True).text for path in (URL, "/me/", "/", "/daily/offline/")]
    texts.append(b"".join(racer.get("/me/data/").streaming_content).decode())
    assert not [text for text in texts if all(row in text for row in rows)]
    assert "data-needs-server" in texts[0]
    assert racer.get(f"/attempts/{attempt.pk}/replay/").status_code == 404
    assert racer.get(f"/rankings/replays/{attempt.pk}/").status_code == 404


def test_back_a_reload_and_a_second_browser_find_the_same_game_and_clock(racer, wait):
    attempt = start(racer)
    wait(seconds=40)
    tablet = client_of(attempt.player)
    for again in (start(racer), start(tablet), tablet.get(URL, follow=True).context["attempt"]):
        assert (again.pk, again.elapsed) == (attempt.pk, 40_000)
    send(racer, attempt, [], clock=0, paused="true")
    wait(seconds=20)
    assert "Ranked:</strong> 1st of 1 today" in win(tablet, attempt).text
    assert (table(), Deal.objects.count()) == ([(1, "ada", "1:00.00")], 1)


def test_two_tabs_that_start_at_once_share_one_board(racer, monkeypatch):
    def beaten_to_it(deal, *arguments):
        monkeypatch.setattr(races, "in_pool", in_pool)
        start(racer)
        return deal(*arguments)

    monkeypatch.setattr(races, "in_pool", beaten_to_it)
    assert start(racer) == Attempt.objects.get()
    assert Deal.objects.count() == 1


def test_a_lost_race_cannot_be_tried_again_by_any_road(racer, wait):
    attempt = start(racer)
    assert "only a win has a time" in send(racer, attempt, [onto_a_mine(attempt.puzzle)]).text
    wait(seconds=60)
    assert racer.post(f"/attempts/{attempt.pk}/restart/").status_code == 403
    assert start(racer).outcome == "lost"
    moves = winning_moves(attempt.game, attempt.puzzle)
    assert send(racer, attempt, moves).status_code == 409
    whole = {"subject": attempt.subject, "first": 0, "moves": moves}
    assert deliver(racer, *(whole | {"id": str(pk)} for pk in (attempt.pk, uuid4()))) == [409, 404]
    assert (Attempt.objects.get().outcome, table()) == ("lost", [])


def test_nobody_else_can_see_or_play_a_player_s_board(client, racer):
    attempt = start(racer)
    sent = {"id": str(attempt.pk), "subject": attempt.subject, "first": 0, "moves": []}
    racer.post("/accounts/logout/")
    for other in (racer, client, client_of(member("bob"))):
        assert other.get(attempt.get_absolute_url()).url == URL
        assert deliver(other, sent) == [404]
        for action in ("hint", "moves", "restart"):
            assert other.post(f"/attempts/{attempt.pk}/{action}/").status_code == 404


@pytest.mark.parametrize("signs_in", ["during", "after"])
def test_signing_in_where_a_guest_has_played_loses_no_time(client, racer, wait, signs_in):
    client.post(URL)
    client.post("/play/no-guess/9x9-10/moves/", {"first": 0, "moves": '[["flag", 0, 0]]'})
    attempt = start(racer)
    wait(seconds=90)
    if signs_in == "after":
        win(racer, attempt)
    sign_in(client, attempt.player.user)
    if signs_in == "during":
        win(client, attempt)
    assert (Player.objects.count(), table()) == (1, [(1, "ada", "1:30.00")])


def test_a_board_is_never_dealt_again_nor_taken_from_the_catalogue(racer, wait, monkeypatch):
    seen, listed, fresh = (matched(GAMES["minesweeper"], seed, WEB_BUDGET) for seed in range(3))
    publish([listed])
    deals = iter([seen, seen, listed, fresh])
    monkeypatch.setattr(races, "in_pool", lambda *arguments: next(deals))
    attempt = start(racer)
    wait(seconds=60)
    win(racer, attempt)
    racer.post("/me/delete/", {"password": PASSWORD})
    assert (Attempt.objects.count(), BestTime.objects.count()) == (0, 0)
    assert start(client_of(member("ada"))).record["rows"] == fresh.record["rows"]


@pytest.mark.parametrize(
    ("minutes", "words", "rows"),
    [(3, "1st of 1 on 8 January", 1), (62, "more than an hour after its day", 0)],
)
def test_a_race_belongs_to_the_day_on_which_it_began(racer, wait, minutes, words, rows):
    wait(hours=11, minutes=59)
    attempt = start(racer)
    wait(minutes=minutes)
    assert racer.get(attempt.get_absolute_url()).context["attempt"] == attempt
    assert words in win(racer, attempt).text
    assert (len(table()), table(DAY + timedelta(1))) == (rows, [])
    assert start(racer).record != attempt.record
    before = stored_totals()
    call_command("recount")
    assert stored_totals() == before


def test_no_other_day_can_be_raced(racer):
    yesterday, tomorrow = (f"{URL}{DAY + timedelta(days)}/" for days in (-1, 1))
    assert racer.get(yesterday).url.startswith("/rankings/daily/")
    assert racer.get(tomorrow).status_code == 404
    assert racer.post(f"{yesterday}moves/", {"first": 0, "moves": "[]"}).status_code == 403


def test_a_deal_that_fails_does_not_use_up_the_go(racer, monkeypatch):
    with pytest.raises(OutOfBudget):
        matched(GAMES["nonogram"], 0, 0)
    monkeypatch.setattr(races, "WEB_BUDGET", 0)
    answer = racer.post(URL)
    assert (answer.status_code, "Your go is not used" in answer.text) == (503, True)
    assert not Attempt.objects.exists()


def test_the_day_s_table_ranks_by_the_server_s_time_and_a_hint_forfeits(wait):
    results = {}
    for name, seconds in (("ada", 61), ("bob", 30), ("eve", 45), ("hal", 20)):
        attempt = start(client := client_of(member(name)), "nonogram")
        hint = {"forfeit": "true"} if name == "hal" else {}
        client.post(f"/attempts/{attempt.pk}/hint/", hint, headers=HTMX)
        wait(seconds=seconds)
        results[name] = win(client, attempt).text
    assert table(kind="nonogram") == [
        *((1, "bob", "30.00 s"), (2, "eve", "45.00 s"), (3, "ada", "1:01.00"))
    ]
    assert "2nd of 3 today" in results["eve"]
    assert "you had a hint" in results["hal"]
    assert "3BV" not in results["eve"]


def test_a_game_without_racing_has_no_race(racer, monkeypatch):
    monkeypatch.setitem(vars(GAMES["nonogram"]), "racing", None)
    assert racer.post("/race/nonogram/").status_code == 404
    assert "/race/nonogram/" not in racer.get("/daily/").text
