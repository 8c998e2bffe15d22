"""Files as other programs write them."""

import io
import json
import struct
import zlib

import pytest

from puzzles.formats import Credit, non, read_positions, read_puzzles
from puzzles.importing import judge
from tests.commands import ROOT, run
from tests.puzzles.formats.samples import (
    LAYOUT,
    NON,
    NONOGRAM,
    PICTURE,
    XML,
    fault_in,
    read,
    record_in,
)

INPUTS = ROOT / "tests" / "inputs"
EXPECTED = [json.loads(line) for line in (INPUTS / "expected.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_reference_file_gives_its_expected_record(case):
    [record] = run("certify", INPUTS / case["file"]).records
    assert {key: record.get(key) for key in case["expect"]} == case["expect"]


def png(depth, ink, clear):
    """The sample picture, whose empty cells have a dark value that is declared transparent."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    rows = b""
    for first in (0, 4, 8):
        pixels = (ink if sign == "#" else clear for sign in PICTURE[first : first + 4])
        bits = "".join(f"{sample:0{depth}b}" for pixel in pixels for sample in pixel)
        bits += "0" * (-len(bits) % 8)
        rows += b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    header = struct.pack(">IIBBBBB", 4, 3, depth, 0 if len(ink) == 1 else 2, 0, 0, 0)
    parts = {
        b"IHDR": header,
        b"tRNS": struct.pack(f">{len(clear)}H", *clear),
        b"IDAT": zlib.compress(rows),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts.items())


@pytest.mark.parametrize(
    ("depth", "channels"), [(1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)]
)
def test_a_transparent_value_is_paper_at_every_depth(depth, channels):
    assert record_in(png(depth, [0] * channels, [1] * channels)) == NONOGRAM


@pytest.mark.parametrize(
    "key", ["by-url", "by_email", "title2", "title-fr", "license_url", "height_px"]
)
def test_a_key_that_only_starts_like_a_known_one_is_ignored_whole(key):
    [found] = read(f'title "Cat"\nby "Ann"\nlicense CC0-1.0\n{key} "7"\n{NON}{key} 9\n')
    assert (found.record, found.credit) == (NONOGRAM, Credit("Cat", "Ann", "", "CC0-1.0"))


@pytest.mark.parametrize("encoding", ["windows-1251", "koi8-r", "iso-8859-5", "utf-8"])
def test_a_declared_encoding_holds(encoding):
    text = XML.replace("?>", f" encoding='{encoding}'?>").replace(
        "<clues", "<title>Сапог</title><clues", 1
    )
    assert read(text.encode(encoding))[0].credit.title == "Сапог"
    assert read(text.encode("utf-8-sig"))[0].credit.title == "Сапог"


@pytest.mark.parametrize("encoding", ["utf-16", "us-ascii"])
def test_an_encoding_that_the_file_cannot_be_in_is_passed_over(encoding):
    text = XML.replace("?>", f' encoding="{encoding}"?>').replace(
        "<clues", "<title>é+2AA-\\ud800</title><clues", 1
    )
    assert read(text)[0].credit.title == "é+2AA-\\ud800"


@pytest.mark.parametrize("encoding", ["martian", "shift_jis"])
def test_an_encoding_that_is_not_read_says_what_to_do(encoding):
    assert "save the file as UTF-8" in fault_in(XML.replace("?>", f' encoding="{encoding}"?>'))


@pytest.mark.parametrize(
    "content",
    [
        "##.#\n..o.\n.###\n",
        '<puzzle><solution type="goal"><image>|XX.X||..?.||.XXX|</image></solution></puzzle>',
        "width 4\nheight 3\ngoal 11010000011\n",
    ],
)
def test_a_slip_in_a_black_and_white_file_is_not_called_colour(content):
    assert "colour" not in fault_in(content)


@pytest.mark.parametrize(
    "content",
    [
        "#d\na:* #FF0000\nb:o #00FF00\n:\n1a 1b\n:\n1a\n1b\n",
        "width 2\nheight 1\ncolor a #ff0000\ncolor b #00ff00\ngoal ab\n",
    ],
)
def test_a_puzzle_in_colour_is_read_in_colour(content):
    assert record_in(content)["row_clues"] == [[[1, 1], [1, 2]]]


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.avf", b"\x34\x00\x01\x02\x03\x05", "Arbiter replay (.avf)"),
        ("upload", b"\x34\x00\x01\x02\x03 Minesweeper Arbiter 0.52", "Arbiter replay (.avf)"),
        ("upload", b"*rmv\x00\x01\x00\x00", "(.rmv)"),
        ("A.EVF", b"\x03\x00\x00\x08\x08\x00\x0a", "(.evf)"),
        ("cat", b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "a JPEG image"),
        ("cat", b"%PDF-1.7\n1 0 obj\n", "a PDF document"),
    ],
)
def test_a_format_that_is_known_and_not_read_is_named(name, data, named):
    [fault] = read_puzzles(io.BytesIO(data), name)
    assert f"{named}, which is not read" in fault.cause


def test_a_text_file_that_came_from_such_a_replay_is_read():
    text = b"Program: Minesweeper Arbiter\nWidth: 4\nHeight: 3\nBoard:\n00*0\n0000\n000*\n"
    assert [found.record for found in read_puzzles(io.BytesIO(text), "a.avf")] == [LAYOUT]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("rows 3\n1\ncolumns\n1\nheight 2", "there are 3 rows, but the height is 2"),
        ("rows\ncolumns\n1\n", "there are no row clues"),
        ("3 4\n2 1\n3\n#\n1\n1 1\n1\n1 1\n", "there should be 3 row clues, and there are 2"),
        ("#t\n:\n1\n:\n1\n", "triddler"),
        ("[Dimensions]\n3\n[Row clues]\n1\n[Column clues]\n1\n", "the height and then the width"),
        ("[Dimensions]\n1\n1\n[Row clues]\n1\n", "has no [Column clues]"),
        ("SAVEFILE:1:x\nGAME:4:Solo\n", "another puzzle, 'Solo'"),
        ("SAVEFILE:1:x\nGAME:5:Mines\nDESC:8:0,0,u2", "DESC should have 8 characters, and has 6"),
        ("Width: 2\nHeight: 1\nMines: 2\nBoard:\n0*\n", "says 2 mines, and its board has 1"),
        ("4x3x2\n01H?\n012H\n001?\n", "has no mine layout"),
        ('{"rows": 3, "columns": []}', "must be lists of clues"),
    ],
)
def test_a_bad_file_names_its_cause(content, cause):
    assert cause in fault_in(content)


def test_a_saved_game_is_still_a_position_to_analyse():
    [found] = read("4x3x2\n01M?\n012H\n001H\n", read_positions)
    assert found.position.view == "01HH012H001H"


def test_an_spdx_licence_is_written_without_quotes():
    assert non.write(NONOGRAM, "", Credit(licence="CC-BY-4.0")).startswith(b"license CC-BY-4.0\n")
    assert non.write(NONOGRAM, "", Credit(licence="Ask me")).startswith(b'license "Ask me"\n')


@pytest.mark.parametrize(
    ("grid", "game", "record"),
    [
        ("XX.X\n....\n.XXX", "nonogram", NONOGRAM),
        ("**.*\n....\n.***", "nonogram", NONOGRAM),
        ("..#.\n....\n...#", "minesweeper", LAYOUT),
        ("0010\n0000\n0001", "minesweeper", LAYOUT),
        ("..X.\n....\n...X", "minesweeper", LAYOUT),
    ],
)
def test_the_owner_of_a_grid_may_say_which_game_it_is(grid, game, record):
    [found] = read_puzzles(io.BytesIO(grid.encode()), "file", game)
    assert (found.record, found.assumed) == (record, "")


def test_a_refusal_of_a_grid_of_xs_says_which_game_was_assumed(db):
    [refused] = judge(read("x.x.x\n.x.x.\nx.x.x"))
    assert "was taken for Minesweeper" in refused.cause
    assert read("..*.\n....\n...*")[0].assumed == ""


def test_without_a_size_a_blank_line_is_an_empty_clue_unless_it_comes_last():
    assert record_in("rows\n2,1\n\n3\n\ncolumns\n1\n1,1\n1\n1,1\n\n") == NONOGRAM
