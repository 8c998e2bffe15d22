import pytest

from solver.core.limits import Refusal
from solver.minesweeper.position import Position
from tests.reference import cases

RECORD = {"kind": "minesweeper", "width": 3, "height": 2, "mines": 1, "view": ["01H", "01F"]}


@pytest.mark.parametrize("case", cases("positions"))
def test_a_position_survives_a_round_trip(case):
    assert Position.from_record(case).record() | {"expect": case["expect"]} == case


def test_flagged_cells_are_covered():
    assert Position.from_record(RECORD).covered == [2, 5]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "nonogram"}, "only Minesweeper"),
        ({"width": 101}, "size limit"),
        ({"mines": 7}, "from 0 to 6"),
        ({"mines": -1}, "from 0 to 6"),
        ({"mines": True}, "whole number"),
        ({"view": "01H01F"}, "must be a list"),
        ({"view": ["01H"]}, "should have 2"),
        ({"view": ["01H", "01"]}, "row 2"),
        ({"view": [1, "01H"]}, "row 1"),
        ({"view": ["01H", "09H"]}, "B2 is '9'"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        Position.from_record(RECORD | change)


def test_a_layout_is_not_a_position():
    with pytest.raises(Refusal, match='no "view"'):
        Position.from_record({"width": 2, "height": 1, "rows": [".*"], "start": [0, 0]})
