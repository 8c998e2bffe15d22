"""The names of nonogram steps, simplest first. docs/researcher/nonograms.md defines each exactly.

A new one takes its rank by its place in the list, an unused bit and a weight.
"""

from solver.core.profile import Grade, Profile, Tag, bits_of

TECHNIQUES = (
    Tag("full-line", "Full line", "The clue fits its line in only one way.", bit=0),
    Tag("finished-line", "Finished line", "All the blocks are there, so the rest is empty.", bit=1),
    Tag("overlap", "Overlap", "A block covers some cells however far it slides either way.", bit=2),
    Tag("punctuating", "Punctuating", "A finished block has an empty cell at each end.", bit=3),
    Tag("glue", "Glue", "A filled cell near a wall or a cross grows away from it.", bit=4),
    Tag("gap-too-small", "Gap too small", "A gap that no remaining block fits is empty.", bit=5),
    Tag("joining", "Joining", "Two pieces of the same block fill the cells between them.", bit=6),
    Tag("splitting", "Splitting", "Two pieces that would be too long if joined stay apart.", bit=7),
    Tag("mercury", "Mercury", "A block cannot start where it would run into a filled cell.", bit=8),
    Tag("out-of-reach", "Out of reach", "A cell that no block can reach is empty.", bit=9),
    Tag(
        "line-analysis", "Line analysis", "Every way to place the blocks agrees on a cell.", bit=10
    ),
    Tag("contradiction", "Contradiction", "A cell cannot have a value that breaks a clue.", bit=11),
)

RANKS = {technique.slug: rank for rank, technique in enumerate(TECHNIQUES)}

BITS = tuple(bits_of(TECHNIQUES))
"""Each rank's bit in a profile. The engine works in ranks, and only bits are stored."""

FULL_LINE = RANKS["full-line"]
FINISHED_LINE = RANKS["finished-line"]
OVERLAP = RANKS["overlap"]
PUNCTUATING = RANKS["punctuating"]
GLUE = RANKS["glue"]
GAP_TOO_SMALL = RANKS["gap-too-small"]
JOINING = RANKS["joining"]
SPLITTING = RANKS["splitting"]
MERCURY = RANKS["mercury"]
OUT_OF_REACH = RANKS["out-of-reach"]
LINE_ANALYSIS = RANKS["line-analysis"]
CONTRADICTION = RANKS["contradiction"]

WEIGHTS = tuple(
    {
        "full-line": 1,
        "finished-line": 1,
        "overlap": 3,
        "punctuating": 2,
        "glue": 4,
        "gap-too-small": 10,
        "joining": 15,
        "splitting": 15,
        "mercury": 30,
        "out-of-reach": 60,
        "line-analysis": 150,
        "contradiction": 2500,
    }[technique.slug]
    for technique in TECHNIQUES
)
"""How hard each rank's step is to see, for the difficulty."""

TRAITS = (Tag("no-foothold", "No foothold", "No line gives anything away at the start.", bit=0),)

NO_FOOTHOLD = 1


def logic(profile: Profile) -> str:
    return "contradiction" if profile.grade is Grade.EVIL else "line"
