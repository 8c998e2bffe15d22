import io
import json

import pytest

from puzzles import importing
from puzzles.catalogue import entry_at
from puzzles.formats import Credit, read_puzzles
from puzzles.importing import Accepted, judge, store
from puzzles.models import Curation, Puzzle, Series
from solver.core.certification import Verdict
from tests.records import AMBIGUOUS, BOARD, FRAME, SMALL_FRAME

pytestmark = pytest.mark.django_db


def judged(*records, **options):
    lines = (line if isinstance(line, str) else json.dumps(line) for line in records)
    return list(judge(read_puzzles(io.BytesIO("\n".join(lines).encode()), "in.txt"), **options))


def stored(*records):
    return store([(each.vetted, each.credit) for each in judged(*records)])


def test_judging_stores_nothing():
    assert [type(each) for each in judged(BOARD, FRAME, SMALL_FRAME)] == [Accepted] * 3
    assert not Series.objects.exists()


def test_a_start_is_reported_when_it_was_chosen_or_moved():
    assert judged(*BOARD["rows"])[0].remark == "start chosen at A1"
    (moved,) = judged(BOARD | {"start": [0, 1]})
    assert moved.remark == "start moved from B1 to A1, its opening's first cell"
    assert moved.vetted.record == BOARD
    assert [each.remark for each in judged(BOARD, FRAME)] == ["", ""]


def test_a_duplicate_names_its_earlier_place_or_its_address():
    first, second = judged(BOARD, BOARD | {"start": [0, 1]})
    assert (first.duplicate_of, second.duplicate_of) == (None, "in.txt, line 1")
    stored(BOARD)
    assert judged(BOARD)[0].duplicate_of == "minesweeper/6x5-3/1"


def test_a_puzzle_of_a_census_resolves_to_its_address():
    (found,) = judged(SMALL_FRAME)
    (publication,) = stored(SMALL_FRAME)
    assert (publication.address, publication.added) == (found.duplicate_of, False)
    assert entry_at(found.duplicate_of).puzzle.record() == SMALL_FRAME
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (AMBIGUOUS, "ambiguous"),
        (BOARD | {"start": [1, 3]}, "D2, is a number"),
        (FRAME | {"author": "a" * 201}, "its author has 201 characters, over the limit of 200"),
        (FRAME | {"method": "a" * 201}, "its method has 201 characters"),
        (FRAME | {"width": 1, "height": 1, "row_clues": [[1]], "column_clues": [[1]]}, "no census"),
        ('{"kind": "sudoku"}', "is not a game"),
    ],
)
def test_a_refusal_names_its_place_and_cause_and_stops_nothing(record, cause):
    _, refused, last = judged(BOARD, record, FRAME | {"author": "a" * 200})
    assert str(refused).startswith("in.txt, line 2: ")
    assert cause in refused.cause
    assert isinstance(last, Accepted)


def test_a_refusal_keeps_what_the_solver_found():
    assert len(judged(AMBIGUOUS)[0].certification.solutions) == 2
    assert judged(FRAME, budget=1)[0].certification.verdict is Verdict.UNDECIDED


def test_credit_fills_blanks_and_overwrites_nothing():
    stored(FRAME | {"title": "Frame", "author": "Ada"})
    Curation.objects.update(title="The curator's", hidden=True)
    stored(FRAME | {"title": "Frame", "author": "Bo", "license": "CC0"}, BOARD)
    kept = Curation.objects.values_list("title", "author", "licence", "hidden")
    assert list(kept) == [("The curator's", "Ada", "CC0", True)]


def test_a_puzzle_is_not_stored_without_its_credit(monkeypatch):
    def fail(*arguments):
        raise InterruptedError

    monkeypatch.setattr(importing, "_add_credit", fail)
    with pytest.raises(InterruptedError):
        store([(judged(FRAME)[0].vetted, Credit(title="Frame"))])
    assert not Puzzle.objects.exists()
    assert not Series.objects.exists()
