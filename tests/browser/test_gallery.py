import re

from playwright.sync_api import expect

from tests.browser.acting import click_to_win, drag, entry_on, open_in_dialog, settled
from tests.playing import PASSWORD


def test_a_guest_filters_wins_signs_up_and_sees_the_tick(page, every_minesweeper):
    page.goto("/")
    page.get_by_role("link", name="Minesweeper", exact=True).click()
    page.get_by_role("link", name="Every 5×5").click()
    page.get_by_role("checkbox", name="hard").check()
    expect(page.locator(".total")).to_contain_text("44,308 puzzles")
    expect(page).to_have_url(re.compile(r"/minesweeper/5x5/\?grade=hard$"))
    second = page.locator(".card").nth(1).get_attribute("data-subject")
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle, is_online=False)
    expect(page.locator("foothold-play")).to_have_attribute("data-subject", second)
    settled(page)
    expect(page.locator(".card.solved")).to_have_attribute("data-subject", entry.address)

    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("navigation", name="Account")).to_contain_text("ada")
    page.goto("/minesweeper/5x5/?grade=hard")
    expect(page.locator(".card.solved")).to_have_attribute("data-subject", entry.address)


def test_an_evil_nonogram_is_found_solved_by_dragging_and_shown(page, every_nonogram):
    page.goto("/nonogram/5x5/")
    page.get_by_role("checkbox", name="evil").check()
    expect(page.locator(".total")).to_contain_text("333,064 puzzles")
    page.get_by_role("checkbox", name="with No foothold").check()
    expect(page.locator(".total")).to_contain_text("1,056 puzzles")
    entry = entry_on(page)
    for row, line in enumerate(entry.puzzle.size.rows(entry.game.rules.solution(entry.puzzle))):
        for block in re.finditer("#+", line):
            drag(page, (row, block.start()), (row, block.end() - 1))
    expect(page.locator(".card.solved")).to_have_count(1)
    settled(page)
    page.reload()
    picture = page.locator(f'.card[data-subject="{entry.address}"] path.filled')
    expect(picture).to_be_visible()
    page.goto("/me/")
    expect(picture.first).to_be_visible()


def test_back_returns_to_the_same_filters_and_the_same_place(page, mines):
    page.goto("/minesweeper/4x4/")
    page.get_by_role("checkbox", name="medium").check()
    expect(page.locator(".total")).to_contain_text("2,312")
    for cards in (60, 90):
        page.locator(".card").last.scroll_into_view_if_needed()
        expect(page.locator(".card")).to_have_count(cards)
    deep = page.locator(".card").nth(50)
    deep.evaluate("card => card.scrollIntoView({block: 'center'})")
    subject = deep.get_attribute("data-subject")
    page.wait_for_timeout(400)
    page.goto("/accounts/login/")
    page.go_back()
    expect(page.locator(f'.card[data-subject="{subject}"]')).to_be_in_viewport()
    expect(page.get_by_role("checkbox", name="medium")).to_be_checked()
    page.go_back()
    expect(page.locator(".total")).to_contain_text("3,324")
    expect(page.get_by_role("checkbox", name="medium")).not_to_be_checked()


def test_closing_a_won_puzzle_gives_the_focus_to_its_ticked_card(page, mines):
    page.goto(mines.get_absolute_url())
    open_in_dialog(page, 3)
    entry = entry_on(page)
    click_to_win(page, entry.game, entry.puzzle)
    expect(page.locator(".card.solved")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".card.solved")).to_be_focused()


def test_signing_in_leads_back_to_the_same_page(page, mines, ada):
    page.goto("/minesweeper/4x4/?grade=easy&symmetry=mirror")
    url = page.url
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username or email").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You are signed in as ada.")).to_be_visible()
    assert page.url == url


def test_a_phones_filters_count_their_puzzles_and_fold_away(phone, mines):
    phone.goto("/minesweeper/4x4/")
    phone.get_by_role("link", name="Filters", exact=True).tap()
    phone.get_by_role("checkbox", name="medium").tap()
    show = phone.get_by_role("button", name="Show 2,312 puzzles")
    expect(show).to_be_in_viewport()
    show.tap()
    expect(phone.locator(".card").first).to_be_in_viewport()


def test_with_and_without_exclude_each_other(page, mines):
    page.goto("/minesweeper/4x4/?technique=chain")
    page.get_by_role("checkbox", name="without Chain").check()
    expect(page).to_have_url(re.compile(r"\?without=chain$"))


def test_a_number_that_the_series_lacks_is_explained(page, mines):
    page.goto("/minesweeper/4x4/")
    page.get_by_placeholder("Number").fill("99999")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("ends at number 3,324")


def test_cells_of_small_boards_are_large_enough_to_touch(phone, every_nonogram):
    phone.goto("/nonogram/5x5/1/")
    assert phone.locator("[data-shows]").first.bounding_box()["width"] >= 40
