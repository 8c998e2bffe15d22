"""The wall is the game: boards are played where they stand, alone and together."""

import json
import re

import pytest
from playwright.sync_api import expect

from gallery.progress.models import Solve
from tests.browser.acting import (
    Fingers,
    cell,
    click_to_win,
    entry_on,
    look,
    play_on,
    settled,
    sign_in,
    touch,
    view_on,
)
from tests.browser.conftest import SCREENS
from tests.community import attend, crowd_solves, guest, solve
from tests.playing import entry_of, win, winning_moves

pytestmark = pytest.mark.slow

HEAD_ROOM = 300


def card(page, number):
    return page.locator(f'.card[data-number="{number}"]')


def expect_live(page, number):
    expect(page.locator(".card.live:not(.settling):has([data-ready])")).to_have_attribute(
        "data-number", str(number)
    )


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def scroll_to(page, number):
    page.wait_for_function(
        """number => {
            scrollTo(0, document.body.scrollHeight);
            return document.querySelector(".wall > :last-child").dataset.number >= number;
        }""",
        arg=number,
        polling=50,
        timeout=900_000,
    )


def win_live(page, by_touch=False):
    """Win the live board once it has come to rest, and give its number."""
    expect(page.locator(".live:not(.settling) .seated[data-outcome=playing]")).to_be_attached()
    look(page)
    entry = entry_on(page)
    solve_here(page, entry, by_touch)
    return entry.number


def solve_here(page, entry, by_touch):
    game, puzzle, view = entry.game, entry.puzzle, view_on(page)
    cells = card(page, entry.number).locator("[data-shows]")
    press = page.touchscreen.tap if by_touch else page.mouse.click
    for move in winning_moves(game, puzzle):
        if view != (view := game.rules.apply(puzzle, view, move)):
            press(*middle(cells.nth(move.index_in(puzzle.size))))
    expect(card(page, entry.number)).to_contain_class("solved")


def test_wins_go_on_along_the_wall_and_ask_only_to_be_counted(page, series):
    page.goto(series.get_absolute_url())
    expect_live(page, 1)
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    assert [win_live(page) for _ in range(3)] == [1, 2, 3]
    expect_live(page, 4)
    settled(page)
    expect(page.get_by_text("3 in a row", exact=True)).to_be_visible()
    expect(page.get_by_role("radio", name="Solved by me 3", exact=True)).to_be_attached()
    assert Solve.objects.count() == 3
    assert not [url for url in asked if f"/{series.slug}/" in url and "after=" not in url]
    page.get_by_role("link", name="see the result").click()
    expect(page.get_by_role("dialog").get_by_text("first to solve")).to_be_visible()
    page.keyboard.press("Escape")
    expect_live(page, 4)


def test_the_first_press_on_any_board_is_a_move_and_may_be_a_drag(page, nonograms):
    page.goto("/nonogram/4x4/")
    expect_live(page, 1)
    cells = card(page, 8).locator("[data-shows]")
    page.mouse.move(*middle(cells.nth(4)))
    page.mouse.down()
    page.mouse.move(*middle(cells.nth(5)), steps=3)
    page.mouse.up()
    expect_live(page, 8)
    assert view_on(page)[4:6] == "##"
    card(page, 2).locator("[data-shows]").first.click(button="right")
    assert (entry_on(page).number, view_on(page)[0]) == (2, "x")
    settled(page)
    page.reload()
    expect_live(page, 2)
    expect(cells.nth(5)).to_have_attribute("data-shows", "#")


def test_a_move_restyles_only_its_own_card(phone, nonograms):
    phone.goto("/nonogram/4x4/")
    expect_live(phone, 1)
    look(phone)
    phone.context.browser.start_tracing(page=phone, categories=["devtools.timeline"])
    phone.touchscreen.tap(*middle(cell(phone, 0, 0)))
    look(phone)
    events = json.loads(phone.context.browser.stop_tracing())["traceEvents"]
    restyled = [one["args"].get("elementCount", 0) for one in events]
    assert 0 < max(restyled) < 150


def test_a_loss_is_explained_and_retried_in_place(any_screen, mines):
    page, entry = any_screen, entry_of(mines)
    page.goto("/minesweeper/4x4/")
    expect_live(page, 1)
    cell(page, *divmod("".join(entry.puzzle.record()["rows"]).index("*"), 4)).click()
    expect(page.locator(".tray .result")).to_contain_text("provably")
    look(page)
    page.get_by_role("button", name="Try again").click()
    assert view_on(page) == entry.game.rules.start(entry.puzzle)
    assert win_live(page) == 1


