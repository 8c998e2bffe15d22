"""What a wall says stays true through wins, failures and second thoughts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acting import click_to_win, entry_on, look, open_in_dialog
from tests.curating import collection_of
from tests.playing import stocked

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def win_and_close(page):
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle)
    page.get_by_role("button", name="Close the puzzle").click()


def test_a_win_brings_the_counts_up_to_date_and_moves_no_card(page, mines):
    page.goto("/minesweeper/4x4/?status=unsolved&grade=medium")
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle, is_online=False)
    expect(page.locator(".choice", has_text="Solved by me").last).to_contain_text(re.compile(" 1$"))
    expect(page.locator(".total")).to_contain_text("2,311 puzzles")
    expect(page.locator(".card").first).to_contain_class("solved")
    expect(page.get_by_role("checkbox", name="medium")).to_be_checked()


def test_a_collections_button_follows_its_progress(page, mines):
    page.goto(collection_of(mines, [1, 2]).get_absolute_url())
    for button in ("Begin", "Next"):
        page.get_by_role("link", name=button).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        win_and_close(page)
    expect(page.locator(".bar")).to_have_text("All solved")


@pytest.mark.parametrize("fail", [lambda route: route.abort(), lambda r: r.fulfill(status=503)])
def test_a_filter_that_failed_is_taken_back(page, mines, fail):
    page.goto("/minesweeper/4x4/?technique=chain")
    page.get_by_label("Order").select_option("hardest")
    expect(page).to_have_url(re.compile("sort=hardest"))
    page.route("**/4x4/?*", fail)
    page.get_by_role("checkbox", name="without Chain").first.click()
    expect(page.locator("#toast")).to_be_visible()
    expect(page.get_by_role("checkbox", name="without Chain").first).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="with Chain").first).to_be_checked()
    expect(page.get_by_label("Order")).to_have_value("hardest")


def test_a_tapped_technique_stays_under_the_finger(visitor, mines):
    phone = visitor(**SMALL_PHONE)
    phone.goto("/minesweeper/4x4/")
    phone.get_by_role("link", name="Filters", exact=True).tap()
    look(phone)
    chain = phone.get_by_role("checkbox", name="with Chain").first
    chain.evaluate("box => box.scrollIntoView({block: 'center'})")
    before = chain.bounding_box()["y"]
    chain.tap()
    expect(phone).to_have_url(re.compile("technique=chain"))
    phone.evaluate("new Promise(requestAnimationFrame)")
    assert chain.bounding_box()["y"] == pytest.approx(before, abs=2)


@pytest.mark.parametrize(
    "close",
    [
        lambda page: page.get_by_role("button", name="Close the puzzle").click(),
        lambda page: page.keyboard.press("Escape"),
        lambda page: page.go_back(),
    ],
    ids=["button", "escape", "back"],
)
def test_a_dialog_closed_during_next_stays_closed(page, mines, close):
    held = []
    page.route("**/next/*", lambda route: held.append(route))
    page.goto("/minesweeper/4x4/")
    open_in_dialog(page)
    with page.expect_request(lambda sent: "/next/" in sent.url and "ahead" not in sent.url):
        page.get_by_role("link", name="Next", exact=True).click()
    close(page)
    with page.expect_response("**/4x4/2/"):
        held[-1].continue_()
    look(page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    open_in_dialog(page, 5)
    expect(page).to_have_url("/minesweeper/4x4/5/")


def test_n_does_nothing_on_a_wall_of_large_boards(page):
    page.goto(stocked("minesweeper/9x9-10").get_absolute_url())
    page.locator(".card").first.press("n")
    look(page)
    expect(page.get_by_text("No other board is left")).to_be_hidden()
    expect(page.locator(".card").first).to_be_focused()


def test_back_to_a_wall_shows_what_was_won_since(page, mines):
    # The first win also sets a cookie, which by itself keeps the wall from the browser's cache.
    for number in (1, 2):
        page.goto("/minesweeper/4x4/")
        page.goto(f"/minesweeper/4x4/{number}/")
        entry = entry_on(page)
        click_to_win(page, entry.game, entry.puzzle)
        page.go_back()
        expect(page.locator(".card.solved")).to_have_count(number)


def test_the_patterns_stay_unfolded_and_focused_when_the_counts_change(page, mines):
    page.goto("/minesweeper/4x4/")
    page.locator("#pattern-filters summary").click()
    pattern = page.locator("#pattern-filters input").first
    for url in (re.compile("pattern="), "/minesweeper/4x4/"):
        pattern.click()
        expect(page).to_have_url(url)
        expect(pattern).to_be_focused()
