import re

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from puzzles.publishing import publish
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from tests.browser.acting import cell, choose, drag, expect_outcome, play_on, settled, view_on
from tests.colour_nonograms import drawn
from tests.pictures import colour_pictures
from tests.playing import entry_of

pytestmark = pytest.mark.slow

PICTURE = ["aabbbcc", "axxxxxc", "bbxaxbb", "cccaaab"]
RED, BLUE = "rgb(214, 40, 57)", "rgb(29, 111, 216)"
NOT_RED, NOT_RED_OR_BLUE = chr(0xF0002), chr(0xF0006)
# One round trip from Python for each of some 200 presses would take most of the test's time.
FOLLOW_HINTS = """async play => {
    const press = command => play.querySelector(`[data-command=${command}]`).click();
    while (play.isPlaying) {
        press("hint");
        while (!play.querySelector("[data-hint][aria-busy=false] .look")) {
            await new Promise(resolve => setTimeout(resolve, 10));
        }
        press("more");
        press("more");
        const [before, told] = [play.view, play.querySelector("[data-conclusion] strong")];
        const note = told.textContent.match(/^Note [^.]* as not ([a-z ]+)[.]$/);
        if (note) return note[1];
        press("follow");
        if (play.view === before) throw new Error(`Nothing came of ${told.textContent}`);
    }
}"""


def button(page, name):
    return play_on(page).get_by_role("button", name=name, exact=True)


def test_a_beginner_wins_a_hard_picture_from_hints_alone_on_a_phone(phone):
    entry = entry_of(colour_pictures("Saw"))
    assert entry.profile.grade.slug == "hard"
    phone.goto(entry.get_absolute_url())
    notes = 0
    # Notes are made by hand, on the cells that their hints have ringed.
    while colour := play_on(phone).evaluate(FOLLOW_HINTS):
        notes += 1
        assert "Saw" not in phone.locator("main").inner_text()
        for needed in (".palette", "[data-conclusion]", ".concluded"):
            expect(phone.locator(needed).first).to_be_in_viewport(ratio=0.99)
        button(phone, "Rule out").tap()
        button(phone, "Cross" if colour == "empty" else colour.capitalize()).tap()
        for ringed in phone.locator(".concluded").element_handles():
            ringed.tap()
        expect(phone.locator(".hint")).to_have_count(0)
        expect(phone.locator(".note-pips s").first).to_be_visible()
        button(phone, "Rule out").tap()
    assert notes
    expect_outcome(phone, "won")
    expect(phone.locator(".title-won strong")).to_have_text("Saw")
    assert view_on(phone) == Attempt.objects.get().view == entry.game.rules.solution(entry.puzzle)


def test_colours_and_notes_by_mouse_and_keys_outlast_undo_a_reload_and_a_replay(page):
    [(series, number, _)] = publish([vet(drawn(*PICTURE).record(), COMMAND_BUDGET)])
    page.goto(entry_of(series, number).get_absolute_url())

    def row(number):
        settled(page)
        assert view_on(page) == Attempt.objects.get().view
        return view_on(page)[7 * number : 7 * number + 7]

    # A clue picks its colour, and dims once it is painted beside a block that it touches.
    clue = page.locator("[data-clue='row 1'] b")
    drag(page, (0, 0), (0, 1))
    clue.nth(1).click()
    expect(button(page, "Blue")).to_have_attribute("aria-pressed", "true")
    drag(page, (0, 4), (0, 0))
    assert row(0) == "aabbb??"
    expect(cell(page, 0, 2)).to_have_css("background-color", BLUE)
    expect(page.locator("[data-clue='row 1'] .pinned")).to_have_text(["2", "3"])
    clue.nth(2).dblclick()
    expect(page.locator(".ticked")).to_have_text(["2"])

    # Notes, which a screen reader hears, and which leave the cells after them in their places.
    cell(page, 1, 2).focus()
    for key in ("n", "1", "Space", "2", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".narrator p").last).to_have_text("C2 not red or blue.")
    expect(cell(page, 1, 2).locator("s")).to_have_count(2)
    for key in ("n", "3", "End", "Space", "c"):
        page.keyboard.press(key)
    expect(page.locator(".narrator p").last).to_contain_text(
        "Row 2, clue 1 red, 1 yellow. Marks: 2 open, 1 not red or blue, 3 open, 1 yellow."
    )
    assert row(1) == f"??{NOT_RED_OR_BLUE}???c"

    page.reload()
    expect(cell(page, 1, 2)).to_have_accessible_name("C2, not red or blue")
    button(page, "Undo").click()
    button(page, "Undo").click()
    assert row(1) == f"??{NOT_RED}????"
    expect(cell(page, 1, 2).locator("s")).to_have_css("background-color", RED)

    button(page, "What if").click()
    drag(page, (1, 1), (1, 3))
    expect(page.locator(".supposed[data-shows=c]")).to_have_count(3)
    expect(page.locator("[data-clue='row 2']")).to_have_class(re.compile("broken"))
    button(page, "Discard").click()
    assert row(1) == f"??{NOT_RED}????"

    # Symbols come with the setting, with forced colours, and on paper.
    def symbols():
        places = [
            (cell(page, 0, 0), "after"),
            (clue.last, "after"),
            (button(page, "Red"), "before"),
        ]
        size = "(one, side) => parseFloat(getComputedStyle(one, `::${side}`).fontSize) > 0"
        return [place.evaluate(size, side) for place, side in places]

    assert not any(symbols())
    for media in ({"media": "print"}, {"media": "screen", "forced_colors": "active"}):
        page.emulate_media(**media)
        assert all(symbols())
    page.emulate_media(forced_colors="none", color_scheme="dark")
    expect(cell(page, 3, 0)).to_have_css("background-color", "rgb(255, 254, 251)")
    choose(page, {"Symbols on colours": True})
    assert all(symbols())

    # The win needs no network.
    page.context.set_offline(True)
    for index, (shown, true) in enumerate(zip(view_on(page), "".join(PICTURE), strict=True)):
        if true not in (shown, "x"):
            cell(page, *divmod(index, 7)).focus()
            page.keyboard.type(f"{'xabc'.index(true)} ")
    expect(play_on(page)).to_have_attribute("data-outcome", "won")
    page.context.set_offline(False)
    expect_outcome(page, "won")
    assert Attempt.objects.get().view == "".join(PICTURE)

    page.get_by_role("link", name="Review and replay").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "The start")
    page.get_by_role("slider").fill("4")
    expect(page.locator(".hint")).to_contain_text("Note C2 as not blue")
    expect(page.locator(".note-pips s")).to_have_count(2)
