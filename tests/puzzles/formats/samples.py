"""One board and one picture, written out by hand in every format."""

import io

from puzzles.formats import Fault, read_puzzles

LAYOUT = {"kind": "minesweeper", "width": 4, "height": 3, "rows": ["..*.", "....", "...*"]}
STARTED = LAYOUT | {"start": [2, 1]}
NONOGRAM = {
    "kind": "nonogram",
    "width": 4,
    "height": 3,
    "row_clues": [[2, 1], [], [3]],
    "column_clues": [[1], [1, 1], [1], [1, 1]],
}
PICTURE = "##x#xxxxx###"

MBF = bytes([4, 3, 0, 2, 2, 0, 3, 2])
NON = "width 4\nheight 3\n\nrows\n2,1\n0\n3\n\ncolumns\n1\n1,1\n1\n1,1\n"
XML = """<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<clues type="columns">
<line><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count></line>
<line><count>1</count><count>1</count></line>
</clues>
<clues type="rows">
<line><count>2</count><count>1</count></line>
<line></line>
<line><count>3</count></line>
</clues>
</puzzle>
</puzzleset>
"""
MINE = "4x3x2\n01HH\n012H\n001F\n"

TEXTS = {
    "layout": ("..*.\n....\n...*\n", LAYOUT),
    "numbered layout": ("01x1\n0122\n001x\n", LAYOUT),
    "spaced mbf": ("04 03 00 02 02 00 03 02\n", LAYOUT),
    "packed mbf": ("0403000202000302\n", LAYOUT),
    "wrapped mbf": ("04 03\n00 02\n02 00\n03 02\n", LAYOUT),
    "plain mines id": ("4x3:1,2,u201\n", STARTED),
    "masked mines id": ("4x3:1,2,m983\n", STARTED),
    "mines id without a start": ("4x3:u201\n", LAYOUT),
    "pttacg": ("https://example.org/#/game/board-editor?b=43&m=408\n", LAYOUT),
    "bare pttacg": ("?b=43&m=408\n", LAYOUT),
    "mines id without a letter": ("4x3:1,2,201\n", STARTED),
    "mines save": (
        "SAVEFILE:1:x\nGAME    :5:Mines\nPARAMS  :5:4x3n2\nDESC    :8:1,2,m983\n",
        STARTED,
    ),
    "rawvf": ("Width: 4\nHeight: 3\nBoard:\n00*0\n0000\n000*\nEvents:\n0.00 lc 1 1\n", LAYOUT),
    "mine with its mines marked": ("4x3x2\n01MH\n012H\n001F\n", LAYOUT),
    "pattern save": (
        "SAVEFILE:1:x\nGAME:7:Pattern\nPARAMS:3:4x3\nDESC:18:1/1.1/1/1.1/2.1//3\n",
        NONOGRAM,
    ),
    "non without a size": ("by Ann\nrows\n2,1\n0\n3\ncolumns\n1\n1,1\n1\n1,1\n", NONOGRAM),
    "non with counts": ("rows 3\n2,1\n0\n3\ncolumns 4\n1\n1,1\n1\n1,1\nsaved\n1?0?\n", NONOGRAM),
    "non in one colour": (
        NON.replace("2,1\n0\n3", "2a,1a\n0\n3a")
        .replace("\n1,1", "\n1a,1a")
        .replace("\n1\n", "\n1a\n"),
        NONOGRAM,
    ),
    "mk": ("3 4\n2 1\n0\n3\n#\n1\n1 1\n1\n1 1\n", NONOGRAM),
    "olsak": (
        "#d\n0: #FFFFFF\n1: #000000\n: rows\n2 1\n0\n3\n: columns\n1\n1 1\n1\n1 1\n: end\n",
        NONOGRAM,
    ),
    "gno": (
        "[Dimensions]\n3\n4\n[Row clues]\n2, 1\n0\n3\n[Column clues]\n1\n1, 1\n1\n1, 1\n",
        NONOGRAM,
    ),
    "puzzlink to play": ("https://puzz.link/p?nonogram_play/v:/4/3/1g111g1112h3g\n", NONOGRAM),
    "puzzlink to edit": ("https://puzz.link/p?type=editor&nonogram/4/3/1g111g1112h3g\n", NONOGRAM),
    "non": (NON, NONOGRAM),
    "xml": (XML, NONOGRAM),
    "pattern id": ("4x3:1/1.1/1/1.1/2.1//3\n", NONOGRAM),
    "puzzlink": ("https://puzz.link/p?nonogram/4/3/1g111g1112h3g\n", NONOGRAM),
    "cwd": ("3\n4\n2 1\n0\n3\n\n1\n1 1\n1\n1 1\n", NONOGRAM),
    "bare clues": ("2 1\n0\n3\n\n1\n1 1\n1\n1 1\n", NONOGRAM),
    "sheet": ("1,1,0,1\n0,0,0,0\n0,1,1,1\n", NONOGRAM),
    "nin": ("4 3\n2 1\n0\n3\n1\n1 1\n1\n1 1\n", NONOGRAM),
    "picture": ("##.#\n....\n.###\n", NONOGRAM),
    "binary picture": ("1101\n0000\n0111\n", NONOGRAM),
    "plain pbm": ("P1\n4 3\n1 1 0 1\n0 0 0 0\n0 1 1 1\n", NONOGRAM),
}


def read(content, reader=read_puzzles):
    data = content.encode() if isinstance(content, str) else content
    return list(reader(io.BytesIO(data), "file"))


def record_in(content):
    [found] = read(content)
    assert not isinstance(found, Fault), str(found)
    return found.record


def fault_in(content, reader=read_puzzles):
    [fault] = read(content, reader)
    assert isinstance(fault, Fault), fault
    return str(fault)
