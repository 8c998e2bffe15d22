"""A newcomer's first minutes, and a player's return."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.acting import cell, click_to_win, entry_on, expect_outcome
from tests.browser.conftest import SCREENS

pytestmark = pytest.mark.slow


def step_on(page):
    """The moves that the coach asks for, once it has caught up with the board."""
    expect(page.locator(".turn[data-view]")).to_be_attached()
    page.wait_for_function(
        "() => document.querySelector('.turn').dataset.view"
        " === document.querySelector('foothold-play').view"
    )
    return json.loads(page.locator(".turn").get_attribute("data-moves") or "[]")


def press(page, row, column, button="left"):
    """Click or tap a cell, and wait for the coach's answer."""
    before = page.locator(".turn").get_attribute("data-view")
    if page.evaluate("navigator.maxTouchPoints"):
        cell(page, row, column).tap()
    else:
        cell(page, row, column).click(button=button)
    expect(page.locator(".turn")).not_to_have_attribute("data-view", before)


@pytest.mark.parametrize("game", ["Minesweeper", "Nonogram"])
def test_a_newcomer_is_coached_to_a_win_without_scrolling(any_screen, mines, nonograms, game):
    page = any_screen
    page.goto("/")
    first = page.get_by_role("link", name=f"Learn {game}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(first).to_be_in_viewport(ratio=1)
    expect(page.locator(".sampler .card").first).to_be_in_viewport()
    first.click()
    while moves := step_on(page):
        expect(page.locator(".settled")).to_have_count(len(moves))
        for part in (".coach", ".board", ".toolbar"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
        page.locator(f'button[data-tool="{moves[0][0]}"]').click()
        press(page, *moves[0][1:])
    expect_outcome(page, "won")
    expect(page.locator(".settled, .cited")).to_have_count(0)
    onward = page.get_by_role("link", name="Now one on your own")
    expect(onward).to_be_in_viewport()
    onward.click()
    expect(page.locator("h1 .grade")).to_have_text("easy")


@pytest.mark.parametrize("way", [(), ("Minesweeper", "Play 4×4"), ("Nonograms", "Teach me")])
def test_a_newcomer_on_a_phone_has_a_board_within_two_taps(visitor, mines, nonograms, way):
    page = visitor(**SCREENS["upright"])
    page.goto("/")
    for name in way:
        link = page.get_by_role("link", name=name, exact=True)
        expect(link).to_be_in_viewport(ratio=1)
        link.tap()
    expect_outcome(page, "playing")
    expect(cell(page, 3, 3)).to_be_in_viewport(ratio=1)


def test_the_coach_answers_a_wrong_flag_and_a_mine_and_begins_again(page):
    page.goto("/start/minesweeper/")
    coach = page.get_by_role("region", name="Coach")
    step_on(page)
    press(page, 4, 4, "right")
    expect(coach).to_contain_text("E5 should not be flagged")
    press(page, 4, 4, "right")
    expect(coach).to_contain_text("That is mended")
    press(page, 3, 0)
    expect(coach).to_contain_text("was not proved safe")
    expect_outcome(page, "lost")
    page.get_by_role("button", name="Try again").click()
    expect(coach).to_contain_text("Flag D3.")
    expect(page.locator(".settled")).to_have_count(1)


def test_the_coach_catches_up_after_a_cut_network(page):
    page.goto("/start/nonogram/")
    step_on(page)
    page.context.set_offline(True)
    cell(page, 1, 0).click()
    expect(page.get_by_text("The coach cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Fill B2, C2, D2 and E2.")).to_be_visible()


def test_the_home_page_follows_what_is_played_on_it(page, nonograms):
    page.goto("/")
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle, is_online=False)
    expect(page.locator("foothold-play")).not_to_have_attribute("data-subject", entry.address)
    cell(page, 0, 0).click(button="right")
    left_open = entry_on(page)
    page.get_by_role("button", name="Next").click()
    page.get_by_role("link", name="Carry on").click()
    expect(page).to_have_url(left_open.get_absolute_url())
    expect(cell(page, 0, 0)).to_have_attribute("data-shows", "x")
