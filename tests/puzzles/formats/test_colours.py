import io

import pytest
from PIL import Image

from puzzles.formats import WRITERS, Credit
from solver.colour_nonogram.engine.grading import solution
from tests.colour_nonograms import FAIR, drawn
from tests.puzzles.formats.samples import fault_in, read, record_in

RECORD = drawn("aab", "x?b", colours=["#ff0000", "#000000"]).record()
NON = "width 3\nheight 2\ncolor r #ff0000\ncolor k #000000\nrows\n2r,1k\n1k\ncolumns\n1r\n1r\n2k\n"
NONNY = (
    "width 3\nheight 2\ncolor red FF0000 #\n\nrows\nred 2 black 1\n1\n\ncolumns\nred 1\nred 1\n2\n"
)
OLSAK = "Flag\n#d\n 0:  white\n r:& red\n 1:* black\n: rows\n2r 1\n1\n: columns\n1r\n1r\n2\n"
COLOURS = '<color name="red" char="r">f00</color><color name="white" char=" ">fff</color>'
GOAL = "<solution><image>|rrX|\n|  X|</image></solution>"
BLACK = '<color name="black" char="X">000</color>'
RED = '<count color="red">'
XML = f"""<puzzleset><puzzle>{COLOURS}
<clues type="rows"><line>{RED}2</count><count>1</count></line><line><count>1</count></line></clues>
<clues type="columns"><line>{RED}1</count></line><line>{RED}1</count></line>
<line><count>2</count></line></clues></puzzle></puzzleset>"""


def png(pixels, width=3):
    image = Image.new("RGBA", (width, len(pixels) // width))
    image.putdata(pixels)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


INKS = [(255, 0, 0, 255), (255, 0, 0, 255), (0, 0, 0, 255)]
FILES = {
    "non": NON,
    "non with a goal": NON + 'goal "rrk00k"\n',
    "non with only a goal": NON.split("rows")[0] + "goal rrk00k\n",
    "non with no size": NON.split("\n", 2)[2],
    "non in capitals": NON.replace("2r,1k", "2R,1K") + "goal RRK..K\n",
    "non with punctuation": NON.replace("r #ff0000", 'r: "#ff0000"').replace("k #", "k=#"),
    "non in channels": NON.replace("#ff0000", "255 0 0").replace("#000000", "rgb(0, 0, 0)"),
    "nonny": NONNY,
    "nonny in capitals": NONNY.replace("red 2 black", "Red 2 BLACK"),
    "g": OLSAK,
    "g in hex": OLSAK.replace(" red", " #FF0000 cervena")
    .replace(" 1:* black\n", " k:* #000\n")
    .replace("2r 1\n1\n", "2r 1k\n1k\n")
    .replace("\n2\n", "\n2k\n"),
    "xml": XML,
    "xml with a goal": XML.replace("</puzzle>", GOAL + "</puzzle>"),
    "xml with only a goal": f"<puzzle>{COLOURS}{BLACK}{GOAL}</puzzle>",
    "png on white": png([*INKS, (255,) * 4, (255,) * 4, INKS[2]]),
    "png on nothing": png([*INKS, (0,) * 4, (9, 9, 9, 0), INKS[2]]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_puzzle(name):
    assert record_in(FILES[name]) == RECORD


def test_a_goal_is_kept_as_the_drawing():
    assert {read(FILES[name])[0].drawing for name in FILES if "goal" in name} == {"aab??b"}


@pytest.mark.parametrize("writer", WRITERS["colour-nonogram"], ids=lambda writer: writer.slug)
def test_what_is_written_is_read_back(writer):
    credit = Credit("Red & <blue>", "Anonymous", "", "CC0-1.0")
    greys = drawn("xxx", "bax", "xxx", colours=["#ffffff", "#444444"])
    for puzzle in (*FAIR[:8], drawn("abcdefghijklmnop", "x" * 16), greys):
        [found] = read(writer.write(puzzle.record(), solution(puzzle), credit))
        assert found.record == puzzle.record()
        assert found.credit == (Credit() if writer.slug in ("g", "png") else credit)


def test_a_colour_s_name_may_be_two_words():
    assert record_in(OLSAK.replace(" red", " light blue"))["colours"][0] == "#add8e6"


def test_a_file_that_uses_one_of_its_colours_is_black_and_white():
    for text in (
        NON.replace("2r,1k", "3r").replace("k\n", "r\n"),
        NONNY.replace("red 2 black 1", "3").replace("red 1", "1"),
    ):
        assert record_in(text)["row_clues"] == [[3], [1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NON.replace("2r,1k", "2r,1z"), "the file does not say what colour 'z' is"),
        (NON.replace("#ff0000", "reddish"), "'reddish' is not a colour"),
        (NON.replace("#ff0000", "#000"), "#000000 is listed twice"),
        (NON.replace("2r,1k", "1r,2k"), "the rows paint 1 cells #ff0000, and the columns paint 2"),
        (NON.replace("color k", "color r lime\ncolor k"), "'r' is given two colours"),
        (NON.replace("#ff0000", "300 0 0"), "'300 0 0' is not a colour"),
        (NONNY.replace("2 black", "2 blak"), "line 6: 'blak' is neither a length nor a declared"),
        (NON.replace("2r,1k", "2r,1k!"), "line 6: "),
        (NON + "goal rrkk00\n", "line 12: the goal does not match the clue of column A"),
        (OLSAK.replace(" red", " black/orange"), "triangles are not supported"),
        (XML.replace('name="red"', 'name="rose"'), "does not say what colour 'red' is"),
        (
            png([(14 * n, 0, 200 - 9 * n, 255) for n in range(18)]),
            "18 colours are over the limit of 16",
        ),
    ],
    ids=lambda each: each[-30:] if isinstance(each, str) else "png",
)
def test_a_fault_is_named(content, cause):
    assert cause in fault_in(content)
