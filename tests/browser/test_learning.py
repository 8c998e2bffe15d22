import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from puzzles.index.order import Order
from solver.core.profile import Grade
from solver.minesweeper.position import Position
from tests.browser.acting import (
    cell,
    click_to_win,
    entry_on,
    expect_outcome,
    open_in_dialog,
    settled,
    view_on,
)
from tests.minefields import agreeing
from tests.playing import entry_of

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shown(page):
    cells = page.locator("foothold-stepper [data-shows]")
    return cells.evaluate_all("cells => cells.map(cell => cell.dataset.shows).join('')")


@pytest.mark.parametrize("census", ["every_minesweeper", "every_nonogram"])
def test_hints_alone_win_an_evil_puzzle(page, census, request):
    shelf = Shelf(request.getfixturevalue(census))
    (entry,) = shelf.entries(shelf.select(order=Order.HARDEST)[:1])
    assert entry.profile.grade is Grade.EVIL
    page.goto(entry.get_absolute_url())
    while page.locator("foothold-play").get_attribute("data-outcome") == "playing":
        press(page, "Hint")
        press(page, "Tell me more")
        press(page, "Tell me more")
        expect(page.locator(".hint .reason")).to_be_visible()
        press(page, "Make the move")
        settled(page)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    expect(page.locator(".pure")).to_have_count(0)
    expect(page.get_by_text("No badge for pure logic")).to_be_visible()


def test_a_hint_takes_the_focus_until_it_is_put_away(page, mines):
    page.goto(mines.get_absolute_url())
    open_in_dialog(page)
    button = page.get_by_role("button", name="Hint", exact=True)
    for put_away in (lambda: press(page, "Put it away"), lambda: page.keyboard.press("Escape")):
        button.press("Enter")
        expect(page.get_by_role("button", name="Tell me more")).to_be_focused()
        put_away()
        expect(page.locator(".hint, .cited")).to_have_count(0)
        expect(button).to_be_visible()
        expect(page.locator("dialog [data-shows]:focus")).to_have_count(1)


def test_no_button_is_offered_before_it_works(page, mines):
    held = []
    page.route("**/games/minesweeper/input.js", lambda route: held.append(route))
    with page.expect_request("**/games/minesweeper/input.js"):
        page.goto(f"{mines.get_absolute_url()}1/", wait_until="commit")
    expect(page.locator("foothold-play .board")).to_be_visible()
    expect(page.locator("foothold-play").get_by_role("button")).to_have_count(0)
    page.unroute_all()
    page.get_by_role("button", name="Hint", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Tell me more")).to_be_focused()


@pytest.mark.usefixtures("seeded_deals")
def test_a_really_optimistic_game_is_won_by_clicking_anything_but_a_provable_mine(page):
    page.goto("/play/really-optimistic/5x4-8/")
    cell(page, 0, 0).click()
    settled(page)
    spared = 0
    while not (attempt := Attempt.objects.get()).is_over:
        seen = Position.of(attempt.puzzle, view_on(page))
        possible = set(seen.covered) - frozenset.intersection(*agreeing(seen))
        # The unluckiest choice there is: a cell that holds a mine just now, if any may be clicked.
        index = max(possible, key=lambda index: attempt.puzzle.layout[index] == "*")
        spared += attempt.puzzle.layout[index] == "*"
        cell(page, *divmod(index, 5)).click()
        settled(page)
    expect_outcome(page, "won")
    assert spared


def test_a_walkthrough_steps_by_buttons_keys_and_slider(page, series):
    entry = entry_of(series)
    start, steps = entry.game.rules.start(entry.puzzle), len(entry.certificate())
    page.goto(entry.get_absolute_url())
    page.get_by_role("link", name="Walkthrough").click()
    press(page, "Show the walkthrough")
    expect(page.locator("foothold-stepper:defined")).to_be_attached()
    title = page.locator("[data-title]").last
    expect(title).to_have_text("The start")
    press(page, "Next")
    expect(title).to_have_text(f"Step 1 of {steps}")
    expect(page.locator("[data-technique]:visible")).to_have_count(1)
    assert page.locator(".cited").count()
    assert page.locator(".settled").count()
    page.keyboard.press("End")
    assert shown(page) == entry.game.rules.solution(entry.puzzle)
    page.get_by_role("slider").fill("2")
    expect(title).to_have_text(f"Step 2 of {steps}")
    assert shown(page) != start
    page.keyboard.press("ArrowLeft")
    expect(title).to_have_text(f"Step 1 of {steps}")
    assert shown(page) == start


def test_a_lessons_example_is_won_in_place_and_its_replay_plays_and_pauses(page, nonograms):
    page.goto("/learn/nonogram/overlap/board/")
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle)
    page.clock.install()
    page.get_by_role("link", name="replay").click()
    expect(page.locator("foothold-stepper:defined")).to_be_attached()
    title = page.locator("[data-title]").last
    expect(title).to_have_text("The start")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    press(page, "Play")
    page.clock.run_for(100)
    press(page, "Pause")
    page.clock.run_for(60_000)
    expect(title).to_contain_text("Move 1 of")
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect(title).to_contain_text("Solved in")
    assert shown(page) == entry.game.rules.solution(entry.puzzle)


def test_at_my_level_keeps_to_the_filters_and_leads_on(page, mines):
    page.goto(f"{mines.get_absolute_url()}next/?grade=medium")
    page.get_by_label("How Next chooses").select_option("level")
    first = entry_on(page)
    click_to_win(page, first.game, first.puzzle)
    page.get_by_role("link", name="Next", exact=True).click()
    expect_outcome(page, "playing")
    second = entry_on(page)
    assert second.number != first.number
    expect(page.get_by_label("How Next chooses")).to_have_value("level")
    assert first.profile.grade is second.profile.grade is Grade.MEDIUM
