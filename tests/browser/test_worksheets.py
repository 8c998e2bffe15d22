import re

import pytest
from playwright.sync_api import expect

from tests.playing import stocked

pytestmark = pytest.mark.slow

POINTS = {"a4": (595, 842), "letter": (612, 792)}
# In points, as they would be printed. A turned figure's scale is in the matrix's second term.
TYPE_SIZES = """() => [...document.querySelectorAll(".paper svg text")].map((text) => {
  const { a, b } = text.getScreenCTM();
  return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) * 0.75;
})"""
SPILLS = """() => [...document.querySelectorAll(".paper")]
  .filter((paper) => paper.scrollHeight > paper.clientHeight + 1).length"""


def printed_pages(page):
    """The size of each page of the PDF, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(prefer_css_page_size=True))
    return [(float(width), float(height)) for width, height in boxes]


@pytest.mark.parametrize(
    ("slug", "count", "pages", "least_type"),
    [
        ("minesweeper/9x9-10", 12, 2, 8),
        ("minesweeper/30x16-99", 3, 3, 8),
        ("nonogram/10x10", 6, 2, 9),
        ("nonogram/45x45", 1, 2, 8),
    ],
)
def test_a_booklet_fills_its_pages_with_type_that_can_be_read(page, slug, count, pages, least_type):
    series = stocked(slug, count)
    page.emulate_media(media="print")
    for paper, size in POINTS.items():
        page.goto(f"/{series.slug}/print/?paper={paper}&spoilers=1")
        assert printed_pages(page) == [pytest.approx(size, abs=1.5)] * pages
        assert min(page.evaluate(TYPE_SIZES)) >= least_type
        assert page.evaluate(SPILLS) == 0


def test_one_puzzle_prints_on_one_page_and_its_answer_on_a_second(page, mines):
    page.goto(f"/{mines.slug}/1/print/")
    assert len(printed_pages(page)) == 1
    page.get_by_label("Answers at the back").check()
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    page.get_by_role("button", name="Update the pages").click()
    expect(page.get_by_role("img", name="The finished board")).to_be_visible()
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert len(printed_pages(page)) == 2


def test_a_teacher_makes_a_booklet_on_a_phone(phone, mines):
    phone.goto(f"/{mines.slug}/print/?grade=easy")
    phone.get_by_label("How many").fill("5")
    phone.get_by_role("button", name="Make the pages").tap()
    expect(phone.get_by_role("img", name="The board to solve")).to_have_count(5)
    assert "grade=easy" in phone.url
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
