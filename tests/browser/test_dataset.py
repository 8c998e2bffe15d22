import json

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt, Help
from tests.browser.acting import click_to_win
from tests.playing import entry_of

pytestmark = pytest.mark.slow


def test_a_visitor_who_downloads_the_layout_wins_with_help(page, mines):
    entry = entry_of(mines)
    page.goto(entry.get_absolute_url())
    page.get_by_text("Download", exact=True).press("Enter")
    expect(page.get_by_text("count as help")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON record").click()
    assert json.loads(download.value.path().read_text()) == entry.puzzle.record()
    click_to_win(page, entry.game, entry.puzzle)
    assert Attempt.objects.get().helped


def test_opening_the_api_with_spoilers_in_a_new_browser_counts(page, mines):
    page.goto(f"/api/{mines.slug}/5/?spoilers=1")
    assert Help.objects.get(puzzle=f"{mines.slug}/5").kind == "answer"


def test_a_charts_bar_leads_to_its_puzzles_on_a_phone(phone, nonograms):
    phone.goto("/dataset/")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("link", name="Evil", exact=True).tap()
    phone.wait_for_url(f"**/{nonograms.slug}/?grade=evil")
