import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from gallery.community.daily.models import Daily, today
from gallery.editing.curation.models import Draft
from gallery.editing.making import sharing
from gallery.editing.making.models import SharedPuzzle
from gallery.hosting.pruning import prune_guests
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.models import Curation, Puzzle
from puzzles.opengraph import preview
from tests.curating import DRAFTS, PUZZLES, act, make_curator
from tests.images import BOOT, canvas_of
from tests.playing import HTMX, PASSWORD, attempt_in, entry_of, send, stocked, win, winning_moves

pytestmark = pytest.mark.django_db

PICTURE = {"game": "nonogram", "width": 6, "height": 5, "canvas": canvas_of(BOOT)}
BOARD = {"game": "minesweeper", "width": 14, "height": 2, "canvas": f"S{'0' * 10}X00{'0' * 11}X00"}
AMBIGUOUS = {"game": "nonogram", "width": 2, "height": 2, "canvas": "#??#"}
PAINTED = PICTURE | {"game": "colour-nonogram", "colours": "#aa5500,#0055aa"}
PAINTED["canvas"] = canvas_of(BOOT).replace("#", "b", 4).replace("#", "a")
EACH_GAME = pytest.mark.parametrize(
    "drawing", [PICTURE, BOARD, PAINTED], ids=lambda each: each["game"]
)


def shared_by(client, drawing=PICTURE, **credit):
    url = client.post("/make/share/", drawing | credit).url
    return SharedPuzzle.objects.get(key=url.split("/")[2])


@pytest.fixture
def ada(db):
    client = Client()
    client.force_login(User.objects.create_user("ada", password=PASSWORD))
    return client


@EACH_GAME
def test_a_drawing_is_told_its_verdict_grade_and_difficulty_and_nothing_is_kept(client, drawing):
    verdict = client.post("/make/", drawing, headers=HTMX).text
    assert not Player.objects.exists()
    shared = shared_by(client, drawing)
    assert "No guess needed" in verdict
    assert f">{shared.profile.grade.slug}</span> Difficulty {shared.difficulty} of 100" in verdict


@EACH_GAME
def test_a_friend_plays_the_link_with_a_hint_and_nothing_is_listed(client, drawing):
    shared, friend = shared_by(client, drawing), Client()
    attempt = attempt_in(send(friend, shared, []))
    assert friend.post(f"/attempts/{attempt.pk}/hint/", headers=HTMX).context["hint"].moves
    win(friend, shared)
    assert f'href="/attempts/{attempt.pk}/replay/"' in friend.get("/me/games/").text
    assert "A shared puzzle" in friend.get("/me/games/").text
    assert not any(model.objects.exists() for model in (Puzzle, Draft, Solve))
    assert shared.key not in friend.get("/sitemap.xml").text + friend.get("/make/").text


@EACH_GAME
def test_a_link_shows_only_the_start_and_is_not_indexed(client, drawing):
    shared, friend = shared_by(client, drawing, title="Wellington"), Client()
    game, puzzle = shared.game, shared.puzzle
    page = friend.get(shared.get_absolute_url())
    image = friend.get(f"{shared.get_absolute_url()}preview.png")
    assert page.context["attempt"].view == game.rules.start(puzzle)
    assert not any(sign in page.text for sign in ('data-shows="#"', 'data-shows="X"'))
    assert "Wellington" not in page.text + friend.get(page.wsgi_request.path, headers=HTMX).text
    words = f"{puzzle.size} {game.name}", "For you", shared.profile.grade.slug
    assert image.content == preview(game.looks.sketch(puzzle, game.rules.start(puzzle)), *words)
    assert "noindex" in page["X-Robots-Tag"]
    assert "noindex" in image["X-Robots-Tag"]
    win(friend, shared)
    assert "Wellington" in friend.get(page.wsgi_request.path, headers=HTMX).text


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (AMBIGUOUS, "more than one solution"),
        (BOARD | {"canvas": "S" + "0" * 26 + "X"}, "needs a guess"),
        (PICTURE | {"canvas": ""}, "blank"),
        (PICTURE | {"width": 101}, "100"),
        (PICTURE | {"title": "a" * 201}, "200 characters"),
    ],
)
def test_what_is_not_certified_gets_no_link(client, drawing, cause):
    response = client.post("/make/share/", drawing, headers=HTMX)
    assert (response.status_code, Player.objects.count()) == (400, 0)
    assert cause in response.text


def test_asking_twice_gives_one_link_and_another_title_another(client):
    assert shared_by(client, title="Boot") == shared_by(client, title=" Boot ")
    shared_by(client, title="Sock")
    assert SharedPuzzle.objects.count() == 2


def test_a_maker_has_only_so_many_links(client, monkeypatch):
    monkeypatch.setattr(sharing, "MOST_SHARED", 1)
    shared_by(client)
    assert "limit of 1 links" in client.post("/make/share/", BOARD).text


