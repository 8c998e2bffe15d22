import pytest
from playwright.sync_api import expect

from tests.browser.acting import click_to_win, entry_on

pytestmark = pytest.mark.slow


def test_a_lesson_leads_on_to_practice_and_its_walkthrough_leads_back(page, mines):
    page.goto("/learn/")
    page.get_by_role("link", name="Begin with Counting").click()
    first = entry_on(page)
    click_to_win(page, first.game, first.puzzle)
    page.get_by_role("link", name="Another like it").click()
    expect(page.get_by_role("heading", name="Try it")).to_contain_text("1 of 3 solved")
    second = entry_on(page)
    assert second.techniques == first.techniques
    assert second.difficulty > first.difficulty

    page.get_by_role("link", name="walkthrough", exact=True).click()
    page.get_by_role("link", name="Back to the lesson").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Counting")
    assert entry_on(page).address == second.address
