"""Each row is filled from the left, as far as its clue says."""

from dataclasses import dataclass
from random import Random

from solver.census.bulk_export import Exporting
from solver.core.certification import Certification, Rejected, Verdict
from solver.core.editor import Brush, Editor
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.play import Hint, Move, Outcome, Review
from solver.core.profile import Grade, Profile, Tag
from solver.core.records import list_of, size_of
from solver.core.sketch import Sketch, runs_of
from solver.game import Engine, Explaining, Game, Generator, Looks, Rules
from solver.generation.recipe import Generated, Shard

SLUG = "tally-nonogram"
FULL, BLANK = "o", "-"
MARKS = {"fill": FULL, "clear": BLANK}


@dataclass(frozen=True)
class Tallies:
    size: Size
    counts: tuple[int, ...]

    def record(self):
        return {"kind": SLUG, **self.size._asdict(), "counts": list(self.counts)}


def read(record):
    size = size_of(record)
    counts = list_of(record, "counts", size.height)
    if not all(type(count) is int and 0 <= count <= size.width for count in counts):
        raise Refusal(f"each count must be from 0 to {size.width}")
    return Tallies(size, tuple(counts))


def blank(puzzle):
    return BLANK * puzzle.size.area


def solution(puzzle):
    return "".join((FULL * count).ljust(puzzle.size.width, BLANK) for count in puzzle.counts)


def apply(puzzle, view, move):
    index = move.index_in(puzzle.size)
    if move.action not in MARKS:
        raise Refusal(f"{move.action!r} is not a move of Tallies")
    return view[:index] + MARKS[move.action] + view[index + 1 :]


def certify(puzzle, budget):
    rows = [row for row, count in enumerate(puzzle.counts) if count]
    if not rows:
        return Certification(Verdict.TRIVIAL)
    steps = [{"round": 1, "technique": "tallying", "row": row} for row in rows]
    return Certification(
        Verdict.NO_GUESS, Profile(Grade.EASY, 1, sum(puzzle.counts), 1, 0, 0), steps
    )


def check(record, certificate, budget):
    if [step["row"] for step in certificate] != [r for r, n in enumerate(record["counts"]) if n]:
        raise Rejected("the steps are not the rows that have a count")


def generate(recipe, seed):
    size, dice = recipe.shape.size, Random(seed)
    puzzle = Tallies(size, tuple(dice.randint(1, size.width) for _ in range(size.height)))
    fits = recipe.grade in (None, Grade.EASY)
    made = [Generated(puzzle.record(), certify(puzzle, 1).profile)] if fits else []
    return Shard(made, attempts=1, nodes=1_000_000)


def check_recipe(recipe):
    if recipe.shape.mines is not None:
        raise Refusal("Tallies has no mines")


def told(puzzle, view, row):
    shown, wanted = (puzzle.size.rows(cells)[row] for cells in (view, solution(puzzle)))
    moves = tuple(
        Move("fill" if sign == FULL else "clear", row, column)
        for column, sign in enumerate(wanted)
        if shown[column] != sign
    )
    reason = (f"Row {row + 1} starts with {puzzle.counts[row]} filled cells.",)
    return Hint(f"Look at row {row + 1}.", "tallying", reason, (f"row {row + 1}",), (), moves)


def hint(puzzle, view, budget):
    hints = (told(puzzle, view, row) for row in range(puzzle.size.height))
    return next((found for found in hints if found.moves), None)


TALLIES = Game(
    slug=SLUG,
    name="Tallies",
    marks=Tag("tallied", "Tallied cells", "How many cells are filled."),
    techniques=(Tag("tallying", "Tallying", "A row is filled as far as its clue says."),),
    read=read,
    complete=lambda record, budget: read(record),
    unspoiled=Tallies.record,
    editor=Editor(
        brushes=(Brush(FULL, "filled"),),
        blank=Brush(BLANK, "blank"),
        advice="Fill some cells of each row.",
        record_of=lambda size, canvas: Tallies(
            size, tuple(row.count(FULL) for row in size.rows(canvas))
        ).record(),
        canvas_of=solution,
    ),
    rules=Rules(
        legend={FULL: "filled", BLANK: "blank"},
        blank=blank,
        start=blank,
        apply=apply,
        outcome=lambda puzzle, view: Outcome.WON if view == solution(puzzle) else Outcome.PLAYING,
        solution=solution,
    ),
    engine=Engine(certify=certify, check=check),
    exporting=Exporting(lists=("counts",)),
    generator=Generator(check_recipe=check_recipe, generate=generate),
    looks=Looks(
        sketch=lambda puzzle, view: Sketch(
            *puzzle.size, {"filled": runs_of(FULL, puzzle.size.rows(view))}, {}
        ),
        keepsake=solution,
    ),
    explaining=Explaining(
        hint=hint,
        walkthrough=lambda puzzle, steps, budget: (
            told(puzzle, blank(puzzle), step["row"]) for step in steps
        ),
        review=lambda puzzle, played, budget: Review(pure=True),
    ),
)
