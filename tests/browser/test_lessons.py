import pytest
from playwright.sync_api import expect

from gallery.learn.ratings.models import Rating
from tests.browser.acting import click_to_win, entry_on, look, touch
from tests.browser.test_training import cell_of, drill_on, is_first_tool
from tests.drilling import right_move

pytestmark = pytest.mark.slow


def test_a_step_is_done_on_a_phone_by_its_one_main_action_and_says_so_at_the_win(visitor, mines):
    page = visitor(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)

    def go_on(words):
        action = page.locator(".button.primary:visible")
        expect(action).to_have_text(words)
        expect(action).to_be_in_viewport(ratio=1)
        action.tap()

    page.goto("/learn/")
    go_on("Begin with Counting")
    go_on("Try 3 drills")
    for done, onward in enumerate(("Next", "Next", "Now a real board"), 1):
        drill = drill_on(page, mines.kind)
        move = right_move(drill)
        box = cell_of(page, drill, move).bounding_box()
        touch(page, [(box["x"] + 9, box["y"] + 9)], hold=0 if is_first_tool(drill, move) else 0.6)
        expect(page.locator(".parts i.done")).to_have_count(done)
        go_on(onward)
    entry = entry_on(page)
    page.get_by_role("link", name="Walkthrough").tap()
    page.get_by_role("link", name="Back to the lesson").tap()
    assert entry_on(page) == entry
    click_to_win(page, entry.game, entry.puzzle)
    expect(page.get_by_text("Step done. 1 of 8 so far.")).to_be_in_viewport()
    expect(page.locator(".parts b.done")).to_have_count(1)
    go_on("Next: 1-1")
    expect(page.get_by_role("heading", level=1)).to_contain_text("1-1")


def test_next_counts_as_a_skip_only_at_a_board_that_was_chosen_at_the_level(page, mines):
    page.goto(f"/{mines.slug}/1/")
    first = entry_on(page)
    click_to_win(page, first.game, first.puzzle)
    page.goto(f"/{mines.slug}/2/")
    page.get_by_label("How Next chooses").select_option("level")
    page.get_by_role("link", name="Next", exact=True).click()
    page.wait_for_url("**via=level")
    skipped = entry_on(page)
    look(page)
    with page.expect_response("**/train/skip/"):
        page.get_by_role("link", name="Next", exact=True).click()
    assert Rating.objects.get().lost == [skipped.address]
