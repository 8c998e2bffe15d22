from itertools import islice

import pytest
from playwright.sync_api import expect

from gallery.learn.patterns.counting import refresh
from puzzles.models import Series
from puzzles.publishing import publish
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn, vetted
from tests.browser.acting import settled
from tests.playing import stocked

pytestmark = pytest.mark.slow

MOST_HINTS = 20


@pytest.fixture
def expert(transactional_db):
    """Some ordinary Expert boards, and some that were ordered with a 2-2-2 corner."""
    stocked("minesweeper/30x16-99", 5)
    recipe = Recipe(Shape.parse("30x16-99"), pattern="two-two-two-corner")
    publish(list(vetted(islice(drawn(GAMES["minesweeper"], recipe, seed=0), 6), 6)))
    Series.objects.update(name="Expert")
    refresh()


def test_a_player_goes_from_a_name_to_an_expert_board_to_a_hint_that_names_it(page, expert):
    page.goto("/learn/")
    page.get_by_role("link", name="Patterns The shapes").click()
    page.get_by_role("link", name="2-2-2 corner").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("2-2-2 corner")
    boards = page.get_by_role("listitem").filter(has_text="Expert")
    expect(boards).to_contain_text("Needed in")
    boards.get_by_role("link", name="Expert No.").first.click()
    hint = page.get_by_role("region", name="Hint")
    for _ in range(MOST_HINTS):
        page.get_by_role("button", name="Hint", exact=True).click()
        hint.get_by_role("button", name="Tell me more").click()
        if "2-2-2 corner" in hint.inner_text():
            break
        hint.get_by_role("button", name="Tell me more").click()
        hint.get_by_role("button", name="Make the move").click()
        settled(page)
    expect(hint.get_by_role("link", name="2-2-2 corner")).to_have_attribute(
        "href", "/patterns/two-two-two-corner/"
    )


def test_the_book_fits_a_small_phone_and_leads_to_every_shape(visitor):
    stocked("minesweeper/16x16-50", 40, technique="chain")
    refresh()
    page = visitor(viewport={"width": 360, "height": 640})

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto("/patterns/")
    assert fits()
    assert page.evaluate("document.documentElement.scrollHeight") < 3000
    page.get_by_role("link", name="Every shape").click()
    page.get_by_role("link", name="Rarer").click()
    assert fits()
    page.locator(".shapes a").first.click()
    expect(page.get_by_role("heading", name="How often the proofs use it")).to_be_visible()
    assert fits()
    page.goto("/patterns/dependency-chain/")
    assert fits()