def test_on_a_phone_the_board_takes_the_width_and_a_scroll_plays_nothing(visitor, nonograms):
    phone = visitor(**SCREENS["upright"])
    phone.goto("/nonogram/4x4/")
    expect_live(phone, 1)
    box = card(phone, 1).bounding_box()
    assert box["y"] + phone.evaluate("scrollY") < HEAD_ROOM
    assert box["width"] > 320
    assert cell(phone, 0, 0).bounding_box()["width"] >= 40
    blank = view_on(phone)
    for under in (cell(phone, 3, 2), card(phone, 2).locator("[data-shows]").first):
        before, (x, y) = phone.evaluate("scrollY"), middle(under)
        finger = Fingers(phone).down((x, y))
        for step in range(1, 11):
            finger.move((x, y - 12 * step))
        finger.rest(0.3).up()
        look(phone)
        assert phone.evaluate("scrollY") > before + 50
        assert (entry_on(phone).number, view_on(phone)) == (1, blank)
    touch(phone, [middle(card(phone, 3).locator("[data-shows]").nth(6))])
    expect_live(phone, 3)
    expect(cell(phone, 1, 2)).to_have_attribute("data-shows", "#")
    for number in (2, 4):
        expect(card(phone, number)).to_be_in_viewport()


def test_a_wall_is_won_by_the_keyboard_and_the_accessibility_tree(page, nonograms):
    page.goto("/nonogram/4x4/")
    expect_live(page, 1)
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
        look(page)
    for number in (1, 2):
        expect_live(page, number)
        expect(page.get_by_role("grid")).to_have_count(1)
        expect(page.get_by_role("gridcell", name="A1")).to_be_focused()
        entry, here = entry_of(nonograms, number), (0, 0)
        look(page)
        for _, *there in sorted(winning_moves(entry.game, entry.puzzle)):
            page.keyboard.press("Home")
            for key in ["ArrowDown"] * (there[0] - here[0]) + ["ArrowRight"] * there[1] + ["f"]:
                page.keyboard.press(key)
            here = there
        expect(page.locator("[data-said]")).to_contain_text(f"Number {number}: Solved")
    expect_live(page, 3)
    page.keyboard.press("n")
    expect_live(page, 4)
    card(page, 4).get_by_role("link", name="Nonogram 4").press("ArrowDown")
    page.keyboard.press("Enter")
    expect_live(page, 9)


def test_together_hides_what_mine_offers_and_a_seen_answer_is_not_ranked(page, client, nonograms):
    for number in (1, 3):
        win(client, entry_of(nonograms, number))
    page.goto("/nonogram/4x4/")
    expect_live(page, 2)
    expect(card(page, 1).locator(".answer")).to_be_visible()
    card(page, 1).click()
    expect(page.get_by_text("You saw it solved")).to_be_visible()
    win_live(page)
    expect_live(page, 2)
    page.get_by_role("radio", name="Mine").check()
    assert [win_live(page) for _ in range(2)] == [2, 3]
    expect_live(page, 4)
    settled(page)
    spoiled = Solve.objects.filter(spoiled=True).values_list("number", flat=True)
    assert (Solve.objects.count(), list(spoiled)) == (5, [1])
    page.reload()
    expect(page.get_by_role("radio", name="Mine")).to_be_checked()


def test_going_on_leaps_over_what_the_crowd_has_finished(page, mines):
    crowd_solves(mines, range(2, 400))
    page.goto("/minesweeper/4x4/")
    assert win_live(page) == 1
    expect_live(page, 400)
    expect(card(page, 400)).to_be_in_viewport()


def test_a_cut_network_is_not_taken_for_the_end_of_the_wall(page, mines):
    crowd_solves(mines, range(3, 400))
    page.goto("/minesweeper/4x4/")
    expect_live(page, 1)
    page.get_by_label("How Next chooses").select_option("random")
    page.context.set_offline(True)
    page.get_by_role("button", name="Next").click()
    expect_live(page, 2)
    cell(page, 0, 0).press("ArrowRight")
    assert [win_live(page) for _ in range(2)] == [2, 1]
    expect(page.get_by_text("More boards cannot be fetched")).to_be_visible()
    expect(page.get_by_text("No other board is left")).to_be_hidden()
    page.context.set_offline(False)
    card(page, 3).click()
    expect(page.get_by_text("More boards cannot be fetched")).to_be_hidden()


def test_an_answer_counts_as_seen_when_its_puzzle_is_opened_in_a_new_tab(page, nonograms):
    solve(guest(), nonograms, 2)
    page.goto("/nonogram/4x4/")
    expect_live(page, 1)
    with page.context.expect_page() as opened:
        card(page, 2).locator("a.caption").click(modifiers=["ControlOrMeta"])
    entry = entry_of(nonograms, 2)
    click_to_win(opened.value, entry.game, entry.puzzle)
    assert Solve.objects.get(first=False).spoiled