def test_only_its_maker_may_edit_submit_or_delete_a_puzzle(client, ada):
    shared = shared_by(client, title="Boot")
    url, copy = shared.get_absolute_url(), f"/make/?from={shared.key}"
    for other in (ada, Client()):
        answers = [other.get(copy), other.post(f"{url}submit/"), other.post(f"{url}delete/")]
        assert [answer.status_code for answer in answers] == [403] * 3
        assert "Copy the link" not in other.get(url).text
    assert client.get(copy).context["canvas"] == PICTURE["canvas"]
    assert [client.post(f"{url}delete/").status_code for _ in range(2)] == [302, 404]
    assert client.get(url).status_code == send(ada, shared, []).status_code == 404


def test_a_deleted_puzzle_leaves_the_open_games_of_its_players(client, ada):
    shared = shared_by(client)
    url = shared.get_absolute_url()
    send(ada, shared, winning_moves(shared.game, shared.puzzle)[:1])
    assert url in ada.get("/me/").text
    client.post(f"{url}delete/")
    assert url not in ada.get("/me/").text


def test_a_guest_cannot_submit_and_keeps_the_link_on_signing_in(client, ada):
    shared_by(ada)
    url = shared_by(client, BOARD).get_absolute_url()
    assert client.post(f"{url}submit/").status_code == 403
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert len(client.get("/make/").context["links"]) == 2
    assert "with the curators" in client.post(f"{url}submit/", follow=True).text


def test_submitting_twice_makes_one_draft_and_a_rejected_one_does_not_return(ada):
    url = shared_by(ada, title="Boot").get_absolute_url()
    for _ in range(2):
        ada.post(f"{url}submit/", {"author": "A. L."})
    draft = Draft.objects.get()
    assert (draft.curation.title, draft.curation.author, Puzzle.objects.count()) == (
        "Boot",
        "A. L.",
        0,
    )
    assert draft.source == f"a player’s submission, {url}"
    draft.delete()
    ada.post(f"{url}submit/")
    assert not Draft.objects.exists()


def test_a_puzzle_that_is_a_draft_already_keeps_its_credit_and_its_maker_is_told(ada):
    first, second = (shared_by(ada, title=title) for title in ("Boot", "Sock"))
    ada.post(f"{first.get_absolute_url()}submit/")
    page = ada.post(f"{second.get_absolute_url()}submit/", follow=True)
    assert "The curators have this puzzle already" in page.text
    assert (Draft.objects.get().curation.title, page.context["shared"].submitted_at) == (
        "Boot",
        None,
    )


def test_a_submission_cannot_put_its_words_on_a_daily(ada):
    shared = shared_by(ada, title="Rude")
    same = {name: getattr(shared, name) for name in ("kind", "record", "code")}
    Daily.objects.create(day=today() - timedelta(1), **same)
    page = ada.post(f"{shared.get_absolute_url()}submit/", follow=True)
    assert "The curators have this puzzle already" in page.text
    assert Curation.objects.get().title == ""


@pytest.fixture
def curator(db):
    client = Client()
    client.force_login(make_curator())
    return client


def submitted(ada, **credit):
    shared = shared_by(ada, **credit)
    ada.post(f"{shared.get_absolute_url()}submit/")
    return shared


@pytest.mark.parametrize(("own", "agreed"), [("", "CC-BY-SA-4.0"), ("CC-BY-4.0", "CC-BY-4.0")])
def test_a_submission_keeps_the_licence_that_its_maker_agreed_to(
    ada, curator, settings, own, agreed
):
    settings.DATA_LICENCE = "CC-BY-SA-4.0"
    submitted(ada, licence=own)
    settings.DATA_LICENCE = "CC0-1.0"
    act(curator, DRAFTS, "publish", [Draft.objects.get().pk])
    assert Curation.objects.get(number=1).licence == agreed


def test_a_maker_hears_that_their_submission_was_published_unless_it_is_hidden(ada, curator):
    pages = ("/", "/me/", "/make/", submitted(ada).get_absolute_url())

    def told():
        return [" published" in ada.get(page).text.replace(">", " ") for page in pages]

    assert not any(told())
    act(curator, DRAFTS, "publish", [Draft.objects.get().pk])
    assert all(told())
    assert Puzzle.objects.get().get_absolute_url() in ada.get("/").text
    Puzzle.objects.update(published_at=timezone.now() - sharing.NEWS_LASTS)
    assert told() == [False, False, True, True]
    Curation.objects.update(hidden=True)
    assert not any(told())


def test_a_submitted_link_shows_corrected_credit_and_a_stranger_s_link_its_own(
    client, ada, curator
):
    mine, theirs = submitted(ada, author="Ada L"), shared_by(client, author="Mallory")
    act(curator, DRAFTS, "publish", [Draft.objects.get().pk])
    curator.post(f"{PUZZLES}nonogram/6x5/1/change/", {"author": "Ada Lovelace"})
    assert "Ada Lovelace" in Client().get(mine.get_absolute_url()).text
    assert "Ada Lovelace" not in Client().get(theirs.get_absolute_url()).text
    assert "Mallory" not in Client().get("/nonogram/6x5/1/").text


