import re
import time

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from solver.minesweeper import rules
from solver.minesweeper.puzzle import neighbours_in
from solver.play import Move
from tests.browser.acting import cell, centre, expect_outcome, settled, touch, view_on
from tests.playing import entry_of, onto_a_mine, stocked, winning_moves


@pytest.fixture
def entry(transactional_db):
    return entry_of(stocked("minesweeper/16x16-40", 1))


def covered(entry):
    view = entry.game.start(entry.puzzle)
    return [divmod(i, entry.puzzle.size.width) for i, shows in enumerate(view) if shows == "H"]


def played():
    return Attempt.objects.get(current=True).moves


def chordable(puzzle, view):
    """Each number that has a safe cell left to open, with its unflagged mines."""
    for index, around in enumerate(neighbours_in(puzzle.size)):
        left = [near for near in around if view[near] == "H"]
        mines = [divmod(near, puzzle.size.width) for near in left if puzzle.layout[near] == "*"]
        if view[index].isdigit() and len(mines) < len(left):
            yield divmod(index, puzzle.size.width), mines


def test_twenty_quick_clicks_on_a_slow_line_all_land_once_and_in_order(page, entry):
    page.goto(entry.get_absolute_url())
    places = covered(entry)[:20]
    points = [centre(page, *place) for place in places]
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", slow)
    for point in points:
        page.mouse.click(*point, button="right")
    assert view_on(page).count("F") == 20
    settled(page)
    assert played() == [Move("flag", *place) for place in places]
    expect(page.get_by_label("Mines left")).to_have_text("20")


def test_an_expert_board_is_won_by_chording(page, transactional_db):
    entry = entry_of(stocked("minesweeper/30x16-99", 1))
    puzzle, view = entry.puzzle, entry.game.start(entry.puzzle)
    page.goto(entry.get_absolute_url())
    (left, top), (next_left, next_top) = centre(page, 0, 0), centre(page, 1, 1)

    def click(move):
        x, y = left + move.column * (next_left - left), top + move.row * (next_top - top)
        page.mouse.click(x, y, button="right" if move.action == "flag" else "left")
        return rules.apply(puzzle, view, move)

    while rules.outcome(puzzle, view) == "playing":
        if found := next(chordable(puzzle, view), None):
            for mine in found[1]:
                view = click(Move("flag", *mine))
            view = click(Move("chord", *found[0]))
        else:
            walled_in = next(i for i, c in enumerate(view) if c + puzzle.layout[i] == "H.")
            view = click(Move("reveal", *divmod(walled_in, 30)))
        settled(page)
    expect_outcome(page, "won")
    expect(page.get_by_text("3BV/s")).to_be_visible()
    assert sum(move.action == "chord" for move in played()) > 50


@pytest.mark.parametrize("buttons", [["middle"], ["left", "right"], ["right", "left"]])
def test_a_chord_needs_its_flags_whichever_buttons_make_it(page, entry, buttons):
    number, mines = next(chordable(entry.puzzle, entry.game.start(entry.puzzle)))
    page.goto(entry.get_absolute_url())

    def chord():
        page.mouse.move(*centre(page, *number))
        for act in (page.mouse.down, page.mouse.up):
            for button in buttons:
                act(button=button)

    chord()
    for mine in mines:
        cell(page, *mine).click(button="right")
    chord()
    settled(page)
    assert played() == [*(Move("flag", *mine) for mine in mines), Move("chord", *number)]


def test_flag_mode_is_remembered(page, entry):
    page.goto(entry.get_absolute_url())
    page.get_by_role("button", name="Flag").click()
    page.reload()
    cell(page, *covered(entry)[0]).click()
    settled(page)
    assert played() == [Move("flag", *covered(entry)[0])]


