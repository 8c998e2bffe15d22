import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import Error, sync_playwright

from puzzles.stocking import warm_up_shapes
from puzzles.warmup import load_kernels

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
BROWSING = DESKTOP | {"service_workers": "block"}
"""Only the tests of the app let it install itself, which costs many requests."""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SCREENS = {
    "upright": PHONE | {"viewport": {"width": 360, "height": 640}},
    "sideways": PHONE | {"viewport": {"width": 740, "height": 340}},
    "desktop": DESKTOP,
}


@pytest.fixture(scope="package")
def browser():
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        # The shell is Chromium without its windows, and takes a quarter less time.
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), None)
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        except Error as error:
            reason = f"NO BROWSER TESTS: install Chromium ({error.message.splitlines()[0]})"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def kernels():
    """As at a real start, so that no page waits for the compiler."""
    load_kernels(warm_up_shapes(), jobs=2)


@pytest.fixture
def visitor(browser, kernels, live_server, transactional_db):
    """Opens a page with cookies of its own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"base_url": live_server.url} | BROWSING | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def live_visitor(streaming_server, visitor):
    """Like `visitor`, at a server with the event stream."""
    return partial(visitor, base_url=streaming_server)


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture
def phone(visitor):
    return visitor(**PHONE)


@pytest.fixture(params=["upright", "sideways"])
def small_phone(visitor, request):
    return visitor(**SCREENS[request.param])


@pytest.fixture(params=SCREENS)
def any_screen(visitor, request):
    return visitor(**SCREENS[request.param])