def test_a_rejected_submission_leaves_its_link_and_none_of_its_words(ada, curator):
    url = submitted(ada, author="Ada L").get_absolute_url()
    act(curator, DRAFTS, "delete_selected", [Draft.objects.get().pk], post="yes")
    assert not Curation.objects.exists()
    assert "Ada L" in Client().get(url).text


def test_a_hidden_puzzle_is_off_every_link_until_it_is_unhidden(client, ada, curator):
    links, friend = [submitted(ada), shared_by(client)], Client()
    game = attempt_in(send(friend, links[0], winning_moves(links[0].game, links[0].puzzle)[:1]))
    act(curator, DRAFTS, "publish", [Draft.objects.get().pk])
    act(curator, f"{PUZZLES}browse/nonogram/6x5/", "hide", [1])
    for shared in links:
        url = shared.get_absolute_url()
        answers = [friend.get(url), friend.get(f"{url}preview.png"), send(friend, shared, [])]
        assert [answer.status_code for answer in answers] == [404] * 3
    url = links[0].get_absolute_url()
    assert friend.post(f"/attempts/{game.pk}/hint/").status_code == 404
    assert url not in friend.get("/me/").text
    assert "Delete for good" in ada.get(url).text
    assert "taken this puzzle off the site" in friend.post("/make/share/", PICTURE).text
    act(curator, f"{PUZZLES}browse/nonogram/6x5/", "unhide", [1])
    assert friend.get(url).context["attempt"].move_count == 1


def test_a_finished_game_on_a_hidden_link_is_neither_listed_nor_replayed(client):
    kept, shared = shared_by(client, BOARD), shared_by(client)
    for link in (kept, shared):
        win(client, link)
    replay = f"/attempts/{shared.maker.attempts.get(subject=shared.subject.path).pk}/replay/"
    assert replay in client.get("/me/games/").text
    Curation.objects.create(fingerprint=shared.fingerprint, hidden=True)
    [(game, _)] = client.get("/me/games/").context["history"].games
    assert game.subject == kept.subject.path
    assert client.get(replay).status_code == 404


def test_hiding_a_census_puzzle_takes_down_a_link_to_it(client, nonograms):
    entry = entry_of(nonograms, 7)
    canvas = entry.game.editor.canvas_of(entry.puzzle)
    url = shared_by(
        client, PICTURE | {"width": 4, "height": 4, "canvas": canvas}
    ).get_absolute_url()
    assert Client().get(url).status_code == 200
    Curation.objects.create(series=nonograms, number=7, hidden=True)
    assert Client().get(url).status_code == 404


def test_submissions_are_throttled(ada, settings, stopped_clock):
    settings.THROTTLES = settings.THROTTLES | {"submissions": 1}
    urls = [shared_by(ada, drawing).get_absolute_url() for drawing in (PICTURE, BOARD)]
    assert [ada.post(f"{url}submit/").status_code for url in urls] == [302, 429]
    assert Draft.objects.count() == 1


def test_a_puzzle_of_the_catalogue_is_not_submitted(ada):
    entry = entry_of(stocked("nonogram/6x6"))
    drawing = PICTURE | {"height": 6, "canvas": entry.game.editor.canvas_of(entry.puzzle)}
    page = ada.post(f"{shared_by(ada, drawing).get_absolute_url()}submit/", follow=True).text
    assert "the catalogue has this puzzle already" in page
    assert not Draft.objects.exists()


def test_links_are_in_the_download_and_go_with_the_account_but_a_submission_stays(ada):
    shared, friend = shared_by(ada, title="Boot"), Client()
    ada.post(f"{shared.get_absolute_url()}submit/")
    win(friend, shared)
    [row] = json.loads(b"".join(ada.get("/me/data/")))["shared_puzzles"]
    assert (row["key"], row["title"], row["record"]) == (shared.key, "Boot", shared.record)
    ada.post("/me/delete/", {"password": PASSWORD})
    assert (SharedPuzzle.objects.count(), Draft.objects.count()) == (0, 1)
    assert "A shared puzzle" in friend.get("/me/games/").text


def test_a_guest_who_made_a_link_lately_is_not_pruned(client):
    shared_by(client)
    long_ago = timezone.now() - timedelta(40)
    Player.objects.update(created_at=long_ago)
    assert prune_guests(timedelta(30)) == 0
    SharedPuzzle.objects.update(created_at=long_ago)
    assert prune_guests(timedelta(30)) == 1


def test_a_curator_finds_a_puzzle_by_its_link_and_takes_it_down(client, ada):
    shared, admin = shared_by(ada), "/admin/making/sharedpuzzle/"
    shared_by(ada, BOARD)
    client.force_login(make_curator())
    found = client.get(admin, {"q": f"https://example.com{shared.get_absolute_url()}"})
    assert list(found.context["cl"].result_list) == [shared]
    client.post(f"{admin}{shared.pk}/delete/", {"post": "yes"})
    assert ada.get(shared.get_absolute_url()).status_code == 404
