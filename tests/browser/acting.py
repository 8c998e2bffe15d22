"""What a person does on a page."""

from playwright.sync_api import expect

from puzzles.catalogue import entry_at
from tests.playing import PASSWORD, winning_moves

expect.set_options(timeout=20_000)


def cell(page, row, column):
    return page.locator("foothold-play tbody tr").nth(row).locator("td").nth(column)


def centre(page, row, column):
    box = cell(page, row, column).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def view_on(page):
    cells = page.locator("foothold-play [data-shows]")
    return cells.evaluate_all("cells => cells.map(cell => cell.dataset.shows).join('')")


def settled(page):
    """Wait until the server has answered every move."""
    page.locator("foothold-play").evaluate("play => play.courier.delivered()")


def entry_on(page):
    return entry_at(page.locator("foothold-play").get_attribute("data-subject"))


def expect_outcome(page, outcome):
    expect(page.locator("foothold-play")).to_have_attribute("data-outcome", outcome)


def click_to_win(page, game, puzzle):
    for _, row, column in winning_moves(game, puzzle):
        cell(page, row, column).click()
    expect_outcome(page, "won")


def drag(page, start, end, button="left"):
    page.mouse.move(*centre(page, *start))
    page.mouse.down(button=button)
    page.mouse.move(*centre(page, *end), steps=3)
    page.mouse.up(button=button)


def touch(page, points, hold=0):
    """One finger, put down on the first point and lifted from the last."""
    screen = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(points):
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(hold * 1000)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def sign_in(page, username):
    page.goto("/accounts/login/")
    page.get_by_label("Username or email").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/" not in url)
