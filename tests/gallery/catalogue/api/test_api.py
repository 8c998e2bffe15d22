import pytest
from django.contrib.sessions.models import Session

from gallery.catalogue.api import views
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.models import Curation
from tests.pictures import picture_series
from tests.playing import answers_given, attempt_in, entry_of, onto_a_mine, send, stocked, win

ANSWERS = {"rows", "solution", "certificate"}


def get(client, series, tail="", **options):
    return client.get(f"/api/{series.slug}/{tail}", **options)


def numbers(page):
    return [record["number"] for record in page["results"]]


def test_the_root_lists_each_series_with_a_link_to_its_puzzles(client, mines, nonograms, settings):
    settings.DATA_LICENCE = "CC-BY-4.0"
    Curation.objects.create(series=mines, number=1, hidden=True)
    root = client.get("/api/").json()
    assert (root["licence"], root["count"]) == ("CC-BY-4.0", 2)
    assert [each["count"] for each in root["results"]] == [mines.count - 1, nonograms.count]
    for each in root["results"]:
        assert client.get(each["url"]).json()["count"] == each["count"]


def test_a_list_has_the_walls_puzzles_in_the_walls_order(client, series):
    query = "?grade=medium&grade=hard&sort=hardest"
    stretch = client.get(f"/{series.slug}/{query}").context["stretch"]
    page = get(client, series, query).json()
    assert page["count"] == stretch.total
    assert numbers(page)[:30] == [card.entry.number for card in stretch.cards]


def test_next_and_previous_links_visit_each_puzzle_once(client, mines):
    pages = [get(client, mines, "?mines=2&sort=hardest&page_size=7&page=1").json()]
    while link := pages[-1]["next"]:
        pages.append(client.get(link).json())
    seen = [number for page in pages for number in numbers(page)]
    assert len(set(seen)) == len(seen) == pages[0]["count"] > 7
    assert pages[0]["previous"] is None
    assert [client.get(page["previous"]).json() for page in pages[1:]] == pages[:-1]


def test_a_listed_puzzle_is_the_same_at_its_own_address(client, series):
    Curation.objects.create(series=series, number=1, title="<First>", licence="CC-BY-4.0")
    listed = get(client, series).json()["results"][0]
    assert (listed["title"], listed["licence"]) == ("<First>", "CC-BY-4.0")
    assert client.get(listed["url"]).json() == listed


def test_a_picture_has_a_theme_and_its_own_size_and_a_title_only_with_its_answer(client, db):
    series = picture_series()
    assert client.get("/api/").json()["results"][0]["width"] is None
    [listed] = get(client, series, "?theme=animals&size=medium").json()["results"]
    assert (listed["theme"], listed["width"], "title" in listed) == ("animals", 16, False)
    assert get(client, series, "3/?spoilers=1").json()["title"] == "Crocodile"


def test_a_page_takes_as_many_queries_whatever_its_size(client, db, django_assert_num_queries):
    series = stocked("minesweeper/9x9-10", 6)
    get(client, series)
    for size in (1, 6):
        with django_assert_num_queries(6):
            get(client, series, f"?page_size={size}")


def test_a_hidden_puzzle_is_gone(client, mines):
    Curation.objects.create(series=mines, number=2, hidden=True)
    assert numbers(get(client, mines, "?page_size=2&spoilers=1").json()) == [1, 3]
    assert get(client, mines, "2/?spoilers=1").status_code == 404


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("minesweeper/4x4/?grade=tough", 400, "tough"),
        ("minesweeper/4x4/?split=test", 400, "export_puzzles"),
        ("minesweeper/4x4/?page_size=101", 400, "page_size"),
        ("minesweeper/4x4/?page_size=%00", 400, "page_size"),
        ("minesweeper/4x4/?spoilers=maybe", 400, "neither 1 nor 0"),
        ("minesweeper/4x4/?after=99999", 400, "ends at number"),
        ("minesweeper/4x4/?page=999", 404, "end on page 67"),
        ("minesweeper/4x4/0/", 404, "no puzzle"),
        ("minesweeper/4x4/99999999999999999999/", 404, "no page"),
        ("minesweeper/9x9/", 404, "no series"),
        ("chess/", 404, "no page"),
    ],
)
def test_an_error_is_json_that_names_the_cause(client, mines, path, status, cause):
    response = client.get(f"/api/{path}")
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_writing_is_refused_in_json(client, mines):
    client.handler.enforce_csrf_checks = True
    response = client.post(f"/api/{mines.slug}/1/")
    assert (response.status_code, response["Allow"]) == (405, "GET, HEAD")
    assert "read-only" in response.json()["error"]


