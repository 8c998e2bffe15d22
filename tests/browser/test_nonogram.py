import re

import pytest
from playwright.sync_api import expect

from gallery.play import referee
from gallery.play.models import Attempt
from solver.core.play import Move
from tests.browser.acting import (
    cell,
    centre,
    choose,
    click_to_win,
    drag,
    entry_on,
    expect_outcome,
    look,
    settled,
    touch,
    view_on,
)
from tests.browser.boards import PICTURE, played, published

pytestmark = pytest.mark.slow


@pytest.fixture
def url(transactional_db):
    return published(PICTURE)


@pytest.fixture
def page(visitor):
    """Its marks are only those that a test makes."""
    page = visitor()
    page.goto("/settings/")
    page.get_by_label("Cross out the rest").uncheck()
    return page


def rows_on(page):
    """What the page shows, which must be what the server holds."""
    settled(page)
    assert view_on(page) == Attempt.objects.get().view
    return re.findall(".{7}", view_on(page))


def test_a_drag_keeps_to_its_line_and_spares_other_marks(page, url):
    page.goto(url)
    cell(page, 0, 2).click(button="right")
    drag(page, (0, 0), (1, 4))
    drag(page, (3, 6), (1, 6), button="right")
    assert rows_on(page) == ["##x##??", "??????x", "??????x", "??????x"]
    drag(page, (0, 4), (0, 1))
    assert rows_on(page)[0] == "#?x????"


def test_undo_redo_and_a_reset_that_leaves_no_mark_behind(page, url):
    page.goto(url)
    drag(page, (0, 0), (0, 3))
    cell(page, 1, 1).click(button="right")
    page.get_by_role("button", name="Undo").click()
    assert rows_on(page)[:2] == ["####???", "???????"]
    page.get_by_role("button", name="Redo").click()
    page.get_by_role("button", name="Reset").click()
    assert set(rows_on(page)) == {"???????"}
    page.get_by_role("button", name="Undo").click()
    assert rows_on(page)[:2] == ["####???", "?x?????"]
    page.get_by_role("button", name="Reset").click()
    settled(page)
    page.reload()
    assert set(rows_on(page)) == {"???????"}


def test_a_clue_dims_when_its_line_fits_it_even_by_mistake(page, url):
    page.goto(url)
    expect(page.locator("tbody .satisfied")).to_have_attribute("data-clue", "row 2")
    drag(page, (3, 4), (3, 6))
    expect(page.locator('[data-clue="row 4"]')).to_contain_class("satisfied")
    assert rows_on(page)[3] == "????###"


def test_a_finished_line_is_crossed_out_unless_that_is_switched_off(visitor, url):
    page = visitor()
    page.goto(url)
    drag(page, (3, 0), (3, 2))
    assert rows_on(page)[3] == "###xxxx"
    cell(page, 2, 5).click()
    assert [row[5] for row in rows_on(page)] == list("xx#x")
    cell(page, 2, 5).click()
    assert [row[5] for row in rows_on(page)] == list("???x")
    choose(page, {"Cross out the rest": False})
    page.reload()
    cell(page, 0, 5).click()
    assert [row[5] for row in rows_on(page)] == list("#??x")


def test_a_win_by_touch_needs_no_crosses(phone, url):
    phone.goto(url)
    for row, line in enumerate(PICTURE):
        for block in re.finditer("#+", line):
            touch(phone, [centre(phone, row, column) for column in range(*block.span())])
    expect_outcome(phone, "won")


def test_the_keyboard_fills_crosses_paints_and_undoes(page, url):
    page.goto(url)
    cell(page, 0, 0).focus()
    for key in (
        "Space",
        "Shift+ArrowRight",
        "Shift+ArrowRight",
        "ArrowDown",
        "x",
        "Home",
        "x",
        "z",
    ):
        page.keyboard.press(key)
    assert rows_on(page)[:2] == ["###????", "??x????"]


def test_the_clues_of_the_cell_in_hand_are_lit(page, url):
    page.goto(url)
    cell(page, 2, 3).hover()
    expect(page.locator(".aimed i")).to_have_text(["D", "3"])
    cell(page, 0, 0).press("ArrowRight")
    expect(page.locator(".aimed i")).to_have_text(["B", "1"])


def test_the_corner_counts_a_drag_until_it_is_let_go(page, url):
    page.goto(url)
    page.mouse.move(*centre(page, 0, 1))
    page.mouse.down()
    page.mouse.move(*centre(page, 0, 4))
    expect(page.locator(".corner")).to_have_attribute("data-length", "4")
    page.mouse.up()
    expect(page.locator("[data-length]")).to_have_count(0)


