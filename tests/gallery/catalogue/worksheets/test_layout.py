from random import Random

import pytest

from gallery.catalogue.worksheets import layout
from gallery.catalogue.worksheets.figures import Figure
from gallery.catalogue.worksheets.layout import PAPERS, TO_CHECK, TO_SOLVE, Place, set_in_pages
from solver.core.sketch import Sketch

HEAD = 23


def pages_of(sizes, paper="a4", density=TO_SOLVE):
    places = [Place(number, Figure(Sketch(*size, {}, {}))) for number, size in enumerate(sizes)]
    return set_in_pages(places, PAPERS[paper], density, HEAD)


def places_in(pages):
    return [place for rows in pages for row in rows for place in row.places]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("size", "most"), [((9, 9), 12), ((16, 16), 4), ((30, 16), 2), ((45, 45), 1)]
)
def test_smaller_boards_share_a_page(paper, size, most):
    assert len(pages_of([size] * most, paper)) == 1
    assert len(pages_of([size] * (most + 1), paper)) > 1


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("density", [TO_SOLVE, TO_CHECK], ids=["puzzles", "answers"])
def test_any_mixture_keeps_its_order_and_fits_its_pages(paper, density):
    dice = Random(0)
    sides = [1, 2, 5, 5, 10, 10, 15, 20, 30, 100]
    pages = pages_of([dice.choices(sides, k=2) for _ in range(300)], paper, density)
    assert [place.item for place in places_in(pages)] == list(range(300))
    _, width, height = PAPERS[paper]
    for number, rows in enumerate(pages):
        used = sum(row.height + layout.CAPTION + layout.GAP for row in rows) - layout.GAP
        assert used + HEAD * (not number) + layout.FOOT + 2 * layout.MARGIN <= height + 0.01
        for row in rows:
            used = row.columns * (max(place.width for place in row.places) + layout.GAP)
            assert used - layout.GAP + 2 * layout.MARGIN <= width + 0.01


def test_boards_of_a_size_are_alike_even_on_a_last_page_with_room():
    assert len({place.cell for place in places_in(pages_of([(16, 16)] * 5))}) == 1


def test_only_a_board_that_is_too_wide_for_comfort_is_turned():
    turned = [place.turned for place in places_in(pages_of([(30, 16), (80, 30), (30, 80)]))]
    assert turned == [False, True, False]