def test_no_answer_is_given_unasked(client, series):
    records = [*get(client, series).json()["results"], get(client, series, "1/?spoilers=0").json()]
    assert all(ANSWERS.isdisjoint(record) for record in records)


def test_asking_gives_a_record_and_a_certificate_that_the_checker_accepts(client, series):
    record = get(client, series, "9/?spoilers=1").json()
    assert series.game.read(record) == entry_of(series, 9).puzzle
    series.game.engine.check(record, record["certificate"])


def test_a_certificate_beyond_the_budget_is_null(client, series, monkeypatch):
    monkeypatch.setattr(views, "WEB_BUDGET", 0)
    assert get(client, series, "9/?spoilers=1").json()["certificate"] is None


def test_a_winner_is_given_that_puzzles_answer_alone(client, series):
    win(client, entry_of(series, 2))
    page = get(client, series, "?page_size=3").json()
    assert [bool(ANSWERS & record.keys()) for record in page["results"]] == [False, True, False]
    assert "certificate" in get(client, series, "2/").json()
    assert numbers(get(client, series, "?status=solved&spoilers=1").json()) == [2]
    assert not answers_given()


def test_a_loser_must_still_ask_and_their_next_go_is_helped(client, mines):
    entry = entry_of(mines)
    lost = attempt_in(send(client, entry, [onto_a_mine(entry.puzzle)]))
    assert ANSWERS.isdisjoint(get(client, mines, "1/").json())
    get(client, mines, "1/?spoilers=1")
    client.post(f"/attempts/{lost.pk}/restart/")
    assert attempt_in(win(client, entry)).helped


@pytest.mark.parametrize(
    "headers", [{"Sec-Fetch-Mode": "navigate"}, {"Upgrade-Insecure-Requests": "1"}]
)
def test_a_new_browser_becomes_a_guest_whose_win_is_helped(client, mines, headers):
    get(client, mines, "1/?spoilers=1", headers=headers)
    assert attempt_in(win(client, entry_of(mines))).helped


def test_a_client_that_has_kept_a_pages_cookie_becomes_a_guest(client, mines):
    client.get(f"/{mines.slug}/1/")
    get(client, mines, "1/?spoilers=1")
    assert attempt_in(win(client, entry_of(mines))).helped


def test_a_list_with_spoilers_counts_for_each_puzzle_on_it(client, mines, ada):
    client.force_login(ada)
    for _ in range(2):
        get(client, mines, "?spoilers=1&page_size=3&after=4")
    assert answers_given() == {5, 6, 7}
    assert not Attempt.objects.resumable()


def test_a_script_without_cookies_makes_no_rows(client, mines):
    for tail in ("?spoilers=1", "1/?spoilers=1"):
        response = get(client, mines, tail, headers={"Accept": "text/html, */*"})
        assert '"rows"' in response.text
        assert not response.cookies
    assert not any(model.objects.exists() for model in (Player, Attempt, Session))


def test_certificates_are_throttled(client, mines, settings, stopped_clock):
    settings.THROTTLES = settings.THROTTLES | {"solver": 1}
    allowed, refused = (get(client, mines, "1/?spoilers=1") for _ in range(2))
    assert (allowed.status_code, refused.status_code) == (200, 429)
    assert "limit of 1" in refused.json()["error"]
    assert refused["Retry-After"] == "45"


def test_lists_with_answers_are_throttled_as_solver_work(
    client, nonograms, settings, stopped_clock
):
    settings.THROTTLES = settings.THROTTLES | {"solver": 1}
    queries = ("?spoilers=1", "?spoilers=1", "")
    statuses = [client.get(f"/api/nonogram/4x4/{query}").status_code for query in queries]
    assert statuses == [200, 429, 200]


def test_a_page_of_spoilers_is_recorded_in_a_few_queries(
    client, mines, django_assert_max_num_queries
):
    send(client, entry_of(mines), [])
    with django_assert_max_num_queries(36):
        client.get("/api/minesweeper/4x4/?spoilers=1&page_size=100")
    assert len(answers_given()) == 100
