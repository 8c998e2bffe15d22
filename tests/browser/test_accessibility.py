"""WCAG 2.2 AA on every kind of page: light on a desktop, dark on a phone, and at 200% text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gallery.community.daily.models import today
from gallery.editing.curation.models import Collection, Report
from gallery.players.models import Player
from puzzles.models import Curation
from tests.browser.acting import cell, click_to_win, expect_outcome, look, open_in_dialog, sign_in
from tests.browser.boards import lattice, published
from tests.browser.conftest import SCREENS
from tests.community import solve
from tests.curating import collection_of, make_curator
from tests.pictures import picture_series
from tests.playing import entry_of, onto_a_mine

pytestmark = pytest.mark.slow

DARK_PHONE = SCREENS["upright"] | {"color_scheme": "dark"}
LONG = "W" * 100
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
# WCAG exempts the narrow columns of a chart, whose puzzles a wall's filters reach as well.
SCOPE = {"exclude": [".bands"]}
# The first element that sticks out, if the page scrolls sideways.
OVERFLOW = """width => {
    const sticksOut = (one) => one.getBoundingClientRect().left + one.scrollWidth > width + 1;
    const culprit = (one) => {
        const spills = getComputedStyle(one).overflowX === "visible";
        const child = spills && [...one.children].find(sticksOut);
        return child ? culprit(child) : one.outerHTML.slice(0, 200);
    };
    return document.documentElement.scrollWidth > width && culprit(document.body);
}"""
PUBLIC = [
    "/",
    "/nonogram/",
    "/nonogram/packs/animals/",
    "/nonogram/4x4/map/",
    "/nonogram/4x4/section/1/",
    "/start/minesweeper/",
    "/train/minesweeper/?technique=one-one",
    "/train/minesweeper/",
    "/patterns/",
    "/patterns/one-one/",
    "/patterns/shapes/",
    "/make/",
    "/make/?game=colour-nonogram",
    "/settings/",
    "/offline/",
    "/privacy/",
    "/minesweeper/4x4/?grade=hard&without=one-one&mines=7",
    "/nonogram/4x4/?status=solved",
    "/nonogram/4x4/1/",
    "/nonogram/4x4/1/print/",
    "/nonogram/4x4/1/walkthrough/",
    "/daily/",
    "/daily/nonogram/{today}/",
    "/race/minesweeper/",
    "/learn/",
    "/learn/minesweeper/one-two/",
    "/learn/minesweeper/probability/",
    "/learn/nonogram/glue/",
    "/learn/colour-nonogram/ruling-out/",
    "/play/",
    "/play/optimistic/9x9-10/",
    "/analyse/",
    "/draw/",
    "/dataset/",
    "/api/docs/",
    "/accounts/login/",
    "/accounts/signup/",
    "/nowhere/",
]
PRIVATE = [
    "/collections/",
    "/rankings/",
    "/me/album/",
    "/me/delete/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/admin/",
    "/admin/puzzles/curation/browse/minesweeper/4x4/",
    "/admin/puzzles/curation/{curation}/change/",
    "/admin/curation/draft/",
    "/admin/curation/draft/generate/",
    "/admin/curation/draft/upload/",
    "/admin/curation/draft/draw/",
    "/admin/curation/report/",
    "/admin/curation/collection/{collection}/change/",
    "/admin/daily/daily/add/",
]


class Audit:
    def __init__(self, page):
        self.page, self.axe, self.faults = page, Axe(), []
        self.browser = page.context.new_cdp_session(page)

    def __call__(self, url=None):
        if url:
            assert self.page.goto(url).status == (404 if url == "/nowhere/" else 200), url
            assert self.page.url.endswith(url), "it led to another page"
        self.page.evaluate("document.getAnimations().forEach(one => one.finish())")
        self.faults += [
            (self.page.url, fault["nodes"][0]["failureSummary"], fault["nodes"][0]["html"][:200])
            for fault in self.axe.run(self.page, SCOPE, WCAG).response["violations"]
        ]
        for pixels in (32, 16):
            self.browser.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
            expect(self.page.locator("html")).to_have_css("font-size", f"{pixels}px")
            if culprit := self.page.evaluate(OVERFLOW, self.page.viewport_size["width"]):
                self.faults.append((self.page.url, f"scrolls sideways at {pixels}px", culprit))


@pytest.fixture(params=[{}, DARK_PHONE], ids=["desktop", "phone"])
def audit(request, visitor, mines, nonograms):
    return Audit(visitor(**request.param))


def test_every_page_that_anyone_can_open(audit, every_nonogram):
    picture_series()
    audit.page.goto("/learn/nonogram/overlap/board/")
    audit()
    for url in PUBLIC:
        audit(url.format(today=today()))
    assert not audit.faults, "\n".join(map(str, audit.faults))


def test_a_game_from_its_hint_to_its_replay_and_what_it_leaves_behind(audit, mines):
    page, entry = audit.page, entry_of(mines)
    page.goto("/minesweeper/4x4/")
    open_in_dialog(page)
    for button in ("Hint", "Tell me more", "Tell me more"):
        page.get_by_role("button", name=button).click()
    audit()
    cell(page, *onto_a_mine(entry.puzzle)[1:]).click()
    expect_outcome(page, "lost")
    audit()
    page.get_by_role("button", name="Try again").click()
    expect_outcome(page, "playing")
    click_to_win(page, entry.game, entry.puzzle)
    audit()
    page.get_by_role("link", name="replay").click()
    expect(page.get_by_role("slider")).to_be_visible()
    audit()
    for url in ("/minesweeper/4x4/1/walkthrough/", "/me/", "/me/games/", "/me/analysis/"):
        audit(url)
    assert not audit.faults, "\n".join(map(str, audit.faults))


def test_a_large_nonogram_with_its_pad_a_what_if_and_the_settings(audit):
    page = audit.page
    page.goto(published(lattice(15)))
    for button in ("What if", "Aim"):
        page.get_by_role("button", name=button, exact=True).click()
        look(page)
    audit()
    page.get_by_role("link", name="Settings").first.click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()
    audit()
    audit("/settings/")
    assert not audit.faults, "\n".join(map(str, audit.faults))


def test_the_pages_of_an_account_and_a_curator(audit, mines):
    collection = collection_of(mines, [1, 2, 3])
    Collection.objects.update(title=LONG)
    Report.objects.create(series=mines, number=1)
    curation = Curation.objects.create(series=mines, number=2, title=LONG)
    curator = make_curator()
    curator.username = LONG
    curator.save()
    solve(Player.objects.get_or_create(user=curator)[0], picture_series(), 1)
    sign_in(audit.page, curator.username)
    for url in [collection.get_absolute_url(), *PRIVATE]:
        audit(url.format(collection=collection.pk, curation=curation.pk))
    assert not audit.faults, "\n".join(map(str, audit.faults))
