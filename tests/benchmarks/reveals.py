"""How soon Chromium paints a reveal on a slow line: python -m tests.benchmarks.reveals

Expert boards are played in the order of their proofs, at five reveals a second and with no time
out for flags. A reveal is timed from the mouse's release to the frame that shows its number.
"""

import os
import shutil
import sys
import time
from statistics import median

from tests.benchmarks import scratch  # isort: skip

from django.test.testcases import LiveServerThread
from playwright.sync_api import sync_playwright

from tests.browser.acting import centre, expect_outcome, slow_down
from tests.playing import entry_of, stocked, winning_moves

BOARDS = 3
LATENCY, PACE, SOON = 200, 0.2, 50
TARGET = 0.85

STOPWATCH = """() => {
    const released = new Map();
    window.waits = [];
    addEventListener("pointerup", event => released.set(event.target, event.timeStamp), true);
    new MutationObserver(changes => {
        for (const { target } of changes.filter(change => released.has(change.target))) {
            requestAnimationFrame(() => waits.push(performance.now() - released.get(target)));
        }
    }).observe(document.body, { subtree: true, attributeFilter: ["data-shows"] });
}"""


def reveals_of(entry):
    """Without those that a cascade has made already."""
    view = entry.game.rules.start(entry.puzzle)
    for move in winning_moves(entry.game, entry.puzzle):
        before, view = view, entry.game.rules.apply(entry.puzzle, view, move)
        if view != before:
            yield move


def waits_in(page, entry):
    reveals = list(reveals_of(entry))
    page.goto(entry.get_absolute_url())
    (left, top), (right, bottom) = centre(page, 0, 0), centre(page, 1, 1)
    page.evaluate(STOPWATCH)
    began = time.monotonic()
    for step, (_, row, column) in enumerate(reveals):
        time.sleep(max(0, began + step * PACE - time.monotonic()))
        page.mouse.click(left + column * (right - left), top + row * (bottom - top))
    pace = len(reveals) / (time.monotonic() - began)
    expect_outcome(page, "won")
    page.wait_for_function(f"() => waits.length === {len(reveals)}")
    print(f"{entry.profile.grade.slug}: {len(reveals)} reveals, {pace:.1f} a second")
    return page.evaluate("waits")


def main():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    scratch.new_database("unused")
    series = stocked("minesweeper/30x16-99", BOARDS)
    server = LiveServerThread("127.0.0.1", lambda application: application)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        screen = {"width": 1280, "height": 800}
        page = chromium.new_page(base_url=f"http://127.0.0.1:{server.port}", viewport=screen)
        slow_down(page, LATENCY)
        entries = [entry_of(series, number) for number in range(1, BOARDS + 1)]
        waits = [wait for entry in entries for wait in waits_in(page, entry)]
    share = sum(wait <= SOON for wait in waits) / len(waits)
    print(f"{share:.1%} of {len(waits)} within {SOON} ms; the median took {median(waits):.0f} ms")
    return share >= TARGET


if __name__ == "__main__":
    sys.exit(not main())
