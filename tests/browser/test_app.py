"""The page plays by itself: no wait between puzzles, and none for the network."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from gallery.community.daily.models import Daily, today
from gallery.play import offline
from gallery.play.models import Attempt
from gallery.progress.models import Solve
from puzzles.catalogue import entry_at
from tests.browser.acting import (
    cell,
    entry_on,
    look,
    open_in_dialog,
    play_on,
    settled,
    sign_in,
    slow_down,
    solve,
    view_on,
)
from tests.browser.conftest import SCREENS
from tests.playing import entry_of, generated, stocked
from tests.routes.world import puzzle_fields

pytestmark = pytest.mark.slow

# Each press is noted with what the page shows at the very next frame.
WATCH_FRAMES = """
    window.frames_after = [];
    addEventListener("click", () => requestAnimationFrame(() => {
        const play = document.querySelector("foothold-play[data-ready]");
        frames_after.push([play?.dataset.subject, play?.querySelector(".result h2")?.innerText]);
    }), true);
"""
UNTOUCHED = '[data-shows="?"], [data-shows="H"]'
STORED = """async () => {
    const caches_ = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    const keys = (await Promise.all(caches_.map(cache => cache.keys()))).flat();
    const runs = keys.filter(key => key.url.includes("?run="));
    const read = async key => (await (await caches.match(key))?.json())?.sheets.length ?? 0;
    return (await Promise.all(runs.map(read))).reduce((sum, count) => sum + count, 0);
}"""


@pytest.fixture
def dailies(transactional_db):
    slugs = ("nonogram/6x6", "minesweeper/9x9-10")
    return [Daily.objects.create(day=today(), **puzzle_fields(generated(s, 1)[0])) for s in slugs]


@pytest.fixture
def app(visitor, dailies):
    return visitor(**SCREENS["upright"], service_workers="allow")


def until(page, is_true):
    for _ in range(300):
        if is_true():
            return
        page.wait_for_timeout(100)
    pytest.fail("It did not come true.")


def stock_up(page, url):
    """Make a move, after which the device holds that board, its run and the dailies."""
    page.goto(url)
    page.locator("html[data-app-ready]").wait_for(state="attached")
    play_on(page).locator(UNTOUCHED).first.click(button="right")
    until(page, lambda: page.evaluate(STORED) >= 35)


def reopened_offline(page):
    """The app is closed, and opened again with no network, for its service worker either."""
    context = page.context
    context.set_offline(True)
    context.route("**/*", lambda route: route.abort())
    page.close()
    page = context.new_page()
    page.goto("/")
    return page


def reconnect(page):
    page.context.unroute_all(behavior="wait")
    page.context.set_offline(False)


def go_on(page):
    subject = play_on(page).get_attribute("data-subject")
    page.locator("[data-onward]:visible").click()
    expect(play_on(page)).not_to_have_attribute("data-subject", subject)


@pytest.mark.parametrize("wall", ["every_minesweeper", "every_nonogram"])
def test_ten_in_a_row_on_a_slow_line_never_wait_and_cost_few_requests(page, wall, request):
    series = request.getfixturevalue(wall)
    page.add_init_script(WATCH_FRAMES)
    page.goto(series.get_absolute_url())
    slow_down(page, 200)
    with page.expect_response("**/next/?*ahead=*"):
        open_in_dialog(page)
    asked = []
    page.on("request", lambda sent: "/static/" in sent.url or asked.append(sent.url))
    for number in range(1, 11):
        look(page)
        solve(page, entry_on(page))
        go_on(page)
        assert page.evaluate("frames_after.slice(-2)") == [
            [f"{series.slug}/{number}", "Solved"],
            [f"{series.slug}/{number + 1}", None],
        ]
    settled(page)
    expect(page.locator(".card.solved")).to_have_count(10)
    assert sorted(Solve.objects.values_list("number", flat=True)) == list(range(1, 11))
    assert len(asked) <= 25, asked


def test_play_on_a_wall_stocks_the_device_too(app, every_nonogram):
    stock_up(app, every_nonogram.get_absolute_url())
    page = reopened_offline(app)
    offer = page.locator(".kept li").last
    assert int(offer.locator("span").inner_text().split()[0]) >= 30
    offer.get_by_role("link").first.tap()
    expect(play_on(page)).to_be_visible()


@pytest.mark.parametrize("wall", ["mines", "nonograms"])
def test_a_board_begun_in_its_card_is_finished_after_a_reload_with_no_network(app, wall, request):
    series = request.getfixturevalue(wall)
    stock_up(app, series.get_absolute_url())
    app.context.set_offline(True)
    app.context.route("**/*", lambda route: route.abort())
    # Not the wall's first, which is the sample in its game's shell.
    card = app.locator('.card[data-number="7"]')
    card.locator(".caption").tap()
    expect(play_on(app)).to_have_attribute("data-subject", f"{series.slug}/7")
    look(app)
    card.locator(UNTOUCHED).last.click(button="right")
    view, clues = view_on(app), card.locator("[data-clue]").all_text_contents()
    look(app)
    app.reload()

    app.get_by_role("link", name=f"{series.game.name} 7 Carry on").tap()
    assert (view_on(app), app.locator("[data-clue]").all_text_contents()) == (view, clues)
    look(app)
    app.locator('[data-shows="x"], [data-shows="F"]').click(button="right")
    solve(app, entry_on(app), by_touch=True)
    look(app)
    go_on(app)
    reconnect(app)
    expect(app.get_by_text("Your win has been counted")).to_be_visible()
    assert [solve.number for solve in Solve.objects.all()] == [7]


def test_twenty_won_in_a_tunnel_are_twenty_on_another_device(app, visitor, every_nonogram, ada):
    sign_in(app, "ada")
    stock_up(app, entry_of(every_nonogram).get_absolute_url())
    page = reopened_offline(app)
    offers = page.locator(".kept li")
    expect(offers).to_have_count(4)
    expect(offers.filter(has_text="Daily")).to_have_count(2)
    assert int(offers.last.locator("span").inner_text().split()[0]) >= 30

    page.get_by_role("link", name="Carry on").tap()
    assert view_on(page).count("x") == 1
    look(page)
    page.get_by_role("button", name="Hint").tap()
    expect(page.get_by_text("A hint comes from the server")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Next", exact=True).tap()
    expect(play_on(page)).to_have_attribute("data-subject", "nonogram/5x5/2")
    for _ in range(20):
        look(page)
        solve(page, entry_on(page), by_touch=True)
        look(page)
        go_on(page)
    assert not Solve.objects.exists()

    reconnect(page)
    expect(page.get_by_text("wins have been counted")).to_be_visible()
    settled(page)
    other = visitor()
    sign_in(other, "ada")
    other.goto("/nonogram/5x5/?status=solved")
    expect(other.locator(".card.solved")).to_have_count(20)
    assert Solve.objects.count() == Attempt.objects.won().count() == 20


def test_a_kept_wall_and_a_daily_outlast_a_release(app, nonograms, dailies, monkeypatch):
    stock_up(app, entry_of(nonograms).get_absolute_url())
    app.goto("/nonogram/4x4/?grade=hard")
    app.get_by_role("link", name="Filters", exact=True).tap()
    app.get_by_role("button", name="Keep").tap()
    expect(app.get_by_text("100 unsolved puzzles are kept")).to_be_visible()

    monkeypatch.setattr(offline, "sha256", lambda text, real=offline.sha256: real(text + b"new"))
    offline.release.cache_clear()
    app.goto("/learn/")
    until(app, lambda: app.evaluate("caches.keys()") == [f"foothold-{offline.release()}"])
    page = reopened_offline(app)
    expect(page.get_by_role("link", name="100 puzzles that you kept")).to_be_visible()
    page.get_by_role("link", name="Daily Nonogram").tap()
    look(page)
    solve(page, dailies[0], by_touch=True)
    reconnect(page)
    expect(page.get_by_role("button", name="Copy my result")).to_be_visible()
    assert Attempt.objects.won().get().subject == dailies[0].path
    monkeypatch.undo()
    offline.release.cache_clear()


def test_a_daily_that_is_kept_past_its_day_promises_no_streak(app, nonograms, dailies):
    stock_up(app, entry_of(nonograms).get_absolute_url())
    page = reopened_offline(app)
    expect(page.get_by_role("link", name="Daily Nonogram")).to_contain_text("your streak")
    page.clock.set_fixed_time(dailies[0].ends + timedelta(hours=2))
    page.reload()
    expect(page.get_by_role("link", name="Daily Nonogram")).to_contain_text("Its day is over")
    page.get_by_role("link", name="Daily Nonogram").tap()
    expect(page.locator("[data-deadline] [data-before]")).to_be_hidden()
    expect(page.locator("[data-deadline] [data-after]")).to_be_visible()


def test_signing_out_sends_what_waits_and_leaves_nothing(app, nonograms, ada):
    sign_in(app, "ada")
    stock_up(app, entry_of(nonograms).get_absolute_url())
    app.context.route("**/attempts/", lambda route: route.abort())
    app.goto(entry_of(nonograms, 2).get_absolute_url())
    solve(app, entry_on(app), by_touch=True)
    app.goto("/me/")
    app.get_by_role("button", name="Sign out").tap()
    expect(app.get_by_text("have not reached the server")).to_be_visible()
    app.get_by_role("button", name="Sign out").tap()
    expect(app.get_by_role("link", name="Sign in").first).to_be_visible()
    app.context.unroute_all(behavior="wait")
    until(app, lambda: app.evaluate(STORED) == 0)
    assert "foothold" not in app.evaluate("JSON.stringify([localStorage, sessionStorage])")
    app.goto(entry_of(nonograms, 2).get_absolute_url())
    settled(app)
    assert view_on(app) == "?" * 16
    assert not Attempt.objects.filter(player__user=None).exists()


def test_a_win_whose_session_ran_out_waits_for_its_player(page, nonograms, ada):
    sign_in(page, "ada")
    page.goto(entry_of(nonograms).get_absolute_url())
    page.context.clear_cookies(name="sessionid")
    solve(page, entry_on(page))
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    page.goto(entry_of(nonograms, 2).get_absolute_url())
    cell(page, 0, 0).click()
    settled(page)
    assert not Solve.objects.exists()
    sign_in(page, "ada")
    until(page, Solve.objects.filter(player__user=ada, first=True).exists)


def test_what_the_server_adds_to_a_result_moves_nothing(any_screen, mines):
    page, held = any_screen, []
    page.goto(entry_of(mines).get_absolute_url())
    page.route("**/attempts/", lambda route: held.append(route))
    solve(page, entry_on(page))
    parts = page.locator(".board, .result, .result h2, .actions > *, .facts")
    boxes = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    before = parts.evaluate_all(boxes)
    until(page, lambda: held)
    held[0].continue_()
    page.unroute_all(behavior="wait")
    expect(page.get_by_text("You are the first to solve")).to_be_visible()
    assert parts.evaluate_all(boxes) == before


def test_a_long_result_is_shown_whole(any_screen, mines):
    page = any_screen
    page.goto(entry_of(mines).get_absolute_url())
    solve(page, entry_on(page))
    verdict = page.get_by_text("You are the first to solve")
    verdict.evaluate("words => (words.textContent = words.textContent.repeat(12))")
    box, last = (page.locator(one).bounding_box() for one in (".result", ".result .extras"))
    assert last["y"] + last["height"] <= box["y"] + box["height"]


def test_a_long_game_is_saved_as_it_goes_and_as_its_page_is_left(page, transactional_db):
    entry = entry_of(stocked("nonogram/10x10", 1))
    page.goto(entry.get_absolute_url())
    cell(page, 0, 0).click(button="right")
    until(page, Attempt.objects.filter(move_count=1).exists)
    cell(page, 0, 1).click(button="right")
    page.goto("about:blank")
    until(page, Attempt.objects.filter(move_count=2).exists)


def test_moves_that_the_last_release_left_in_a_browser_arrive(page, nonograms):
    entry = entry_at("nonogram/4x4/1")
    page.goto(entry.get_absolute_url())
    clock = {"reading": 0, "isRunning": True, "isPaused": False, "date": 0}
    left = {"subject": entry.address, "ordinal": "1", "url": f"/{entry.address}/moves/", "first": 0}
    left |= {"gestures": [{"moves": [["fill", 0, 0]], "at": 0}], "clock": clock, "isDue": True}
    page.evaluate("left => localStorage.setItem('foothold:outbox:a:b', left)", json.dumps(left))
    page.reload()
    expect(cell(page, 0, 0)).to_have_attribute("data-shows", "#")
    assert Attempt.objects.get().move_count == 1
