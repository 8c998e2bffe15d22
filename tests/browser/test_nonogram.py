import re

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from puzzles.publishing import publish
from solver.grid import Size
from solver.limits import COMMAND_BUDGET
from solver.nonogram.puzzle import Nonogram
from solver.vetting import vet
from tests.browser.acting import cell, centre, drag, expect_outcome, settled, touch, view_on
from tests.playing import entry_of

PICTURE = ["#######", "xxxxxxx", "#x#x#x#", "###xxxx"]


def published(rows):
    puzzle = Nonogram.from_picture(Size(len(rows[0]), len(rows)), "".join(rows))
    [(series, number, _)] = publish([vet(puzzle.record(), COMMAND_BUDGET)])
    return entry_of(series, number).get_absolute_url()


@pytest.fixture
def url(transactional_db):
    """Not square, and with an empty line."""
    return published(PICTURE)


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


def test_crossing_out_a_finished_line_is_a_setting(page, url):
    page.goto(url)
    page.get_by_text("How to play").click()
    page.get_by_label("Cross out the rest").check()
    page.reload()
    drag(page, (3, 0), (3, 2))
    assert rows_on(page)[3] == "###xxxx"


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


def test_long_clues_stay_whole_and_clicks_land_true_after_a_zoom(phone, transactional_db):
    comb = ["#" * 25, *["#x" * 12 + "#", "#" * 25] * 9]
    phone.goto(published(comb))
    for zoom in ("Zoom in", "Zoom out", "Zoom out", "Zoom out"):
        phone.get_by_role("button", name=zoom).tap()
        cut_off = phone.locator(".board th").evaluate_all(
            """heads => heads.filter(head => [...head.querySelectorAll("b")].some(block => {
                const [inner, outer] = [block, head].map(one => one.getBoundingClientRect());
                return inner.left < outer.left - 1 || inner.top < outer.top - 1;
            })).length"""
        )
        assert cut_off == 0
        cell(phone, 15, 20).tap()
        assert view_on(phone).index("#") == 15 * 25 + 20
        phone.get_by_role("button", name="Undo").tap()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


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


def test_a_finished_picture_shrinks_to_fit_a_phone(phone, transactional_db):
    phone.goto(published(["#" * 30, "x" * 30]))
    cell(phone, 0, 0).press("Space")
    for _ in range(29):
        phone.keyboard.press("Shift+ArrowRight")
    expect_outcome(phone, "won")
    for column in (0, 29):
        expect(cell(phone, 0, column)).to_be_in_viewport()


def test_a_large_boards_tools_share_one_row_on_a_phone(phone, transactional_db):
    phone.goto(published(["#" * 20] * 20))
    boxes = [tool.bounding_box() for tool in phone.locator(".toolbar button").all()]
    assert len({box["y"] for box in boxes}) == 1
    assert all(box["width"] >= 40 and box["x"] + box["width"] <= 390 for box in boxes)
