import pytest
from django.utils import timezone
from playwright.sync_api import expect

from gallery.play.models import Attempt
from solver.core.grid import cell_name
from solver.core.play import Move
from solver.minesweeper import rules
from tests.browser.acting import (
    cell,
    centre,
    click_to_win,
    expect_outcome,
    play_on,
    settled,
    slow_down,
    view_on,
)
from tests.browser.boards import chordable, covered, played
from tests.playing import entry_of, onto_a_mine, stocked, winning_moves

pytestmark = pytest.mark.slow


@pytest.fixture
def entry(transactional_db):
    return entry_of(stocked("minesweeper/16x16-40", 1))


def test_twenty_quick_clicks_on_a_slow_line_all_land_once_and_in_order(page, entry):
    page.goto(entry.get_absolute_url())
    places = covered(entry)[:20]
    points = [centre(page, *place) for place in places]
    slow_down(page)
    for point in points:
        page.mouse.click(*point, button="right")
    assert view_on(page).count("F") == 20
    assert played(page) == [Move("flag", *place) for place in places]
    expect(page.get_by_label("Mines left")).to_have_text("20")


def test_an_expert_board_is_won_by_chording(page, transactional_db):
    entry = entry_of(stocked("minesweeper/30x16-99", 1))
    puzzle, view = entry.puzzle, entry.game.rules.start(entry.puzzle)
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
    expect_outcome(page, "won")
    expect(page.locator(".result .figures")).to_contain_text("Time")
    assert sum(move.action == "chord" for move in played(page)) > 50


@pytest.mark.parametrize("buttons", [["middle"], ["left", "right"], ["right", "left"]])
def test_a_chord_needs_its_flags_whichever_buttons_make_it(page, entry, buttons):
    number, mines = next(chordable(entry.puzzle, entry.game.rules.start(entry.puzzle)))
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
    assert played(page) == [*(Move("flag", *mine) for mine in mines), Move("chord", *number)]


def test_flag_mode_is_remembered(page, entry):
    page.goto(entry.get_absolute_url())
    page.get_by_role("button", name="Flag").click()
    page.reload()
    cell(page, *covered(entry)[0]).click()
    assert played(page) == [Move("flag", *covered(entry)[0])]


def test_a_remembered_flag_mode_still_reveals_with_the_first_click_of_free_play(page, entry):
    page.goto(entry.get_absolute_url())
    page.get_by_role("button", name="Flag").click()
    page.goto("/play/no-guess/9x9-10/")
    cell(page, 4, 4).click()
    expect(cell(page, 4, 4)).to_have_attribute("data-shows", "0")


def test_a_loss_a_retry_and_a_win_by_keyboard_alone(page, mines):
    entry = entry_of(mines)
    page.goto(entry.get_absolute_url())

    def press_on(row, column):
        for key in ["PageUp", "Home", *["ArrowDown"] * row, *["ArrowRight"] * column, "Space"]:
            page.keyboard.press(key)

    cell(page, 0, 0).focus()
    _, *mine = onto_a_mine(entry.puzzle)
    press_on(*mine)
    expect_outcome(page, "lost")
    page.keyboard.press("Space")
    expect(cell(page, *mine)).to_be_focused()
    assert cell(page, *mine).get_attribute("aria-label").endswith("exploded mine")
    page.keyboard.press("r")
    expect_outcome(page, "playing")
    for _, row, column in winning_moves(entry.game, entry.puzzle):
        press_on(row, column)
        settled(page)
        if page.get_by_role("heading", name="Solved").is_visible():
            break
    expect(page.get_by_role("link", name="Next", exact=True)).to_be_focused()


def begin_closed(page, entry):
    """Make the page's game a closed one, as a race is."""
    page.goto(entry.get_absolute_url())
    play_on(page).evaluate("play => play.session.save()")
    Attempt.objects.update(covered=True, ranked=True, started_at=timezone.now())
    page.reload()


