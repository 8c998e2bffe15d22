"""Each setting, as a player chooses it and then meets it."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from gallery.players.models import Player
from tests.browser.acting import cell, choose, entry_on, sign_in, solve, tap, view_on
from tests.browser.boards import chordable, covered
from tests.browser.conftest import PHONE
from tests.playing import PASSWORD, entry_of

pytestmark = pytest.mark.slow

LISTENING = """
    window.felt = [];
    navigator.vibrate = () => felt.push("buzz");
    OscillatorNode.prototype.start = () => felt.push("sound");
    OscillatorNode.prototype.stop = () => {};
"""


def test_a_theme_is_there_before_any_module_and_makes_no_player(page):
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    page.route("**/site*.js", lambda route: route.abort())
    page.goto("/about/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert not Player.objects.exists()


def test_settings_follow_an_account_even_if_chosen_offline_and_go_when_it_signs_out(visitor):
    User.objects.create_user("ada", password=PASSWORD)
    phone, laptop = visitor(**PHONE), visitor()
    phone.goto("/settings/")
    phone.get_by_label("Sound").check()
    sign_in(phone, "ada")
    phone.goto("/settings/")
    phone.context.set_offline(True)
    phone.get_by_label("Dark").check()
    with phone.expect_response(lambda answer: "theme=dark" in (answer.request.post_data or "")):
        phone.context.set_offline(False)
    sign_in(laptop, "ada")
    laptop.goto("/settings/")
    expect(laptop.get_by_label("Sound")).to_be_checked()
    expect(laptop.locator("html")).to_have_attribute("data-theme", "dark")
    laptop.goto("/accounts/logout/")
    laptop.get_by_role("button", name="Sign out").click()
    expect(laptop.locator("html")).not_to_have_attribute("data-theme", "dark")


def test_what_the_last_release_stored_is_taken_up(page):
    page.add_init_script("localStorage['foothold:warn-of-lines'] = 'true'")
    page.goto("/settings/")
    expect(page.get_by_label("Warn of a line")).to_be_checked()


def test_the_timer_and_coordinates_go_with_no_server_and_a_hint_brings_coordinates(page, mines):
    page.goto(entry_of(mines).get_absolute_url())
    expect(page.get_by_role("timer")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    choose(page, {"Show the timer": False, "Show coordinates": False})
    expect(page.get_by_role("timer")).to_be_hidden()
    expect(page.locator(".board th i").first).to_be_hidden()
    page.context.set_offline(False)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".board th i").first).to_be_visible()


def test_a_slow_long_press_takes_a_slow_tap_for_a_tap(phone, mines):
    entry = entry_of(mines)
    phone.goto(entry.get_absolute_url())
    place = covered(entry)[0]
    choose(phone, {"Slow": True})
    tap(phone, *place, hold=0.8)
    expect(cell(phone, *place)).to_have_attribute("data-shows", "F")
    tap(phone, *place, hold=0.5)
    expect(cell(phone, *place)).to_have_attribute("data-shows", "F")
    choose(phone, {"Quick": True})
    tap(phone, *place, hold=0.3)
    expect(cell(phone, *place)).to_have_attribute("data-shows", "H")


def test_without_chording_a_number_reveals_nothing(page, mines):
    entry = entry_of(mines)
    page.goto(entry.get_absolute_url())
    number, around = next(chordable(entry.puzzle, view_on(page)))
    for place in around:
        cell(page, *place).click(button="right")
    before = view_on(page)
    choose(page, {"Chording": False})
    cell(page, *number).click()
    assert view_on(page) == before
    choose(page, {"Chording": True})
    cell(page, *number).click()
    assert view_on(page) != before


def test_a_game_is_silent_and_still_until_its_player_chooses(page, mines):
    page.add_init_script(LISTENING)
    page.goto(entry_of(mines, 1).get_absolute_url())
    solve(page, entry_on(page))
    assert page.evaluate("felt") == []
    page.goto(entry_of(mines, 2).get_absolute_url())
    choose(page, {"Sound": True, "Vibration": True})
    solve(page, entry_on(page))
    assert set(page.evaluate("felt")) == {"sound", "buzz"}
