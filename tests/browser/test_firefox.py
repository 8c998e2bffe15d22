"""One game of each kind in Firefox, which Playwright cannot drive unless it built it."""

import gc
import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from gallery.play.models import Attempt
from gallery.progress.models import Solve
from tests.playing import entry_of, winning_moves

pytestmark = pytest.mark.slow

CELLS = "foothold-play tbody [data-shows]"
WATCH_FOR_ERRORS = """
addEventListener("error", (event) => (document.body.dataset.error = event.message));
addEventListener("unhandledrejection", (event) => (document.body.dataset.error = event.reason));
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    driver = Marionette(bin=path, headless=True, port=port, gecko_log=str(log))
    driver.start_session()
    driver.set_window_rect(width=1100, height=900)
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()
    # Its profile is removed by a finaliser, which fails if it is left until Python exits.
    driver.instance = None
    gc.collect()


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_a_game_is_begun_reloaded_and_won(
    firefox, kernels, live_server, transactional_db, series, pointer
):
    entry = entry_of(series, 7 if pointer == "mouse" else 8)
    first, *rest = winning_moves(entry.game, entry.puzzle)
    patiently = Wait(firefox, timeout=30)

    def cell(move):
        return firefox.find_elements(By.CSS_SELECTOR, CELLS)[move.index_in(entry.puzzle.size)]

    def press(move):
        hand = firefox.actions.sequence("pointer", pointer, {"pointerType": pointer})
        hand.pointer_move(0, 0, origin=cell(move)).pointer_down().pointer_up().perform()

    def shown(move):
        return cell(move).get_attribute("data-shows")

    def await_board():
        patiently.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, "[data-ready]"))

    firefox.navigate(live_server.url + entry.get_absolute_url())
    await_board()
    before = shown(first)
    press(first)
    patiently.until(lambda _: shown(first) != before)
    # A small board is sent when it is left.
    firefox.refresh()
    patiently.until(lambda _: Attempt.objects.filter(move_count__gte=1).exists())
    await_board()
    firefox.execute_script(WATCH_FOR_ERRORS, sandbox=None)
    assert shown(first) != before
    for move in rest:
        if shown(move) == before:
            press(move)
    patiently.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, '[data-outcome="won"]'))
    patiently.until(lambda _: Solve.objects.filter(series=series, number=entry.number).exists())
    assert firefox.find_element(By.TAG_NAME, "body").get_attribute("data-error") is None
    firefox.delete_all_cookies()
