import pytest
from playwright.sync_api import expect

from tests.community import crowd_solves, guest, member, solve

pytestmark = pytest.mark.slow

SHOW = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
RECORD = """() => {
    window.wins = [];
    document.addEventListener("live:solved", ({ detail }) => wins.push(detail.number));
}"""


def expect_bar(page, words):
    expect(page.locator(".section-bar")).to_contain_text(words, timeout=20_000)


def test_a_hidden_tab_leaves_and_then_catches_up_to_the_finish(live_visitor, nonograms):
    crowd_solves(nonograms, range(3, 101))
    one, other = live_visitor(), live_visitor()
    for page in (one, other):
        page.goto("/nonogram/4x4/?at=1")
    expect_bar(one, "2 to go")
    expect_bar(one, "2 here")
    assert not any(cookie["name"] == "sessionid" for cookie in one.context.cookies())

    other.evaluate(RECORD)
    other.evaluate(SHOW, True)
    expect_bar(one, "Just you")
    solve(member("<i>ada"), nonograms, 2)
    expect_bar(one, "<i>ada was first at No. 2")
    solve(guest(), nonograms, 1)
    expect_bar(one, "Section 1 is finished!")
    assert other.evaluate("wins") == []

    other.evaluate(SHOW, False)
    other.get_by_role("link", name="See its mosaic").wait_for()
    assert other.evaluate("wins") == [2, 1]
    other.get_by_role("link", name="See its mosaic").click()
    expect(other.locator(".makers")).to_contain_text("<i>ada 1 board", timeout=20_000)


def test_the_stream_comes_back_after_a_proxy_s_error_page(live_visitor, mines):
    page = live_visitor()
    refused = []
    page.route("**/live/?*", lambda route: refused.append(route.fulfill(status=502)))
    page.goto("/minesweeper/4x4/")
    for _ in range(200):
        if refused:
            break
        page.wait_for_timeout(100)
    assert refused
    solve(guest(), mines, 50)
    page.unroute("**/live/?*")
    expect_bar(page, "Someone was first at No. 50")
    expect_bar(page, "1 of 100")


def test_a_server_without_a_stream_is_asked_for_none(page, mines):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.install()
    page.goto("/minesweeper/4x4/")
    page.clock.run_for(60_000)
    expect_bar(page, "0 of 100")
    assert not [url for url in asked if "/live/" in url]
