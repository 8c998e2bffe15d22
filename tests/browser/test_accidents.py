"""No control takes a press that was meant for something else."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import Fingers, cell, look, tap, touch, view_on
from tests.browser.boards import covered, played
from tests.browser.conftest import SCREENS
from tests.playing import entry_of, stocked

pytestmark = pytest.mark.slow

WATCH_GLIDE = """viewport => {
    let scrolledAt = 0;
    viewport.onscroll = () => (scrolledAt = performance.now());
    viewport.onpointerdown = () => (viewport.wasGliding = performance.now() - scrolledAt < 60);
}"""


@pytest.fixture
def phone(visitor):
    return visitor(**SCREENS["upright"])


@pytest.fixture
def minefield(transactional_db):
    return entry_of(stocked("minesweeper/16x16-40", 1))


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_that_stops_a_flick_plays_nothing_and_the_next_one_does(phone, minefield):
    phone.goto(minefield.get_absolute_url())
    for _ in range(6):
        phone.get_by_role("button", name="Zoom in").tap()
    phone.get_by_role("button", name="Flag").tap()
    viewport, stops = phone.locator(".viewport"), []
    x, y = middle_of(viewport)
    viewport.evaluate(WATCH_GLIDE)
    for _ in range(6):
        viewport.evaluate("viewport => viewport.scrollTo(0, 9999)")
        look(phone)
        before, finger = view_on(phone), Fingers(phone).down((x + 90, y))
        for step in range(1, 7):
            finger.move((x + 90 - 24 * step, y))
        finger.up().rest(0.06).down((x, y)).up()
        # On a busy machine the glide may be over before the tap.
        if viewport.evaluate("viewport => viewport.wasGliding"):
            stops.append(view_on(phone) == before)
    assert set(stops) == {True}
    flags, place = view_on(phone).count("F"), covered(minefield)[0]
    cell(phone, *place).scroll_into_view_if_needed()
    look(phone)
    tap(phone, *place)
    assert view_on(phone).count("F") == flags + 1


def test_a_finger_that_rests_and_lifts_plays_nothing(phone, minefield):
    phone.goto(minefield.get_absolute_url())
    tap(phone, *covered(minefield)[0], hold=4)
    assert played(phone) == []


def test_a_double_tap_on_discard_does_not_reset_and_reset_unticks_the_clues(phone, nonograms):
    phone.goto(entry_of(nonograms).get_absolute_url())
    tap(phone, 0, 0)
    phone.locator(".clue b").first.tap()
    reset = middle_of(phone.get_by_role("button", name="Reset"))
    phone.get_by_role("button", name="What if").tap()
    look(phone)
    for _ in range(2):
        touch(phone, [reset])
    expect(phone.get_by_role("button", name="Discard")).to_be_hidden()
    look(phone)
    assert (view_on(phone)[0], phone.locator(".ticked").count()) == ("#", 1)
    touch(phone, [reset])
    expect(phone.locator(".ticked")).to_have_count(0)
    assert view_on(phone) == "?" * 16


def test_a_second_enter_neither_leaves_a_verdict_nor_answers_a_drill_unseen(page, mines):
    page.goto("/train/minesweeper/")
    question, onward = page.locator("form[data-answer]"), page.locator("[data-next]")
    page.locator('foothold-drill [data-shows="H"]').first.press("Enter")
    expect(onward).to_be_focused()
    page.keyboard.press("Enter")
    look(page)
    expect(onward).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[data-shows]:focus")).to_be_visible()
    page.keyboard.press("Enter")
    look(page)
    expect(question).to_be_attached()
    expect(page.locator(".chosen")).to_have_count(0)


def test_the_coach_asks_for_a_tool_and_leaves_the_next_board_its_own(phone, mines):
    phone.goto("/start/minesweeper/")
    expect(phone.get_by_text("Choose Flag first")).to_be_visible()
    expect(phone.get_by_role("button", name="Reveal")).to_have_attribute("aria-pressed", "true")
    touch(phone, [middle_of(phone.locator(".settled").first)])
    assert played(phone) == []
    phone.get_by_role("button", name="Flag").tap()
    touch(phone, [middle_of(phone.locator(".settled").first)])
    assert [move.action for move in played(phone)] == ["flag"]
    phone.goto(entry_of(mines).get_absolute_url())
    expect(phone.get_by_role("button", name="Reveal")).to_have_attribute("aria-pressed", "true")


def drawn(page):
    return page.locator('foothold-editor [data-shows="#"]')


def test_a_swipe_scrolls_the_editors_page_and_only_a_stroke_draws(phone, db):
    phone.goto("/make/")
    x, y = middle_of(phone.locator("foothold-editor .board"))
    touch(phone, [(x, y - 15 * step) for step in range(8)], hold=0.2)
    phone.wait_for_function("() => scrollY > 0")
    look(phone)
    expect(drawn(phone)).to_have_count(0)
    x, y = middle_of(phone.locator("foothold-editor .board"))
    touch(phone, [(x + 15 * step, y) for step in range(8)])
    expect(drawn(phone).nth(2)).to_be_visible()
    across, top = drawn(phone).count(), phone.evaluate("scrollY")
    finger = Fingers(phone).down((x - 60, y)).rest(0.5)
    for step in range(8):
        finger.move((x - 60, y + 15 * step))
    finger.up()
    expect(drawn(phone).nth(across + 2)).to_be_visible()
    assert phone.evaluate("scrollY") == top


def test_the_editors_scroll_tool_drags_the_picture_with_a_mouse(page, db):
    page.goto("/make/")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Scroll").click()
    viewport = page.locator("foothold-editor .viewport")
    (x, y), top = middle_of(viewport), viewport.evaluate("viewport => viewport.scrollTop")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 30, steps=3)
    page.mouse.up()
    assert viewport.evaluate("viewport => viewport.scrollTop") == top + 30
    expect(drawn(page)).to_have_count(0)
