"""The small drawing that stands for each theme. It is none of the pictures, and so spoils none."""

from functools import cache

from django.utils.safestring import SafeString

from puzzles.models import Theme
from puzzles.thumbnails import thumbnail
from solver.core.sketch import Sketch, runs_of

SIDE = 9
# Side by side, in the order of the themes.
DRAWINGS = (
    """
    .#.....#. ....#.... .....##.. ......... ....#.... .##...##. ..#...#..
    .##...##. ...###... ....#.... ..#####.. ...###... ####.#### .##...##.
    .#######. ..#####.. .###.###. ..#.#.#.. ..#####.. ######### .##...##.
    ##.###.## ...###... ######### .##.#.##. .#######. #.#####.# .#######.
    ######### ..#####.. #######.# ######### ######### ..#####.. ..#####..
    ####.#### .#######. #######.# ######### .#..####. ..#####.. ...###...
    .##.#.##. ######### ######### ######### .#..#..#. ..#####.. ...###...
    ..#####.. ....#.... .#######. .##...##. .####..#. ..#####.. ...#.#...
    ......... ....#.... ..##.##.. ......... .####..#. ......... ...###...
    """,
    """
    ..#####.. ######### ...###### ...###... ......... ....#....
    ...#.#... #.#####.# ...###### ..#####.. #...#...# ....#....
    ...#.#... #.#####.# ...#....# ..#####.. ##.###.## ...###...
    ...#.#... .#######. ...#....# ..#####.. ######### #########
    ..#...#.. ..#####.. ...#....# ...###... ######### .#######.
    .#######. ...###... ...#..### ......... ##.#.#.## ..#####..
    ###.##### ....#.... .###..### .#######. ######### ..#####..
    #####.### ....#.... ####..##. ######### ......... .###.###.
    .#######. ..#####.. .##...... ######### ######### .#.....#.
    """,
)


@cache
def emblem(theme: Theme) -> SafeString:
    strips = ([line.split() for line in strip.strip().splitlines()] for strip in DRAWINGS)
    drawings = [rows for strip in strips for rows in zip(*strip, strict=True)]
    rows = dict(zip(Theme, drawings, strict=True))[theme]
    return thumbnail(Sketch(SIDE, SIDE, {"filled": runs_of("#", rows)}, {}))
