"""The small drawing that stands for each theme. It is none of the pictures, and so spoils none."""

from functools import cache

from django.utils.safestring import SafeString

from puzzles.models import Theme
from puzzles.thumbnails import thumbnail
from solver.core.palette import LETTERS, STANDARD, paints_of
from solver.core.sketch import Sketch, runs_of

SIDE = 9
# Side by side, in the order of the themes. A letter is one of the standard colours.
DRAWINGS = (
    """
    .f.....f. ....d.... .....dd.. ......... ....a.... .bb...bb. ..k...k..
    .fi...if. ...ddd... ....h.... ..aaaaa.. ...aaa... bbbb.bbbb .kk...kk.
    .fffffff. ..ddddd.. .aaa.aaa. ..a.a.a.. ..aaaaa.. bbbbbbbbb .kk...kk.
    ff.fff.ff ...ddd... aaaaaaaaa .aa.a.aa. .aaaaaaa. b.ccccc.b .kkkkkkk.
    ffffiffff ..ddddd.. aaaaaaa.a aaaaaaaac aaaaaaaaa ..bbbbb.. ..kkkkk..
    ffff.ffff .ddddddd. aaaaaaa.a aaaaaaaaa .c..cccc. ..ccccc.. ...aaa...
    .ff.f.ff. ddddddddd aaaaaaaaa akkaaakka .c..c..c. ..bbbbb.. ...aaa...
    ..fffff.. ....h.... .aaaaaaa. .kk...kk. .cccc..c. ..bbbbb.. ...a.a...
    ......... ....h.... ..aa.aa.. ......... .cccc..c. ......... ...aaa...
    """,
    """
    ..jjjjj.. ccccccccc ...gggggg ...hhh... ......... ....c....
    ...j.j... c.ccccc.c ...gggggg ..hhhhh.. a...b...a ....c....
    ...j.j... c.ccacc.c ...g....g ..fffff.. cc.ccc.cc ...ccc...
    ...j.j... .ccccccc. ...g....g ..fffff.. ccccccccc ccccfcccc
    ..j...j.. ..ccccc.. ...g....g ...fff... ccccccccc .ccfffcc.
    .ddddddd. ...ccc... ...g..iii ......... cc.c.c.cc ..ccfcc..
    ddd.ddddd ....c.... .iii..iii .bbbbbbb. ccccccccc ..ccccc..
    ddddd.ddd ....c.... iiii..ii. bbbbbbbbb ......... .ccc.ccc.
    .ddddddd. ..hhhhh.. .ii...... bbbbbbbbb aaaaaaaaa .c.....c.
    """,
)


@cache
def emblem(theme: Theme, *, in_colour: bool) -> SafeString:
    strips = ([line.split() for line in strip.strip().splitlines()] for strip in DRAWINGS)
    drawings = [rows for strip in strips for rows in zip(*strip, strict=True)]
    rows = dict(zip(Theme, drawings, strict=True))[theme]
    if not in_colour:
        return thumbnail(Sketch(SIDE, SIDE, {"filled": runs_of(LETTERS, rows)}, {}))
    paints = {f"colour-{paint.sign}": paint for paint in paints_of(STANDARD)}
    areas = {ink: runs_of(paint.sign, rows) for ink, paint in paints.items()}
    return thumbnail(Sketch(SIDE, SIDE, areas, {}, paints=paints))
