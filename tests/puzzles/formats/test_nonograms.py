import shutil
import subprocess

import pytest

from puzzles.formats import Credit
from solver.nonogram.puzzle import Nonogram
from tests.puzzles.formats.samples import NON, NONOGRAM, XML, fault_in, read, record_in

GOAL = "<solution><image>\n|XX.X|\n|....|\n|.XXX|\n</image></solution></puzzle>"


@pytest.mark.parametrize(
    "text",
    [
        "columns\n1\n1 1\n1\n1, 1\nrows\n2 1\n0\n3\nheight 3\nwidth: 4",
        NON.replace("\n0\n", "\n\n"),
        NON.replace("\n0\n", "\n\n").replace("\n", "\n\n"),
        NON.replace("rows\n", "rows\n\n"),
        NON + 'catalogue "mine"\ngoal "110100000111"\n',
        "width 4\nheight 3\ngoal 1101\n0000\n0111",
        "3\n4\n2 1\n\n3\n\n1\n1 1\n1\n1 1",
        "3\n4\n2 1\n0\n3\n1\n1 1\n1\n1 1",
        "4 3\n2 1\n\n3\n1\n1 1\n1\n1 1",
        "4x3:1/1.1/1/1.1/2.1/0/3",
        "http://pzv.jp/p.html?nonogram_edit/4/3/1g111g1112h3g/",
        "1 1 0 1\n0 0 0 0\n0 1 1 1",
        XML.replace('"black"', '"white"').replace("<count>", '<count color="black">'),
        XML.replace("<line></line>", "<line><count>0</count></line>"),
        XML.replace("</puzzle>", GOAL),
        f"<puzzleset><puzzle>{GOAL}</puzzleset>",
    ],
)
def test_every_quirk_gives_the_same_clues(text):
    assert record_in(text) == NONOGRAM


def test_blank_lines_are_the_clues_of_empty_lines_at_the_edges():
    record = record_in("width 3\nheight 3\nrows\n\n1\n\n\ncolumns\n\n1\n\n")
    assert record["row_clues"] == record["column_clues"] == [[], [1], []]


def test_clues_that_do_not_add_up_are_left_for_the_solver_to_judge():
    assert record_in(NON.replace("\n3\n", "\n4\n"))["row_clues"] == [[2, 1], [], [4]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("10\n11\n01", [[1], [2], [1]]),
        ("1111\n0001\n0100", [[4], [1], [1]]),
        ("1\n1\n1\n\n1", [[1]]),
        ("1 1\n1\n1", [[1]]),
    ],
    ids=["picture like cwd", "picture like mbf", "cwd like picture", "nin like picture"],
)
def test_files_of_only_zeros_and_ones_are_told_apart(text, rows):
    assert record_in(text)["row_clues"] == rows


def test_a_non_file_keeps_its_credit():
    keys = 'title "R&D &amp; co"\nby Ann\ncopyright "&copy; Ann &notes"\nlicense CC-BY-4.0\n'
    [found] = read(keys + NON)
    assert found.credit == Credit("R&D & co", "Ann", "© Ann &notes", "CC-BY-4.0")


def test_an_xml_puzzle_inherits_the_author_of_its_set_but_not_the_title():
    text = XML.replace("<puzzleset>", "<puzzleset><title>All</title><author>Ann</author>")
    [found] = read(text.replace("</puzzle>", "<copyright>&copy; Ann</copyright></puzzle>"))
    assert found.credit == Credit(author="Ann", copyright="© Ann")


def test_one_bad_puzzle_of_a_non_file_hides_no_other():
    first, bad, last = read("====\n".join([NON, NON.replace("2,1", "2,1b"), NON]))
    assert first.record == last.record == NONOGRAM
    assert (bad.place, last.place) == ("file, line 19", "file, line 29")


