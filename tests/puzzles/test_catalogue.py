import pytest
from django.db.models.signals import pre_save

from puzzles.catalogue import Shelf, entries_of, entry_at
from puzzles.models import Curation, Puzzle, Series
from puzzles.publishing import publish
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.generation.vetting import vet
from tests.playing import entry_of, generated, stocked
from tests.racing import interrupted

pytestmark = pytest.mark.django_db


def test_a_census_gives_each_puzzle_the_profile_that_the_engine_does(series):
    for entry in Shelf(series).entries(range(1, series.count + 1, series.count // 100)):
        assert entry.profile == entry.game.engine.certify(entry.puzzle, COMMAND_BUDGET).profile


def test_a_puzzle_of_a_census_is_published_at_the_address_it_already_has(series):
    entries = [entry_of(series, number) for number in (1, 77, series.count)]
    published = publish([vet(entry.puzzle.record(), COMMAND_BUDGET) for entry in entries])
    assert [(one.address, one.added) for one in published] == [(e.address, False) for e in entries]
    assert not Puzzle.objects.exists()


def test_numbers_come_from_a_counter_and_a_repeat_keeps_its_own():
    first, second, third = generated("nonogram/10x10", 3)
    [board] = generated("minesweeper/9x9-10", 1)
    publish([first])
    published = publish([second, board, first, second, third])
    assert [(one.address, one.added) for one in published] == [
        ("nonogram/10x10/2", True),
        ("minesweeper/9x9-10/1", True),
        ("nonogram/10x10/1", False),
        ("nonogram/10x10/2", False),
        ("nonogram/10x10/3", True),
    ]
    entry = entry_at("nonogram/10x10/3")
    assert entry.puzzle.record() | entry.origin == third.record


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("as_pictures", "last"), [(False, "10x10/2"), (True, "pictures/1")])
def test_a_puzzle_published_twice_at_once_gets_one_address(as_pictures, last):
    shared, other = generated("nonogram/10x10", 2)
    rival = interrupted(
        lambda: publish([shared]),
        pre_save,
        lambda: publish([shared, other], as_pictures=as_pictures),
    )
    assert [(one.address, one.added) for one in rival.result()] == [
        ("nonogram/10x10/1", False),
        (f"nonogram/{last}", True),
    ]


def test_the_index_of_rows_takes_in_later_ones():
    puzzles = generated("minesweeper/9x9-10", 6)
    assert len(Shelf(publish(puzzles[:2])[0].series).select()) == 2
    shelf = Shelf(publish(puzzles)[0].series)
    assert [shelf.profile(number) for number in shelf.select()[:]] == [p.profile for p in puzzles]


def test_a_small_grid_that_has_no_census_is_refused_by_name():
    line = {"kind": "nonogram", "width": 2, "height": 1}
    vetted = vet(line | {"row_clues": [[1]], "column_clues": [[1], []]}, COMMAND_BUDGET)
    with pytest.raises(Refusal, match="2x1 has no census"):
        publish([vetted])
    assert not Series.objects.exists()


def test_a_hidden_puzzle_leaves_the_selection_and_keeps_its_number():
    series = stocked("minesweeper/9x9-10", 3)
    hidden = Curation.objects.create(series=series, number=2, hidden=True)
    assert Shelf(series).select()[:] == [1, 3]
    assert [(entry.number, entry.hidden) for entry in entries_of([hidden])] == [(2, True)]


@pytest.mark.parametrize(
    "text",
    ["minesweeper/4x4/12", " Minesweeper/4X4/12/", "https://example.com/minesweeper/4x4/12/"],
)
def test_an_address_is_found_as_people_paste_it(mines, text):
    assert entry_at(text).address == "minesweeper/4x4/12"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12", "is not an address"),
        ("minesweeper/4x4/0", "1 to 3,324"),
        ("minesweeper/4x4/3325", "1 to 3,324"),
        ("minesweeper/4x4/" + "9" * 30, "is not an address"),
        ("sudoku/9x9/1", "the catalogue has: minesweeper/4x4"),
    ],
)
def test_a_wrong_address_is_refused_with_the_cause(mines, text, cause):
    with pytest.raises(Refusal, match=cause):
        entry_at(text)