def test_a_long_press_flags_and_a_scroll_plays_nothing(phone, entry):
    phone.goto(entry.get_absolute_url())
    place = next((row, column) for row, column in covered(entry) if 4 < column < 9 and row < 10)
    # After the frame in which the board scrolls to its start.
    phone.evaluate("new Promise(requestAnimationFrame)")
    phone.locator(".viewport").evaluate("viewport => viewport.scrollTo(0, 0)")
    x, y = centre(phone, *place)
    touch(phone, [(x, y)], hold=0.7)
    touch(phone, [(x - step * 15, y) for step in range(10)])
    time.sleep(0.5)
    settled(phone)
    assert played() == [Move("flag", *place)]
    assert phone.locator(".viewport").evaluate("viewport => viewport.scrollLeft") > 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_first_number_at_the_edge_of_a_phone_is_brought_to_the_middle(phone):
    series = stocked("minesweeper/30x16-99", 40)
    for entry in Shelf(series).entries(range(1, 41)):
        row, column = divmod(re.search("[1-8]", entry.game.start(entry.puzzle)).start(), 30)
        if column == 9:
            break
    assert column == 9
    phone.goto(entry.get_absolute_url())
    for beside in (column - 3, column + 3):
        expect(cell(phone, row, beside)).to_be_in_viewport(ratio=0.9)


def test_a_loss_on_a_phone_keeps_the_mine_and_the_way_on_in_view(phone, entry):
    phone.goto(entry.get_absolute_url())
    width = entry.puzzle.size.width
    mines = [divmod(index, width) for index, held in enumerate(entry.puzzle.layout) if held == "*"]
    start = entry.puzzle.record()["start"][1]
    furthest = max(mines, key=lambda place: (abs(place[1] - start), place[0]))
    cell(phone, *furthest).tap()
    expect(phone.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=1)
    expect(cell(phone, *furthest)).to_be_in_viewport()
    phone.get_by_text("Show me why").tap()
    expect(phone.locator(".result .reason")).to_be_visible()


def test_a_loss_a_retry_and_a_win_by_keyboard_alone(page, mines):
    entry = entry_of(mines)
    page.goto(entry.get_absolute_url())

    def press_on(row, column):
        for key in ["PageUp", "Home", *["ArrowDown"] * row, *["ArrowRight"] * column, "Space"]:
            page.keyboard.press(key)

    cell(page, 0, 0).focus()
    _, *mine = onto_a_mine(entry.puzzle)
    press_on(*mine)
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    assert cell(page, *mine).get_attribute("aria-label").endswith("exploded mine")
    page.keyboard.press("Enter")
    expect_outcome(page, "playing")
    for _, row, column in winning_moves(entry.game, entry.puzzle):
        press_on(row, column)
        settled(page)
        if page.get_by_role("heading", name="Solved").is_visible():
            break
    expect(page.get_by_role("link", name="Next unsolved")).to_be_focused()


def test_a_failed_request_is_shown_and_its_moves_outlast_a_reload(page, entry):
    first, second, *_ = covered(entry)
    page.goto(entry.get_absolute_url())
    page.route("**/moves/", lambda route: route.fulfill(status=503))
    cell(page, *first).click(button="right")
    expect(page.get_by_text("error 503")).to_be_visible()
    page.unroute("**/moves/")
    expect(page.get_by_text("error 503")).to_be_hidden()
    page.route("**/moves/", lambda route: route.abort())
    cell(page, *second).click(button="right")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    page.reload()
    page.unroute("**/moves/")
    settled(page)
    assert played() == [Move("flag", *first), Move("flag", *second)]


def test_a_second_tab_catches_up(page, entry):
    first, second, *_ = covered(entry)
    page.goto(entry.get_absolute_url())
    other = page.context.new_page()
    other.goto(entry.get_absolute_url())
    cell(page, *first).click(button="right")
    settled(page)
    cell(other, *second).click(button="right")
    expect(other.get_by_text("has caught up")).to_be_visible()
    assert view_on(other) == view_on(page)
    assert played() == [Move("flag", *first)]
