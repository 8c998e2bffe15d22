"""The names of nonogram steps, simplest first. docs/nonograms.md defines each exactly."""

from solver.profile import Tag

TECHNIQUES = (
    Tag("full-line", "Full line", "The clue fits its line in only one way."),
    Tag("finished-line", "Finished line", "All the blocks are there, so the rest is empty."),
    Tag("overlap", "Overlap", "A block covers some cells however far it slides either way."),
    Tag("punctuating", "Punctuating", "A finished block has an empty cell at each end."),
    Tag("glue", "Glue", "A filled cell near a wall or a cross grows away from it."),
    Tag("gap-too-small", "Gap too small", "A gap that no remaining block fits is empty."),
    Tag("joining", "Joining", "Two pieces of the same block fill the cells between them."),
    Tag("splitting", "Splitting", "Two pieces that would be too long if joined stay apart."),
    Tag("mercury", "Mercury", "A block cannot start where it would run into a filled cell."),
    Tag("out-of-reach", "Out of reach", "A cell that no block can reach is empty."),
    Tag("line-analysis", "Line analysis", "Every way to place the blocks agrees on a cell."),
    Tag("contradiction", "Contradiction", "A cell cannot have a value that breaks a clue."),
)

RANKS = {technique.slug: rank for rank, technique in enumerate(TECHNIQUES)}

# The ranks, which a @kernel compiles in.
(
    FULL_LINE,
    FINISHED_LINE,
    OVERLAP,
    PUNCTUATING,
    GLUE,
    GAP_TOO_SMALL,
    JOINING,
    SPLITTING,
    MERCURY,
    OUT_OF_REACH,
    LINE_ANALYSIS,
    CONTRADICTION,
) = range(len(TECHNIQUES))

TRAITS = (Tag("no-foothold", "No foothold", "No line gives anything away at the start."),)

NO_FOOTHOLD = 1
