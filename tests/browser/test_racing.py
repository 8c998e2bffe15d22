"""Playing against the clock: the race, and the key for a new game."""

from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from gallery.play.models import Attempt
from tests.browser.acting import cell, look, play_on, settled, sign_in, view_on
from tests.playing import winning_moves


def test_a_race_on_a_phone_from_its_start_to_its_public_replay(phone, visitor, ada):
    sign_in(phone, "ada")
    phone.goto("/race/nonogram/")
    phone.get_by_role("button", name="Start the clock").tap()
    for _ in range(2):
        play_on(phone).get_by_role("button", name="Hint", exact=True).tap()
        expect(phone.get_by_text("this game will not be ranked")).to_be_visible()
    phone.get_by_role("button", name="Keep playing").tap()
    phone.goto("/race/nonogram/")
    attempt = Attempt.objects.get()
    Attempt.objects.update(started_at=F("started_at") - timedelta(minutes=1))
    moves = winning_moves(attempt.game, attempt.puzzle)
    play_on(phone).evaluate("(play, moves) => moves.forEach(one => play.move([one]))", moves)
    expect(phone.get_by_text("Ranked: 1st of 1")).to_be_visible()
    phone.keyboard.press("r")
    expect(phone.locator("#toast")).to_be_empty()
    other = visitor()
    other.goto("/race/nonogram/")
    other.get_by_role("link", name="replay").click()
    expect(other.locator("foothold-stepper:defined")).to_be_attached()
    other.get_by_role("slider").press("End")
    expect(other.get_by_role("heading", name="Solved in 1:")).to_be_visible()


def test_a_hint_is_taken_after_its_warning_and_one_key_then_deals_a_new_game(page):
    page.goto("/play/no-guess/16x16-40/")
    play_on(page).press("n")
    cell(page, 8, 8).click()
    settled(page)
    page.keyboard.press("h")
    page.get_by_role("button", name="Hint anyway").click()
    expect(page.get_by_role("button", name="Tell me more")).to_be_focused()
    for ordinal, key in enumerate(("n", "F2"), 2):
        page.keyboard.press(key)
        expect(page.locator("[data-ordinal]")).to_have_attribute("data-ordinal", str(ordinal))
        assert set(view_on(page)) == {"H"}
        expect(page.locator(".hint")).to_have_count(0)
        look(page)
        cell(page, 8, 8).click()
    settled(page)
    assert Attempt.objects.exclude(started_at=None).count() == Attempt.objects.count() == 3
