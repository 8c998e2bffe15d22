import pytest
from playwright.sync_api import expect

from tests.browser.acting import click_to_win
from tests.pictures import picture_series
from tests.playing import entry_of

pytestmark = pytest.mark.slow


def test_a_win_tells_the_title_and_fills_the_album(page):
    entry = entry_of(picture_series())
    page.goto("/nonogram/pictures/")
    page.get_by_label("Animals").check()
    expect(page.locator(".card")).to_have_count(2)
    page.locator(".card").first.click()
    expect(page.locator("#theatre foothold-play[data-ready]")).to_be_visible()
    assert "Aardvark" not in page.content()
    click_to_win(page, entry.game, entry.puzzle)
    expect(page.locator(".title-won")).to_contain_text("Aardvark")
    expect(page.locator(".card .title")).to_have_text("Aardvark")
    page.get_by_role("link", name="Now in your album").click()
    expect(page.locator(".picture .title")).to_have_text("Aardvark")