def test_one_bad_puzzle_of_an_xml_set_hides_no_other():
    bad, good = read(XML.replace("<puzzleset>", "<puzzleset><puzzle/>"))
    assert str(bad) == 'file, line 3: the puzzle has no <clues type="rows">'
    assert good.record == NONOGRAM


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NON.replace("2,1", "3b"), "line 5: '3b' is a block in colour"),
        (NON.replace("2,1", "two"), "line 5: 'two' is not the length of a block"),
        (NON.replace("2,1", "2,0"), "line 5: a block is 1 to 100 long"),
        (NON.replace("2,1", "1," * 101), "line 5: the clue is over the limit of 100 blocks"),
        (NON.replace("2,1", "2\n1"), "line 4: there should be 3 row clues, and there are 4"),
        (NON.replace("2,1\n", ""), "line 7: a clue is missing"),
        (NON.removesuffix("1,1\n"), "line 13: a clue is missing"),
        (NON.replace("\n0\n", "\n\n\n"), "line 6: a clue is missing, or it is unclear"),
        ("width 4\nheight 3\nrows\n2,1\n0\n3", 'the puzzle has no "columns"'),
        (NON.replace("width 4", "width four"), "line 1: 'four' is not a number of cells"),
        (NON.replace("width 4", "width 512"), "512x3 is over the size limit"),
        (NON + NON, 'line 14: "width" comes twice'),
        (NON + "goal 110100001110", "line 14: the goal does not match the clue of column A"),
        (NON + "goal 1101", "line 14: the goal has 4 cells"),
        (XML.replace('"grid"', '"triddler"'), "line 4: the type is 'triddler'"),
        (XML.replace("<count>3", '<count color="red">3'), "does not say what colour 'red' is"),
        (XML.replace("<count>3", "<count>x"), "line 14: 'x' is not the length"),
        (XML.replace("<line></line>", "<line>2</line>"), "line 13: a <line> may hold only"),
        (XML.replace("<line></line>", "<line/>" * 99), "4x101 is over the size limit"),
        ("Title\n" + XML.replace("</clues>", "", 1), "line 17: not valid XML: mismatched tag"),
        (XML.replace("</puzzle>", GOAL.replace("|....|", "")), "the goal is 4x2"),
        ('<?xml version="1.0"?><svg/>', "the XML has no <puzzle>"),
        ("4x3:1/1.1/1/1.1/2.1//3,aBc", "pre-filled cells"),
        ("4x3:1/1.1/1/1.1/2.1/3", "a 4x3 puzzle has 7 clues, not 6"),
        ("https://puzz.link/p?nonogram/4/3/1g111g", "cut short"),
        ("https://puzz.link/p?nonogram/4/3/1g111g1112h3g1", "goes on after the last clue"),
        ("https://puzz.link/p?nonogram/4/3/.g111g1112h3g", "an unknown clue"),
        ("https://puzz.link/p?nonogram/400/300/z", "over the size limit"),
        ("https://puzz.link/p?nurikabe/4/3/1g", "another puzzle, 'nurikabe'"),
        ("4\n3\n2 1\n0\n3\n\n1\n1 1\n1\n1 1", "the height comes first"),
        ("4 3\n2 1\n0\n3\n1", "line 1: there should be 7 row and column clues"),
        ("##.#\n..x.\n.###", "line 2: C2 is 'x'"),
        ("1101\n0000\n0121", "line 3: C3 is '2'"),
        ("1101\n000\n0111", "line 2: the row has 3 cells"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_bad_nonogram_names_its_line_and_cause(text, message):
    assert message in fault_in(text)


def test_an_external_dtd_is_never_read(tmp_path):
    (dtd := tmp_path / "pbn.dtd").write_text('<!ENTITY three "3">')
    text = XML.replace("pbn-0.3.dtd", dtd.as_uri()).replace(">3<", ">&three;<")
    assert fault_in(text) == "file, line 14: not valid XML: undefined entity"


@pytest.mark.parametrize("entity", ['"3"', 'SYSTEM "three.txt"'])
def test_an_entity_is_never_declared(entity):
    text = XML.replace('SYSTEM "pbn-0.3.dtd"', f"[<!ENTITY three {entity}>]")
    assert fault_in(text) == "file, line 2: XML entities and inline DTDs are not allowed"


def test_real_pattern_ids_have_their_columns_first():
    program = shutil.which("sgt-pattern", path="/usr/games") or pytest.skip("needs sgt-puzzles")
    results = read(subprocess.check_output([program, "--generate", "5", "15x4#1"]))
    puzzles = [Nonogram.from_record(found.record) for found in results]
    assert [puzzle.size for puzzle in puzzles] == [(15, 4)] * 5
    assert all(puzzle.filled == sum(map(sum, puzzle.column_clues)) for puzzle in puzzles)