def test_undo_outlasts_a_reload_and_answers_its_key_after_a_click_on_a_tool(page, url):
    page.goto(url)
    drag(page, (0, 0), (0, 3))
    drag(page, (3, 0), (3, 1))
    settled(page)
    page.reload()
    page.get_by_role("button", name="Cross").click()
    page.keyboard.press("z")
    assert rows_on(page) == ["####???", *["???????"] * 3]
    page.get_by_role("button", name="Undo").click()
    page.keyboard.press("y")
    assert rows_on(page)[0] == "####???"


def test_undo_is_forgotten_once_the_game_has_moved_on_elsewhere(page, url):
    page.goto(url)
    drag(page, (0, 0), (0, 3))
    settled(page)
    referee.play(Attempt.objects.get(), 4, [Move("cross", 0, 0)])
    page.reload()
    assert rows_on(page)[0] == "x###???"
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_neither_a_drag_one_cell_too_long_nor_a_reset_wins(page, url):
    page.goto(url)
    drag(page, (0, 0), (0, 6))
    for column in (0, 2, 4, 6):
        cell(page, 2, column).click()
    drag(page, (3, 0), (3, 3))
    page.get_by_role("button", name="Reset").click()
    assert set(rows_on(page)) == {"???????"}
    assert Attempt.objects.values_list("outcome", "clicks").get() == ("playing", 7)


def test_a_number_dims_only_once_the_lines_own_marks_pin_it_down(page, url):
    page.goto(url)
    numbers = page.locator('[data-clue="column A"] b')
    cell(page, 2, 0).click()
    expect(numbers).to_have_class(["", ""])
    cell(page, 0, 0).click()
    expect(numbers).to_have_class(["pinned", ""])


def test_a_number_is_ticked_by_hand_and_stays_so(page, url):
    page.goto(url)
    numbers = page.locator('[data-clue="row 3"] b')
    numbers.nth(1).click()
    cell(page, 2, 0).press("4")
    page.reload()
    expect(numbers).to_have_class(["", "ticked", "", "ticked"])
    assert played(page) == []


def test_the_warning_of_a_line_that_cannot_fit_is_a_setting(page, url):
    page.goto(url)
    cell(page, 0, 3).click(button="right")
    expect(page.locator(".broken")).to_have_count(0)
    choose(page, {"Warn of a line": True})
    expect(page.locator(".broken")).to_have_attribute("data-clue", "row 1")


def test_a_what_if_costs_nothing_unless_it_is_kept_and_then_is_one_move(page, url):
    page.goto(url)
    page.get_by_role("button", name="What if").click()
    drag(page, (1, 0), (1, 2))
    page.reload()
    expect(page.locator(".supposed")).to_have_count(3)
    expect(page.locator('[data-clue="row 2"]')).to_contain_class("broken")
    page.get_by_role("button", name="Discard").click()
    assert (played(page), view_on(page)) == ([], "?" * 28)
    look(page)
    page.get_by_role("button", name="What if").click()
    for row, line in enumerate(PICTURE):
        for block in re.finditer("#+", line):
            drag(page, (row, block.start()), (row, block.end() - 1))
    assert played(page) == []
    page.get_by_role("button", name="Keep", exact=True).click()
    expect(page.get_by_text("Pure logic", exact=True)).to_be_visible()
    assert Attempt.objects.get().clicks == 1


def test_a_pause_covers_the_board_and_stops_the_clock_through_a_reload(any_screen, url):
    page = any_screen
    page.goto(url)
    cell(page, 0, 0).click()
    page.get_by_role("button", name="Pause").click()
    settled(page)
    elapsed = Attempt.objects.get().elapsed
    page.reload()
    expect(cell(page, 0, 0)).to_be_hidden()
    expect(page.locator("[data-clue] b").first).to_be_hidden()
    page.keyboard.press("z")
    assert (len(played(page)), Attempt.objects.get().elapsed) == (1, elapsed)
    page.get_by_role("button", name="Play on").click()
    cell(page, 0, 1).click()
    assert len(played(page)) == 2
    assert Attempt.objects.get().paused_at is None


def test_a_win_shows_the_picture_without_its_grid_and_can_be_shared(visitor, url):
    page = visitor(permissions=["clipboard-read", "clipboard-write"])
    page.goto(url)
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle)
    expect(cell(page, 1, 1)).to_have_css("border-right-width", "0px")
    expect(page.locator("[data-clue] b").first).to_be_hidden()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(f"I solved this 7×4 Nonogram on .*, by pure logic. {page.url}", shared)
