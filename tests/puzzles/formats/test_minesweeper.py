import shutil
import subprocess

import pytest

from puzzles.formats import Fault, read_positions
from solver.minesweeper.puzzle import Minefield
from tests.puzzles.formats.samples import (
    LAYOUT,
    MBF,
    MINE,
    NONOGRAM,
    STARTED,
    fault_in,
    read,
    record_in,
)


@pytest.mark.parametrize(
    "content",
    [
        MBF,
        ". . * .\n. . . .\n. . . *",
        ".,.,*,.\n.,.,.,.\n.,.,.,*",
        "..*.\n....\n...*\n\nThanks for playing",
        "4x3\n..*.\n....\n...*",
        "https://example.org/?m=408&b=43&c=1",
        "?b=0403&m=408",
    ],
)
def test_a_layout_without_a_start_has_none_in_its_record(content):
    assert record_in(content) == LAYOUT


@pytest.mark.parametrize(
    "text", ["4x3n2:1,2,m983", "https://example.org/mines.html#4x3%3A1%2C2%2Cm983"]
)
def test_a_mines_id_may_carry_its_settings_or_sit_in_a_link(text):
    assert record_in(text) == STARTED


@pytest.mark.parametrize(
    ("size", "width", "height"), [("1", 9, 9), ("2", 16, 16), ("3", 30, 16), ("910", 9, 10)]
)
def test_a_pttacg_size_is_a_preset_or_split_in_the_middle(size, width, height):
    record = record_in(f"?b={size}&m={'g':0<{-(-width * height // 5)}}")
    assert record["rows"] == ["*".ljust(width, ".")] + ["." * width] * (height - 1)


def test_hex_that_opens_with_letters_is_not_taken_for_a_title():
    assert record_in("0a 0b 00 01 09 0a")["rows"][10] == ".........*"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("..*.\n...\n...*", "line 2: the row has 3 cells, and should have 4"),
        ("..*\n....\n...*", "line 1: the row has 3 cells, and should have 4"),
        ("..o.\n....\n...*", "line 1: C1 is 'o'"),
        (".o.q.\n.....\n....*", "line 1: B1 is 'o'"),
        ("01*1\n0132\n001*", "line 2: C2 shows 3, but the mines around it make 2"),
        ("....\n....", "line 1: the grid is blank"),
        ("**\n**", "line 1: every cell is a mine"),
        ("*.\n..\n\n.*\n..", "line 4: the blank line above may end a grid or not"),
        ("*" + "." * 100, "101x1 is over the size limit"),
        (MBF[:-1], "file: an MBF board with 2 mines takes 8 bytes, not 7"),
        (MBF[:-1] + b"\x03", "mine 2, at x=3 and y=3, is outside the 4x3 board"),
        (MBF[:6] + MBF[4:6], "mine 2 is the second on C1"),
        (b"\xc8\xc8\x00\x01\x00\x00", "200x200 is over the size limit"),
        ("04 03 00 02 02 00", "line 1: an MBF board with 2 mines takes 8 bytes, not 6"),
        ("04 03 00 02\n02 00 03 0z", "line 2: 'z' is not a hex digit"),
        ("04 03 00 02 02 00 03 0", "odd number of hex digits"),
        ("9x9:r10,u,0123abcd", "only a random seed"),
        ("9x9n10#12345", "only a random seed"),
        ("4x3:1,2,u20", "takes 3 hex digits, not 2"),
        ("4x3:1,2,z201", "then u, m or neither"),
        ("4x3:2,0,u201", "the start, C1, is a mine"),
        ("4x3:4,0,u201", "the start, 4,0, is outside"),
        ("999x999:u0", "over the size limit"),
        ("?b=43&m=40", "takes 3 characters for a 4x3 board, not 2"),
        ("?b=43&m=40z", "\"m\" has 'z'"),
        ("?b=43&m=409", "a mine past the last cell"),
        ("?b=7&m=408", "\"b\" is '7'"),
        (MINE, "line 1: this is a Minesweeper position"),
        ("Dear Ann,\nhow are you?", "line 1: 'Dear Ann,' does not start a puzzle"),
        (b"QK\x03\x04\x14\x00\x00\x00\xff\xfe", "the file is not text"),
    ],
)
def test_a_bad_board_names_its_line_and_cause(content, message):
    assert message in fault_in(content)


@pytest.mark.parametrize("between", ["====\n", "\nThe next one\n"])
def test_grids_are_separated_by_a_rule_or_a_title(between):
    results = read(between.join(["..*.\n....\n...*\n", "*.\n?.\n", "##.#\n....\n.###\n"]))
    assert (results[0].record, type(results[1]), results[2].record) == (LAYOUT, Fault, NONOGRAM)


def test_ids_and_urls_mix_in_one_file_and_a_bad_one_hides_no_other():
    text = "4x3:u2\n4x3:1,2,u201\n# a note\nnot one\n4x3:1/1.1/1/1.1/2.1//3\n"
    short, board, words, nonogram = read(text)
    assert (short.place, words.place) == ("file, line 1", "file, line 4")
    assert (board.record, nonogram.record) == (STARTED, NONOGRAM)


@pytest.mark.parametrize("damaged", ["4x3;1,2,uabc", "4x3:1,2, uabc", "https://example.org/?c=1"])
def test_a_damaged_first_id_is_not_skipped_as_a_title(damaged):
    fault, found = read(f"{damaged}\n4x3:1,2,u201")
    assert "is not a puzzle's ID or URL" in fault.cause
    assert found.record == STARTED


@pytest.mark.parametrize(("shape", "mines"), [("9x9n10", 10), ("7x5n5", 5), ("30x16n99", 99)])
def test_real_mines_ids_unmask_to_their_mines_and_start_on_an_opening(shape, mines):
    program = shutil.which("sgt-mines", path="/usr/games") or pytest.skip("needs sgt-puzzles")
    results = read(subprocess.check_output([program, "--generate", "5", f"{shape}#1"]))
    boards = [Minefield.from_record(found.record) for found in results]
    assert [(board.mines, board.numbers[board.start_index]) for board in boards] == [
        (mines, "0")
    ] * 5


def test_a_question_mark_is_covered_and_one_bad_position_hides_no_other():
    first, bad, last = read(f"2x1x1\n1?\n2x1x1\n1\n\nAnother\n{MINE}", read_positions)
    assert (first.position.view, last.position.view) == ("1H", "01HH012H001F")
    assert str(bad) == "file, line 4: the row has 1 cells, and should have 2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01HH\n012H", "line 1: a position opens with WIDTHxHEIGHTxMINES"),
        (MINE.replace("012H", "019H"), "line 3: C2 is '9'"),
        (MINE + "HHFF", "line 1: the header says 3 rows, and there are 4"),
        (MINE.replace("x2", "x13"), '"mines" must be a whole number from 0 to 12'),
        ("500x500x9\nH", "over the size limit"),
    ],
)
def test_a_bad_position_names_its_line_and_cause(text, message):
    assert message in fault_in(text, read_positions)