def test_a_session_that_runs_out_on_a_wall_is_told(page, nonograms, ada):
    sign_in(page, "ada")
    page.goto("/nonogram/4x4/")
    page.context.clear_cookies(name="sessionid")
    win_live(page)
    expect_live(page, 2)
    expect(page.get_by_text("You are no longer signed in")).to_be_visible()


def test_a_board_that_leaves_the_page_is_no_longer_in_play(live_visitor, nonograms):
    hers, his = live_visitor(), live_visitor()
    hers.goto("/nonogram/4x4/?at=5")
    expect_live(hers, 5)
    his.goto("/nonogram/4x4/")
    expect(card(his, 5)).to_contain_class("playing")
    scroll_to(hers, 300)
    expect(card(his, 5)).not_to_contain_class("playing")


def test_going_on_passes_over_a_crowd(live_visitor, mines):
    crowd_solves(mines, range(1, 100))
    attend(mines, [2] * 20)
    page = live_visitor()
    page.goto("/minesweeper/4x4/?at=96")
    expect(page.locator(".section-bar")).to_contain_text("Just you")
    assert win_live(page) == 100
    expect_live(page, 201)


def test_wins_appear_on_the_home_page_s_wall(live_visitor, mines, nonograms):
    page = live_visitor()
    page.goto("/")
    for series in (mines, nonograms):
        other = page.locator(f'.card[data-subject^="{series.slug}/"]').nth(1)
        solve(guest(), series, int(other.get_attribute("data-number")))
        expect(other).to_contain_class("fallen", timeout=20_000)
        expect(other.locator(".answer svg")).to_be_visible()


def test_five_thousand_cards_take_flat_memory_and_the_place_is_kept(page, nonograms):
    page.goto("/nonogram/4x4/?at=1001")
    expect_live(page, 1001)
    tools = page.context.new_cdp_session(page)

    def nodes_at(number):
        scroll_to(page, number)
        look(page)
        tools.send("HeapProfiler.collectGarbage")
        return tools.send("Memory.getDOMCounters")["nodes"]

    early = nodes_at(1300)
    assert nodes_at(6001) < 1.5 * early
    at = int(re.search(r"at=(\d+)", page.url)[1])
    for come_back in (page.reload, lambda: (page.goto("/about/"), page.go_back())):
        come_back()
        expect(card(page, at)).to_be_in_viewport()
    column = card(page, at).bounding_box()["x"]
    page.mouse.move(*middle(card(page, at)))
    page.mouse.wheel(0, -10)
    expect(card(page, at - 30)).to_be_attached()
    expect(card(page, at)).to_be_in_viewport()
    assert card(page, at).bounding_box()["x"] == column


def test_two_browsers_finish_a_section_each_watching_the_other(live_visitor, nonograms, ada):
    crowd_solves(nonograms, range(1, 95))
    hers, his = live_visitor(), live_visitor(**SCREENS["upright"])
    sign_in(hers, "ada")
    hers.goto("/nonogram/4x4/")
    expect_live(hers, 95)
    # Whoever has touched a board keeps it.
    cell(hers, 0, 0).press("ArrowRight")
    his.goto("/nonogram/4x4/")
    expect(card(his, 95)).to_contain_class("playing")
    card(his, 98).dispatch_event("click")
    for her_number, his_number in ((95, 98), (96, 99), (97, 100)):
        expect(hers.locator(".playing")).to_have_count(1)
        expect(card(hers, his_number)).to_contain_class("playing")
        assert win_live(hers) == her_number
        expect(card(his, her_number).locator(".answer svg")).to_be_visible()
        expect(card(his, her_number).locator(".by")).to_contain_text("ada")
        if her_number == 97:
            expect_live(hers, 101)
        assert win_live(his, by_touch=True) == his_number
        expect(card(hers, his_number).locator(".answer svg")).to_be_visible()
    expect(hers.locator('[data-part="here"]')).not_to_contain_text("ada")
    expect(hers.locator('[data-part="latest"]')).to_have_text("Someone was first at No. 100")
    expect(his.locator('[data-part="latest"]')).to_have_text("ada was first at No. 97")
    for page in (hers, his):
        expect(page.locator('[data-part="finish"]')).to_contain_text("Section 1")
        assert page.url.split("?")[0].endswith("/nonogram/4x4/")
        expect(play_on(page)).to_have_attribute("data-outcome", "playing")
