"""Every written lesson and computed reason says what brute force and the tagger say."""

import re

import pytest

from gallery.learn.patterns.book import open_book
from gallery.learn.patterns.counting import all_series, refresh
from gallery.learn.patterns.lessons import LESSONS, reason_for
from solver.core.grid import cell_name
from solver.minesweeper.explain.claims import Easier
from solver.minesweeper.patterns.named import BY_SLUG
from tests.drawings import claimed, numbers_of, patterns_in, proved, signs_of
from tests.playing import stocked


def assert_true_of(drawing, paragraphs):
    text = " ".join(paragraphs)
    signs = {cell_name(*cell): sign for cell, sign in signs_of(drawing).items()}
    named = set(re.findall(r"\b[A-H][1-7]\b(?! pattern)", text))
    assert all(signs[name] != "." for name in named)
    assert {cell_name(*cell) for cell in claimed(drawing)} <= named
    for number, name in re.findall(r"\b(\d) at ([A-H]\d)", text):
        assert signs[name] == number


@pytest.mark.parametrize("slug", BY_SLUG)
def test_a_lesson_draws_its_pattern_and_marks_just_what_follows(slug):
    lesson = LESSONS[slug]
    drawing = lesson.drawing
    assert proved(drawing, numbers_of(drawing), lesson.mines_left) == claimed(drawing)
    assert slug in patterns_in(drawing, lesson.mines_left)
    assert_true_of(drawing, lesson.text)


def test_every_shape_is_drawn_truly_and_has_a_reason_for_all_that_it_settles(db):
    stocked("minesweeper/16x16-50", 20, technique="chain")
    refresh()
    figures = open_book(all_series()).figures.values()
    assert {len(figure.shape.numbers) for figure in figures} == {2, 3}
    for drawing in (figure.drawing for figure in figures):
        assert proved(drawing, numbers_of(drawing)) == claimed(drawing)
        assert_true_of(drawing, reason_for(drawing))
        # A drawing stands alone, so its reason must not speak of steps before it.
        claims = [claim for paragraph in reason_for(drawing) for claim in paragraph.claims]
        assert not any(isinstance(claim, Easier) for claim in claims)
