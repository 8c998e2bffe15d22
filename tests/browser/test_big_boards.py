"""Boards that are larger than their screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import (
    Fingers,
    cell,
    centre,
    drag,
    expect_outcome,
    look,
    play_on,
    spread,
    tap,
    touch,
    view_on,
)
from tests.browser.boards import covered, lattice, played, published
from tests.browser.conftest import SCREENS
from tests.playing import entry_of, stocked

pytestmark = pytest.mark.slow


def zoom(page, way, times):
    for _ in range(times):
        page.get_by_role("button", name=f"Zoom {way}").click()


def cell_size(page):
    return cell(page, 0, 0).bounding_box()["width"]


def scrolled(page):
    return page.locator(".viewport").evaluate("viewport => viewport.scrollLeft")


def is_clear(page, selector):
    """Whether the middle of each such element is on the screen with nothing over it."""
    return page.locator(selector).evaluate_all(
        """parts => parts.length > 0 && parts.every(part => {
            const { x, y, width, height } = part.getBoundingClientRect();
            return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })"""
    )


@pytest.mark.parametrize("in_dialog", [False, True])
def test_a_board_opens_whole_with_its_tools_and_zoomed_takes_the_screen(small_phone, in_dialog):
    page, url = small_phone, published(lattice(21))
    page.goto(url.removesuffix("1/") if in_dialog else url)
    if in_dialog:
        page.locator("a.card").tap()
    screen = page.viewport_size
    for _ in ("fitted", "zoomed"):
        expect(play_on(page).get_by_role("button", name="Zoom in")).to_be_in_viewport(ratio=1)
        expect(page.locator(".viewport")).to_be_in_viewport(ratio=0.99)
        assert is_clear(page, "foothold-play :is(.toolbar, .dock) button:visible")
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
        if not scrolled(page):
            assert is_clear(page, "[data-shows], .clue b")
            zoom(page, "in", 4)
    assert page.locator(".viewport").bounding_box()["height"] > 0.8 * screen["height"]


def test_the_zoom_buttons_stay_under_the_finger(any_screen):
    page = any_screen
    page.goto(entry_of(stocked("minesweeper/30x16-99", 1)).get_absolute_url())
    button = play_on(page).get_by_role("button", name="Zoom in")
    expect(button).to_be_in_viewport(ratio=1)
    page.evaluate("new Promise(requestAnimationFrame)")
    place = button.bounding_box()
    for way in ("in", "out"):
        zoom(page, way, 5)
        assert button.bounding_box() == pytest.approx(place, abs=5)


def test_the_longest_clues_are_whole_however_the_board_is_zoomed_and_scrolled(small_phone):
    page = small_phone
    page.goto(published(lattice(45)))
    zoom(page, "in", 12)
    page.locator(".viewport").evaluate("viewport => viewport.scrollTo(9999, 9999)")
    assert is_clear(page, ':is([data-clue="row 44"], [data-clue="column AR"]) b')
    tap(page, 44, 44)
    assert view_on(page).endswith("#")


def test_expert_stands_up_on_an_upright_screen_and_every_cell_keeps_its_name(visitor):
    page, entry = visitor(**SCREENS["upright"]), entry_of(stocked("minesweeper/30x16-99", 1))
    page.goto(entry.get_absolute_url())
    expect(page.get_by_role("button", name="Flag")).to_be_in_viewport(ratio=1)
    assert cell_size(page) >= 17
    assert is_clear(page, "[data-shows]")
    (x, y), heads = centre(page, 4, 2), page.locator(".board th")
    assert heads.get_by_text("C", exact=True).bounding_box()["y"] == pytest.approx(y, abs=10)
    assert heads.get_by_text("5", exact=True).bounding_box()["x"] == pytest.approx(x, abs=10)
    cell(page, 4, 2).press("ArrowDown")
    expect(cell(page, 4, 3)).to_be_focused()
    assert centre(page, 4, 3) == pytest.approx((x, y + cell_size(page)), abs=1)
    place = next(place for place in covered(entry) if place[0] != place[1])
    page.mouse.move(*centre(page, 15, 29))
    page.mouse.down()
    page.mouse.move(*centre(page, *place))
    page.mouse.up()
    assert played(page) == [("reveal", *place)]


def test_the_pad_marks_the_very_cell_that_is_aimed_at_and_draws_while_held(visitor):
    page = visitor(**SCREENS["upright"])
    page.goto(published(lattice(31)))
    page.get_by_role("button", name="Aim", exact=True).tap()
    look(page)
    tap(page, 20, 10)
    page.get_by_role("button", name="Aim right").tap()
    assert played(page) == []
    expect(page.locator(".pad p")).to_contain_text("Row 21, clue 31")
    boxes = (page.locator(one).bounding_box() for one in ("[data-mark]", "[data-arrow=ArrowRight]"))
    mark, right = ((box["x"] + 20, box["y"] + 20) for box in boxes)
    touch(page, [mark])
    assert played(page) == [("fill", 20, 11)]
    touch(page, [right])
    Fingers(page).down(mark).down(mark, right).up()
    assert played(page)[1:3] == [("fill", 20, 12), ("fill", 20, 13)]


def test_a_tap_marks_while_a_hint_has_the_place_of_the_pad(small_phone):
    page = small_phone
    page.goto(published(lattice(31)))
    page.get_by_role("button", name="Aim", exact=True).tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hint")).to_be_visible()
    expect(page.locator(".pad")).to_be_hidden()
    # The cells are too small for a finger, so the first tap zooms.
    cell(page, 0, 2).tap()
    look(page)
    cell(page, 0, 2).tap()
    assert played(page) == [("fill", 0, 2)]


def test_a_pinch_zooms_about_the_fingers_paints_nothing_and_is_remembered(small_phone):
    page = small_phone
    page.goto(published(lattice(21)))
    fitted, (x, y) = cell_size(page), centre(page, 10, 8)
    spread(Fingers(page).down((x, y)), (x, y), range(40, 121, 20))
    assert cell_size(page) == pytest.approx(3 * fitted, abs=2)
    assert is_clear(page, "tbody tr:nth-child(11) td:nth-child(11)")
    assert (played(page), page.evaluate("visualViewport.scale")) == ([], 1)
    page.reload()
    settled_size = play_on(page).evaluate("play => play.board.cellSize")
    assert settled_size == pytest.approx(3 * fitted, abs=2)
    zoom(page, "out", 8)
    assert cell_size(page) == fitted


def test_a_drag_past_the_edge_fills_only_what_it_has_scrolled_into_view(small_phone):
    page = small_phone
    page.goto(published(lattice(21)))
    zoom(page, "in", 6)
    page.locator(".viewport").evaluate("viewport => viewport.scrollTo(9999, 0)")
    start, (x, y) = scrolled(page), centre(page, 0, 19)
    finger = Fingers(page).down((x, y)).move((x - 30, y)).move((2, y))
    first_filled = """() => {
        const { board } = document.querySelector("foothold-play");
        return board.boxOf([board.cells[board.view.indexOf("#")]]).right - board.visible.left;
    }"""
    assert page.evaluate(first_filled) > 0
    page.wait_for_function("() => document.querySelector('.viewport').scrollLeft === 0")
    finger.up()
    assert start > 0
    assert view_on(page)[:22] == "#" * 20 + "??"


def test_the_scroll_tool_scrolls_with_a_mouse_and_is_not_remembered(page):
    page.goto(published(lattice(21)))
    zoom(page, "in", 4)
    page.get_by_role("button", name="Scroll").click()
    before = scrolled(page)
    drag(page, (10, 11), (10, 9))
    assert (played(page), scrolled(page) > before) == ([], True)
    page.reload()
    expect(play_on(page)).to_have_attribute("data-tool", "fill")


@pytest.mark.parametrize("series", ["minesweeper/30x16-99", "nonogram/15x15"])
def test_a_hint_shows_its_cells_its_conclusion_and_its_button_together(any_screen, series):
    page = any_screen
    page.goto(entry_of(stocked(series, 1)).get_absolute_url())
    zoom(page, "in", 6)
    page.locator(".viewport").evaluate("viewport => viewport.scrollTo(9999, 9999)")
    page.get_by_role("button", name="Hint").click()
    for _ in ("the technique", "the reason"):
        look(page)
        page.get_by_role("button", name="Tell me more").click()
    expect(page.locator(".conclusion")).to_be_in_viewport(ratio=0.99)
    assert is_clear(page, ".settled, .cited, .conclusion > *")
    page.get_by_role("button", name="Make the move").click()
    assert played(page)


def test_a_finished_picture_is_seen_whole(small_phone):
    page = small_phone
    page.goto(published(["#" * 30, "x" * 30]))
    zoom(page, "in", 5)
    cell(page, 0, 0).press("Space")
    for _ in range(29):
        page.keyboard.press("Shift+ArrowRight")
    expect_outcome(page, "won")
    assert is_clear(page, "[data-shows]")
    expect(page.get_by_role("link", name="Next", exact=True)).to_be_in_viewport()
