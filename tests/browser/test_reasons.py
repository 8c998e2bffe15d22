"""Long reasons a link at a time, and the review of a finished game."""

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from puzzles.publishing import publish
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from tests.browser.acting import cell, expect_outcome
from tests.nonograms import FOOTLESS
from tests.playing import entry_of, onto_a_mine, stocked

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_walkthrough_pencils_a_contradiction_a_link_at_a_time(page):
    record = FOOTLESS.record()
    record |= {"width": 6, "column_clues": [*record["column_clues"], []]}
    (published,) = publish([vet(record, COMMAND_BUDGET)])
    page.goto(f"{entry_of(published.series).get_absolute_url()}walkthrough/")
    press(page, "Show the walkthrough")
    expect(page.locator("foothold-stepper:defined")).to_be_attached()
    paragraph, pencils = page.locator(".reason p:visible"), page.locator(".pencil")
    press(page, "Next")
    press(page, "Next")
    expect(paragraph).to_contain_text("Suppose")
    expect(pencils).to_have_count(1)
    expect(page.locator(".settled")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-place]")).to_contain_text("Part 2 of")
    expect(page.locator(".pencil:not(.fresh)")).to_have_count(1)
    press(page, "Read all")
    expect(paragraph.last).to_contain_text("must be")
    expect(pencils).to_have_count(0)
    press(page, "Read all")
    page.get_by_role("slider").fill("3")
    press(page, "Back")
    expect(page.locator("[data-title]").last).to_contain_text("Step 2 of")
    expect(paragraph).to_contain_text("must be")
    expect(page.locator(".settled")).to_have_count(1)


def test_a_moment_of_a_review_opens_its_position_and_outlasts_a_reload(page):
    entry = entry_of(stocked("minesweeper/9x9-10", 1))
    page.goto(entry.get_absolute_url())
    cell(page, *onto_a_mine(entry.puzzle)[1:]).click()
    expect_outcome(page, "lost")
    page.goto(f"/attempts/{Attempt.objects.get().pk}/replay/")
    page.locator("button[data-moment='1']").click()
    expect(page.locator(".slipped")).to_have_attribute("data-shows", "H")
    expect(page.locator(".settled")).to_have_count(0)
    press(page, "Show the reason")
    expect(page.locator(".cited").first).to_be_visible()
    page.reload()
    expect(page.locator("[data-remark]")).to_contain_text("was not provable")
    page.get_by_role("button", name="What you could have played").click()
    expect(page.get_by_role("button", name="Show the reason")).to_be_visible()
    expect(page.get_by_role("link", name="Try a drill like it")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".slipped, [data-remark]:visible")).to_have_count(0)
    assert "#" not in page.url
