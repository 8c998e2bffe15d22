from collections import Counter
from hashlib import sha256

import numpy as np
import pytest

from puzzles.catalogue import Shelf, find_series
from puzzles.models import Series, Theme
from puzzles.pictures import stocking
from puzzles.pictures.outlines import cells_inside, outline_of
from puzzles.pictures.stocking import chosen_icons
from puzzles.publishing import publish
from puzzles.stocking import stock_series
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade
from solver.generation.vetting import vet
from solver.runtime.runners import here
from tests.commands import run


def stock_pictures():
    stock_series(Series(kind="nonogram", shape="pictures"), here)


@pytest.fixture
def three(db, monkeypatch):
    icons = chosen_icons()[:3]
    monkeypatch.setattr(stocking, "chosen_icons", lambda: icons)
    return icons


def drawn(icon, width, height):
    cells = cells_inside(outline_of(icon), Size(width, height))
    return ["".join(row) for row in np.where(cells, "#", ".")]


def test_an_outline_is_drawn_upright_with_its_holes():
    assert drawn("solid/l", 5, 7) == ["#...."] * 6 + ["#####"]
    assert drawn("solid/o", 7, 7)[3] == "#.....#"


def test_there_are_400_different_subjects_of_every_theme_and_many_shapes():
    icons = chosen_icons()
    assert len({icon.title for icon in icons}) == len({icon.name for icon in icons}) == len(icons)
    assert len(icons) >= 400
    assert {side for icon in icons for side in icon.size} == set(range(10, 31))
    assert {icon.theme for icon in icons} == set(Theme) - {Theme.OTHER}
    assert sum(icon.size.width != icon.size.height for icon in icons) > len(icons) / 2
    assert not [icon for icon in icons if icon.name.startswith("brands/") or "arrow" in icon.name]


@pytest.mark.slow
def test_every_site_gets_the_same_pictures():
    cells = b"".join(icon.cells().tobytes() for icon in chosen_icons())
    assert sha256(cells).hexdigest()[:16] == "9ad09a13ab9cbbf8"


@pytest.mark.slow
def test_every_subject_is_stocked_under_its_own_title_and_every_grade_has_some(db):
    stock_pictures()
    shelf = Shelf(find_series("nonogram/pictures"))
    entries = shelf.entries(shelf.select()[:])
    assert {entry.revealed_title: (entry.puzzle, entry.theme) for entry in entries} == {
        icon.title: (icon.puzzle(), icon.theme) for icon in chosen_icons()
    }
    grades = Counter(entry.profile.grade for entry in entries)
    assert min(grades[grade] for grade in Grade) >= 25
    assert len({entry.theme for entry in entries[:20]}) > 5


def test_each_picture_says_whose_it_is_and_that_it_was_adapted(three):
    stock_pictures()
    entry = Shelf(find_series("nonogram/pictures")).entry(1)
    assert (entry.title, entry.origin) == ("", {"method": "adapted-icon"})
    assert entry.curation.licence == "CC-BY-4.0"
    assert "Font Awesome (adapted" in entry.curation.author
    assert run("verify nonogram/pictures --jobs 1").status == 0


def test_the_pictures_are_stocked_once(three):
    stock_pictures()
    three.append(chosen_icons()[3])
    stock_pictures()
    assert Series.objects.get().count == 3


def test_a_picture_that_is_already_listed_keeps_its_address(three):
    [earlier] = publish([vet(three[0].puzzle().record(), COMMAND_BUDGET)])
    stock_pictures()
    assert find_series("nonogram/pictures").count == 2
    assert Shelf(earlier.series).entry(1).curation is None


def test_an_interrupted_stocking_leaves_nothing(three, monkeypatch):
    monkeypatch.setattr("puzzles.stocking.Curation.objects.update_or_create", lambda *a, **k: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        stock_pictures()
    assert not Series.objects.exists()
