"""Other people's files, which are kept beside the checkout and not in it."""

import csv
from pathlib import Path

import pytest

from solver.core.limits import WEB_BUDGET
from solver.core.profile import Grade
from solver.nonogram.engine.grading import certify
from solver.nonogram.puzzle import Nonogram
from tests.puzzles.formats.samples import fault_in, read, record_in

FILES = Path(__file__).parents[4] / "shared" / "files"
if not FILES.is_dir():
    pytest.skip("needs ../shared/files", allow_module_level=True)

LISTING = csv.DictReader((FILES / "INDEX.tsv").read_text().splitlines(), delimiter="\t")
INDEX = {entry["file"]: entry for entry in LISTING}
REFUSED = [name for name, entry in INDEX.items() if entry["expect"].startswith("refused: ")]


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_is_refused_for_the_reason_in_the_index(name):
    reason = INDEX[name]["expect"].removeprefix("refused: ")
    assert reason in fault_in((FILES / name).read_bytes())


@pytest.mark.parametrize("name", [name for name in INDEX if name not in REFUSED])
def test_a_file_has_the_size_and_verdict_in_the_index(name):
    puzzle = Nonogram.from_record(record_in((FILES / name).read_bytes()))
    result = certify(puzzle, WEB_BUDGET)
    is_evil = result.profile is not None and result.profile.grade == Grade.EVIL
    allowed = {
        "no-guess, line": [("no-guess", False)],
        "one solution, beyond line steps": [("no-guess", True), ("needs-search", False)],
        "ambiguous": [("ambiguous", False)],
    }[INDEX[name]["expect"]]
    assert str(puzzle.size) == INDEX[name]["size"]
    assert (result.verdict, is_evil) in allowed


def test_one_puzzle_in_two_formats_has_the_same_clues_and_author():
    [non], [xml] = (
        read((FILES / name).read_bytes()) for name in ("db-webpbn-1.non", "webpbn-00001.xml")
    )
    assert non.record == xml.record
    assert non.credit.author == xml.credit.author == "Jan Wolter"
