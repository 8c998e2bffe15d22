"""The pages that reason about a Minesweeper position: free play, and analysis."""

import json
import re

import pytest
from playwright.sync_api import expect

from solver.core.grid import Size
from solver.minesweeper.puzzle import Minefield
from tests.browser.acting import cell, settled, view_on

pytestmark = pytest.mark.slow

# After A1, the counter proves column D safe. Once that is open, C1 or C2 is a coin toss.
PUZZLE = Minefield(Size(4, 2), "..*." + "....", (0, 0))


def begin(page, monkeypatch, rules):
    monkeypatch.setattr("solver.minesweeper.freeplay.deal", lambda *args: PUZZLE)
    page.goto(f"/play/{rules}/4x2-1/")
    cell(page, 0, 0).click()


def test_classic_odds_outlast_a_flag_but_not_a_reveal(page, monkeypatch):
    begin(page, monkeypatch, "classic")
    page.get_by_role("button", name="Odds").click()
    expect(page.locator(".odds")).to_have_text(["50", "0", "50", "0"])
    cell(page, 0, 2).click(button="right")
    settled(page)
    expect(page.locator(".odds")).to_have_count(4)
    cell(page, 0, 3).click()
    expect(page.locator(".odds")).to_have_count(0)


def test_an_optimistic_game_keeps_saying_which_case_holds(page, monkeypatch):
    begin(page, monkeypatch, "optimistic")
    outlook = page.locator(".outlook")
    expect(outlook).to_contain_text("A safe cell can be proved")
    cell(page, 0, 3).click()
    cell(page, 1, 3).click()
    expect(outlook).to_contain_text("Guess freely")
    expect(outlook.get_by_text("Guess freely")).to_be_visible()
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Keep playing").click()
    assert view_on(page) != "H" * 8
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Give it up").click()
    expect(outlook).to_contain_text("Begin anywhere")
    assert view_on(page) == "H" * 8


def test_a_position_is_drawn_resized_and_shared(page):
    page.goto("/analyse/?position=3x1x1.HHH")
    cells, odds = page.locator("[data-shows]"), page.locator(".odds")
    expect(odds).to_have_text(["33"] * 3)
    cells.first.click()
    expect(odds).to_have_text(["100", "0"])
    expect(page.get_by_text("C1 is safe", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile(r"position=3x1x1\.1HH$"))
    page.keyboard.press("2")
    expect(page.get_by_role("heading", name="Inconsistent")).to_be_visible()
    expect(cells.first).to_have_class("cited")
    page.get_by_label("Mines", exact=True).fill("2")
    page.get_by_label("Height").fill("2")
    page.get_by_role("button", name="Resize").click()
    expect(page).to_have_url(re.compile(r"position=3x2x2\.2HH\.HHH$"))
    expect(odds).to_have_text(["67", "0", "67", "67", "0"])


def test_the_marks_of_an_analysis_follow_each_part_of_a_long_reason(phone):
    phone.goto("/analyse/?position=5x5x6.HHHHH.H222H.H101H.H222H.HHHHH")
    reason = phone.locator("details[open] foothold-reason")
    links = json.loads(reason.get_attribute("data-links"))
    assert len({str(clues) for clues, *_ in links}) > 1
    for clues, cells, marks in links:
        expect(phone.locator(".cited")).to_have_count(len(clues))
        expect(phone.locator(".mentioned")).to_have_count(len(cells))
        expect(phone.locator(".pencil")).to_have_count(len(marks))
        reason.get_by_role("button", name="Next part").click(force=True)
    expect(phone.locator(".settled").first).to_be_in_viewport()
    phone.locator("[data-shows]").first.click()
    expect(phone.locator(".pencil")).to_have_count(0)