def test_a_failed_request_of_a_closed_game_is_shown_and_its_moves_outlast_a_reload(page, entry):
    first, second, *_ = covered(entry)
    begin_closed(page, entry)
    page.route("**/attempts/", lambda route: route.fulfill(status=503))
    cell(page, *first).click(button="right")
    expect(page.get_by_text("error 503")).to_be_visible()
    page.unroute("**/attempts/")
    expect(page.get_by_text("error 503")).to_be_hidden()
    page.route("**/attempts/", lambda route: route.abort())
    cell(page, *second).click(button="right")
    expect(page.get_by_text("That needs the server")).to_be_visible()
    page.reload()
    page.unroute("**/attempts/")
    assert played(page) == [Move("flag", *first), Move("flag", *second)]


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
    assert played(page) == [Move("flag", *first)]


def test_what_counting_proves_is_painted_with_the_network_cut_and_the_rest_waits(page, entry):
    puzzle, view = entry.puzzle, entry.game.rules.start(entry.puzzle)
    told = entry.game.rules.ahead(puzzle, view)
    safe = [place for place in covered(entry) if puzzle.layout[place[0] * 16 + place[1]] == "."]
    known = [place for place in safe if told[place[0] * 16 + place[1]] != "H"]
    unknown = next(place for place in safe if place not in known)
    begin_closed(page, entry)
    settled(page)
    page.context.set_offline(True)
    cell(page, *unknown).click()
    for place in known:
        if view[place[0] * 16 + place[1]] == "H":
            cell(page, *place).click()
            view = rules.apply(puzzle, view, Move("reveal", *place))
            assert view_on(page).replace("P", "H") == view
    assert view == told
    expect(cell(page, *unknown)).to_have_attribute("data-shows", "P")
    page.context.set_offline(False)
    assert played(page)[0] == Move("reveal", *unknown)
    assert view_on(page) == rules.apply(puzzle, view, Move("reveal", *unknown))


def test_a_chord_on_a_number_that_has_not_come_yet_is_kept(page, entry):
    puzzle = entry.puzzle
    told = entry.game.rules.ahead(puzzle, entry.game.rules.start(puzzle))
    number, mines = next(
        found
        for index, shows in enumerate(puzzle.numbers)
        if told[index] == "H" and shows in "12"
        for found in chordable(puzzle, told[:index] + shows + told[index + 1 :])
        if found[0] == divmod(index, 16)
    )
    begin_closed(page, entry)
    settled(page)
    page.context.set_offline(True)
    for mine in mines:
        cell(page, *mine).click(button="right")
    cell(page, *number).click(click_count=3)
    page.context.set_offline(False)
    assert played(page)[len(mines) :] == [Move("reveal", *number), Move("chord", *number)]
    assert Attempt.objects.get().clicks == len(mines) + 2


def test_why_a_game_was_lost_is_help_that_the_next_result_names(any_screen, mines):
    page, entry = any_screen, entry_of(mines)
    page.goto(entry.get_absolute_url())
    _, *mine = onto_a_mine(entry.puzzle)
    cell(page, *mine).click()
    for part in (page.get_by_role("button", name="Try again"), cell(page, *mine)):
        expect(part).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".settled")).to_have_count(0)
    page.get_by_role("button", name="Show me why").click()
    expect(page.locator(".hint .look")).to_contain_text(cell_name(*mine))
    expect(page.locator(".slipped")).to_have_attribute("data-shows", "H")
    page.get_by_role("button", name="What could I have played?").click()
    expect(page.locator(".hint .look")).to_contain_text("Instead")
    expect(page.locator(".cited").first).to_be_in_viewport()
    page.get_by_role("button", name="Try again").click()
    expect_outcome(page, "playing")
    expect(page.locator(".slipped, .pencil")).to_have_count(0)
    click_to_win(page, entry.game, entry.puzzle)
    expect(page.locator(".result")).to_contain_text("You had 2 steps from a review")
