"""No move by accident: real touches and mouse presses, on a board whose mines are known."""

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from solver.core.play import Move
from solver.minesweeper.puzzle import neighbours_in
from tests.browser.acting import (
    Fingers,
    cell,
    centre,
    choose,
    expect_outcome,
    slow_down,
    spread,
    tap,
)
from tests.browser.boards import chordable, covered, played
from tests.playing import entry_of, onto_a_mine, stocked


@pytest.fixture
def entry(transactional_db):
    return entry_of(stocked("minesweeper/16x16-40", 1))


@pytest.fixture
def mine(entry):
    """One near the middle."""
    mines = [divmod(index, 16) for index, held in enumerate(entry.puzzle.layout) if held == "*"]
    return min(mines, key=lambda place: abs(place[0] - 8) + abs(place[1] - 6))


@pytest.mark.parametrize("tool", ["Reveal", "Flag"])
def test_a_long_press_flags_and_one_that_becomes_a_scroll_or_a_pinch_plays_nothing(
    small_phone, entry, mine, tool
):
    page = small_phone
    page.goto(entry.get_absolute_url())
    page.get_by_role("button", name=tool).tap()
    tap(page, *mine, hold=0.45)
    assert played(page) == [Move("flag", *mine)]
    place = centre(page, *mine)
    spread(Fingers(page).down(place).rest(0.45), place, [30, 40, 50, 60])
    x, y = centre(page, *mine)
    scrolled = page.locator(".viewport").evaluate("viewport => viewport.scrollLeft")
    finger = Fingers(page).down((x, y)).rest(0.45)
    for step in range(1, 8):
        finger.move((x - 10 * step, y))
    finger.up()
    assert played(page) == [Move("flag", *mine)]
    page.wait_for_function(f"() => document.querySelector('.viewport').scrollLeft > {scrolled}")


def test_holding_a_number_beside_a_wrong_flag_does_not_chord_though_a_tap_does(phone, entry):
    view = entry.game.rules.start(entry.puzzle)
    one, _ = next(found for found in chordable(entry.puzzle, view) if len(found[1]) == 1)
    around = neighbours_in(entry.puzzle.size)[one[0] * 16 + one[1]]
    safe = next(near for near in around if view[near] + entry.puzzle.layout[near] == "H.")
    phone.goto(entry.get_absolute_url())
    tap(phone, *divmod(safe, 16), hold=0.45)
    tap(phone, *one, hold=0.45)
    assert played(phone) == [Move("flag", *divmod(safe, 16))]
    tap(phone, *one)
    expect_outcome(phone, "lost")


def test_a_long_press_reveals_only_for_a_player_who_chose_that(phone, entry, mine):
    phone.goto(entry.get_absolute_url())
    choose(phone, {"a long press reveals": True})
    phone.reload()
    phone.get_by_role("button", name="Flag").tap()
    tap(phone, *mine, hold=0.45)
    expect_outcome(phone, "lost")


def test_a_tap_on_a_cell_too_small_for_a_finger_zooms_in_on_it(phone):
    entry = entry_of(stocked("minesweeper/30x30-99", 1))
    _, *mine = onto_a_mine(entry.puzzle)
    phone.goto(entry.get_absolute_url())
    tap(phone, *mine)
    assert played(phone) == []
    assert cell(phone, *mine).bounding_box()["width"] >= 32
    expect(cell(phone, *mine)).to_be_in_viewport()


def test_a_press_that_slips_keeps_its_cell_and_one_taken_off_the_board_is_dropped(page, entry):
    page.goto(entry.get_absolute_url())
    place = next(place for place in covered(entry) if place[1] < 15)
    box = cell(page, *place).bounding_box()
    border, y = box["x"] + box["width"], box["y"] + box["height"] / 2
    for end in ((border, 1), (border + 3, y)):
        page.mouse.move(border - 2, y)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
    assert played(page) == [Move("reveal", *place)]


def test_one_and_a_half_clicks_flag_and_chord(page, entry):
    view = entry.game.rules.start(entry.puzzle)
    number, [mine] = next(found for found in chordable(entry.puzzle, view) if len(found[1]) == 1)
    page.goto(entry.get_absolute_url())
    page.mouse.move(*centre(page, *mine))
    page.mouse.down(button="right")
    page.mouse.move(*centre(page, *number))
    page.mouse.down()
    page.mouse.up()
    page.mouse.up(button="right")
    assert played(page) == [Move("flag", *mine), Move("chord", *number)]


def test_a_double_click_is_one_move(page, entry):
    numbers = entry.puzzle.numbers
    safe = [place for place in covered(entry) if numbers[place[0] * 16 + place[1]] in "123"]
    page.goto(entry.get_absolute_url())
    slow_down(page)
    for place in safe[::20]:
        cell(page, *place).dblclick()
    assert played(page) == [Move("reveal", *place) for place in safe[::20]]


def test_a_click_with_no_press_as_a_screen_reader_sends_it_plays(page, entry, mine):
    page.goto(entry.get_absolute_url())
    cell(page, *mine).dispatch_event("click")
    assert played(page) == [Move("reveal", *mine)]


def test_a_double_click_on_try_again_begins_one_game(page, entry, mine):
    page.goto(entry.get_absolute_url())
    cell(page, *mine).click()
    expect_outcome(page, "lost")
    slow_down(page)
    page.get_by_role("button", name="Try again").dblclick()
    expect_outcome(page, "playing")
    go = page.locator("foothold-play").evaluate("play => play.session.go")
    assert (go["ordinal"], go["gestures"], Attempt.objects.count()) == (2, [], 1)
