"""What a person does on a page."""

import time

from playwright.sync_api import expect

from puzzles.catalogue import entry_at
from tests.playing import PASSWORD, winning_moves

expect.set_options(timeout=20_000)


def play_on(page):
    """The game, once it takes input."""
    return page.locator("foothold-play[data-ready]")


def cell(page, row, column):
    return play_on(page).locator("tbody tr").nth(row).locator("td").nth(column)


def centre(page, row, column):
    box = cell(page, row, column).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def view_on(page):
    cells = "[...play.querySelectorAll('[data-shows]')]"
    return play_on(page).evaluate(f"play => {cells}.map(cell => cell.dataset.shows).join('')")


def settled(page):
    """Wait until the server has answered every move."""
    play_on(page).evaluate(
        """async ({session}) => {
            for (let tries = 0; !(await session.outbox.deliver()); tries++) {
                if (tries > 100) throw new Error("The moves cannot be delivered.");
                await new Promise(resolve => setTimeout(resolve, 100));
            }
        }"""
    )


def look(page):
    """Take in what has changed, as a person does. A quicker press would be meant for what was."""
    page.wait_for_timeout(520)


def open_in_dialog(page, number=1):
    """A small board is played on its wall, and opens over it only when asked for by number."""
    expect(play_on(page)).to_be_attached()
    if not page.get_by_placeholder("Number").is_visible():
        page.get_by_role("link", name="Filters", exact=True).click()
    page.get_by_placeholder("Number").fill(str(number))
    page.keyboard.press("Enter")
    expect(page.locator("#theatre foothold-play")).to_be_visible()
    expect(page.locator(".card.live")).to_have_count(0)
    look(page)


def choose(page, settings):
    """Open the settings from a board, and switch some on or off by their labels."""
    play_on(page).get_by_role("link", name="Settings").click()
    look(page)
    for label, is_on in settings.items():
        page.get_by_label(label).set_checked(is_on)
    page.get_by_role("button", name="Done").click()
    look(page)


def entry_on(page):
    return entry_at(page.locator("foothold-play").get_attribute("data-subject"))


def expect_outcome(page, outcome):
    expect(page.locator("foothold-play")).to_have_attribute("data-outcome", outcome)
    settled(page)
    look(page)


def click_to_win(page, game, puzzle, is_online=True):
    for _, row, column in winning_moves(game, puzzle):
        if cell(page, row, column).get_attribute("data-shows") == game.rules.blank(puzzle)[0]:
            cell(page, row, column).click()
    if is_online:
        expect_outcome(page, "won")


def solve(page, entry, by_touch=False):
    """Make the winning moves on a board that is whole on the screen, and wait for nothing."""
    game, puzzle, view = entry.game, entry.puzzle, view_on(page)
    cells = play_on(page).locator("[data-shows]")
    boxes = cells.evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().toJSON())")
    press = page.touchscreen.tap if by_touch else page.mouse.click
    for move in winning_moves(game, puzzle):
        if view != (view := game.rules.apply(puzzle, view, move)):
            box = boxes[move.index_in(puzzle.size)]
            press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert play_on(page).get_attribute("data-outcome") == "won"


def drag(page, start, end, button="left"):
    page.mouse.move(*centre(page, *start))
    page.mouse.down(button=button)
    page.mouse.move(*centre(page, *end), steps=3)
    page.mouse.up(button=button)


class Fingers:
    """Real touches, each stamped with its own time, so that a busy machine makes none long."""

    def __init__(self, page):
        self.page, self.screen, self.now = page, page.context.new_cdp_session(page), time.time()

    def send(self, kind, points):
        self.now += 0.016
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": touches, "timestamp": self.now}
        self.screen.send("Input.dispatchTouchEvent", event)
        return self

    def down(self, *points):
        return self.send("touchStart", points)

    def move(self, *points):
        return self.send("touchMove", points)

    def rest(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)
        self.now += seconds
        return self

    def up(self):
        return self.send("touchEnd", [])


def touch(page, points, hold=0):
    """One finger, put down on the first point and lifted from the last."""
    finger = Fingers(page).down(points[0])
    for point in points[1:]:
        finger.move(point)
    finger.rest(hold).up()


def tap(page, row, column, hold=0):
    touch(page, [centre(page, row, column)], hold)


def spread(fingers, middle, gaps):
    """Pinch, with one finger on a point and the other each of some distances to its right."""
    x, y = middle
    fingers.down(middle, (x + gaps[0], y))
    for gap in gaps[1:]:
        fingers.move(middle, (x + gap, y))
    fingers.up()


def slow_down(page, latency=200):
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds})


def sign_in(page, username):
    page.goto("/accounts/login/")
    page.get_by_label("Username or email").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/" not in url)
