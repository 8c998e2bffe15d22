"""The third game in Chromium, with its own script."""

from tests.browser.acting import click_to_win
from tests.browser.conftest import *  # noqa: F403
from tests.playing import entry_of, stocked
from tests.third_game.game import SLUG


def test_it_is_won_by_clicking(page):
    entry = entry_of(stocked(f"{SLUG}/6x5"))
    page.goto(entry.get_absolute_url())
    page.locator("foothold-play[data-ready]").wait_for()
    click_to_win(page, entry.game, entry.puzzle)
