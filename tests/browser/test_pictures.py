import re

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


def test_a_pack_s_tile_turns_into_its_picture_and_next_is_the_next_larger(phone):
    entry = entry_of(picture_series())
    phone.goto("/nonogram/")
    phone.get_by_role("link", name="Animals").tap()
    phone.get_by_role("link", name="Play", exact=True).tap()
    expect(phone.locator("#theatre foothold-play[data-ready]")).to_be_visible()
    click_to_win(phone, entry.game, entry.puzzle)
    phone.get_by_role("link", name="Next").tap()
    expect(phone).to_have_url("/nonogram/packs/animals/3/")
    phone.go_back()
    expect(phone.locator(".picture")).to_have_text(["Aardvark", re.compile("16×6")])
