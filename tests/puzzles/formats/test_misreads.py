"""Every line of a file is accounted for, or the file is refused with its cause."""

import csv
import io
import json

import pytest

import solver
from puzzles.formats import Credit, read_positions
from puzzles.models import Curation
from tests.commands import ROOT, file_of, run
from tests.puzzles.formats.samples import (
    LAYOUT,
    MINE,
    NON,
    NONOGRAM,
    STARTED,
    TEXTS,
    XML,
    fault_in,
    read,
    record_in,
)

FOLDER = ROOT / "tests" / "misreads"
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_bytes().splitlines()]
REFUSED = {
    "grouped-clues.non": "line 14: with no size given, a blank line may be an empty clue or not",
    "comma-lines.txt": "line 7: both commas and spaces part the numbers",
    "spaces-as-empty.txt": "line 1: spaces or short rows seem to stand for empty cells",
    "bad-first-row.csv": "line 1: column F has '#N/A'",
}
SHEET = "1,1,0,1\n0,0,0,0\n0,1,1,1\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_that_was_misread_is_read_rightly_or_refused(case):
    result = run(case["command"], FOLDER / case["file"])
    if cause := REFUSED.get(case["file"]):
        assert (result.status, result.out) == (1, "")
        assert cause in result.err
    else:
        [record] = result.records
        assert {key: record.get(key) for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace(",", ";"),
        SHEET.replace("0", "").replace(",", "\t"),
        SHEET.replace("0", "").replace("1", "█"),
        SHEET.replace("0", "0.0").replace("1", "1.0"),
        SHEET.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
        SHEET.replace("0", "FALSE").replace("1", "TRUE"),
        SHEET.replace("\n", ",\n"),
        f"My boot,,,\nExported,2024-01-01,,\n,,,\n{SHEET},,,\n",
        "My boot,,,\n" + SHEET.replace("0", ""),
        ",,,,\n,1,1,0,1\n,0,0,0,0\n,0,1,1,1\n",
        "3 4\n1101\n0000\n0111\n",
        "⬛⬛⬜⬛\n⬜⬜⬜⬜\n⬜⬛⬛⬛\n",
    ],
)
def test_a_grid_reads_as_a_spreadsheet_or_a_person_writes_it(text):
    assert record_in(text) == NONOGRAM


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#N/A,,,\n1,1,,1\n,1,1,1\n", "line 1: column A has '#N/A'"),
        ("1,1,0,oops\n" + SHEET, "line 1: column D has 'OOPS'"),
        (",,oops,\n1,1,,1\n,1,1,1\n", "line 1: column C has 'OOPS'"),
        (SHEET.replace("1,1,0", "1,,1,0"), "line 1: column B is blank"),
        ("Boot,,,\n,,,\n1,1,,1\n", "line 2: the first row is blank"),
        ("1,1,\n,1,\n1,,\n1,,\n", "the last column is blank"),
        ("#.\n\n.#\n\n\n\n##\n\n.#\n", "line 7: the blank line above may end a grid"),
        ("##.# the top\n....\n.###\n", "line 1: E1 is 't'"),
        ("4x3\n..*.\n....\n", "line 1: the size is '4x3', but the grid is 4x2"),
        ("###\n   \n###\n", "spaces or short rows"),
        (" ##\n## \n", "spaces or short rows"),
        ("3 4\n2 1\n0\n3\n1\n1 1\n1\n1 1\n", "width comes first, the rows fill 7 cells"),
        ("3 4\n2 1\n0\n4\n#\n1\n1 1\n1\n1 1\n", "the rows fill 7 cells and the columns fill 6"),
        ("2 1\n0\n3\n\n1\n1 1\n1\n1 1\n2\n", "a blank line and columns, with no size, the rows"),
        ("rows\n2\n1\nl 1\ncolumns\n2\n2\n", "the rows fill 3 cells and the columns fill 4"),
        ("rows\n1 1\n2\ncolumns\n2\n2\n", "the clue 1 1 is too long for a 2x2 grid"),
        (":\n2\n\n2\n:\n2\n2\n", "line 3: with no size given"),
        ('{"rows": [[2]], "columns": [[1]]}', "the rows fill 2 cells and the columns fill 1"),
        ("..*.\n" + NON, "line 1: '..*.' is not under"),
        ("..*.\n" + XML, "line 1: '..*.' is neither a title nor part of the puzzle"),
        (XML.replace("<line></line>", "<lin/>"), "a <clues> may hold only <line> elements"),
        (XML.replace("<line><count>3</count></line>", ""), "the rows fill 3 cells"),
        ("P1\n4 2\n1101\n0000\n0111\n", "goes on after the 4x2 of its header"),
        (b"P4\n4 2\n\xd0\x00\x70", "goes on after the 4x2 of its header"),
        (TEXTS["rawvf"][0] * 2, "there is a second board"),
        (TEXTS["mines save"][0] * 2, "GAME comes twice"),
        (NON.encode("utf-16-le"), "UTF-16 or UTF-32 with a byte-order mark"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_line_that_cannot_be_accounted_for_is_named(text, cause):
    assert cause in fault_in(text)


def test_cells_pasted_from_a_spreadsheet_are_not_taken_for_a_size():
    assert record_in("\t1\t1\n1\t1\t\n1\t\t\n\t1\t1\n")["row_clues"] == [[2], [2], [1], [2]]


def test_a_position_with_a_damaged_header_is_not_passed_over():
    assert "line 1: a position opens with" in fault_in("2x1\n1H\n" + MINE, read_positions)


@pytest.mark.parametrize(
    "record",
    [
        LAYOUT,
        LAYOUT | {"start": None, "kind": "Minesweeper"},
        STARTED | {"width": 4.0, "start": [2.0, 1.0]},
        {key.upper(): value for key, value in NONOGRAM.items()},
        {"rows": NONOGRAM["row_clues"], "columns": NONOGRAM["column_clues"]},
    ],
)
def test_the_command_and_the_library_take_the_same_records(record, tmp_path):
    [printed] = run("certify", file_of(tmp_path / "in.jsonl", record)).records
    assert printed.items() <= json.loads(json.dumps(solver.certify(record))).items()


@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz"])
def test_our_own_csv_export_is_read_as_its_json_lines_are(series, name, tmp_path):
    Curation.objects.create(series=series, number=2, title='=1+1, "x"', author="'Ann")
    paths = tmp_path / name, tmp_path / "out.jsonl"
    for path in paths:
        run(f"export_puzzles {series.slug} --limit 3 --steps --jobs 1 -o", path)
    for command in ("certify", "score --questions", "score --baseline solver --json"):
        table, lines = (run(command, path) for path in paths)
        assert (table.status, table.out) == (0, lines.out)
    assert run("import_puzzles", paths[0]).out.endswith("0 added, 3 duplicate, 0 refused\n")


def test_records_read_as_a_spreadsheet_saves_them_and_a_bad_row_hides_no_other():
    row = ["minesweeper", "4.0", 3, json.dumps(LAYOUT["rows"]), "[2, 1]", "Two\nlines"]
    rows = [["Boards", "", ""], ["Kind", "width", "height", "rows", "start", "title"], row[:3], row]
    csv.writer(file := io.StringIO(), delimiter=";").writerows(rows)
    bad, good = read(file.getvalue().encode("utf-8-sig"))
    assert str(bad) == "file, line 3: the row has 3 cells, and the header has 6"
    assert (good.record, good.credit) == (STARTED, Credit("Two lines"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":[' + "[]," * 400_000 + "1]}", "over the limit of 1,000,000 parts"),
        ("title " + "ab " * 40_000 + "\n" + NON, "line 1: the line is over the limit"),
        (json.dumps(NONOGRAM | {"title": "ab " * 40_000}), "over the limit of 100,000 characters"),
        ("<puzzle>" + "<a/>" * 100_000, "over the limit of 100,000 elements and attributes"),
    ],
    ids=["json", "line", "title", "xml"],
)
def test_what_would_fill_the_memory_is_refused(text, cause):
    assert cause in fault_in(text)
