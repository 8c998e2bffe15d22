"""The statements that a nonogram's reasons are made of, each with its sentence.

Each is about one line as it stands on the board. A block is its index in the line's clue, a cell
is its position in the line, and a value is 0 for empty or 1 for filled.
"""

from dataclasses import dataclass

from solver.core.phrases import listed, spelled
from solver.nonogram.engine.steps import Settled
from solver.nonogram.explain.naming import Line, by_value, counted, runs

MOST_NAMED = 2
"""Of blocks in one list."""
MOST_PLACES = 3
MARKED = ("crossed out", "filled")


@dataclass(frozen=True)
class Clue:
    def words(self, line: Line) -> str:
        return f"{line} has the clue {line.numbers}."


@dataclass(frozen=True)
class Finished:
    """So many blocks at the start of the clue, and at its end, are complete on the board."""

    first: int
    last: int

    def words(self, line: Line) -> str:
        count = len(line.clue)
        done = [*range(self.first), *range(count - self.last, count)]
        if len(done) == count:
            return f"{'its block is' if count == 1 else 'all its blocks are'} already there."
        subject = listed(map(line.block, done))
        if len(done) > MOST_NAMED:
            ends = (("first", self.first), ("last", self.last))
            subject = listed(
                f"the {end} {f'{spelled(blocks)} blocks' if blocks > 1 else 'block'}"
                for end, blocks in ends
                if blocks
            )
        return f"{subject} {'is' if len(done) == 1 else 'are'} finished."


@dataclass(frozen=True)
class Packed:
    """These blocks have no room but these cells, and need every one."""

    blocks: range
    room: range

    def words(self, line: Line) -> str:
        room = line.span(self.room)
        if len(self.blocks) == 1:
            return f"{line.block(self.blocks[0])} has only {room} to go in, and takes it all."
        total = " + 1 + ".join(str(line.clue[block]) for block in self.blocks)
        which = "the blocks" if len(self.blocks) == len(line.clue) else "the others"
        return (
            f"with one empty cell between each two, {which} take {total} = {len(self.room)} cells,"
            f" and {room} is all the room there is."
        )


@dataclass(frozen=True)
class Slides:
    """The first and the last place that a block can have, given every mark."""

    block: int
    first: range
    last: range

    def words(self, line: Line) -> str:
        back, forth = line.directions
        return (
            f"pushed as far {back} as it can go, {line.block(self.block)} covers"
            f" {line.span(self.first)}. Pushed {forth}, it covers {line.span(self.last)}."
        )


@dataclass(frozen=True)
class Counted:
    """Blocks packed against a barrier bring the last of them at least as far as a cell."""

    blocks: range
    """Counted away from the barrier."""
    barrier: int
    reached: int

    def words(self, line: Line) -> str:
        block, cells = line.block(self.blocks[-1]), counted(abs(self.reached - self.barrier))
        reach = f"reaches {line.name(self.reached)} or further {line.way(self.blocks.step)}"
        start = f"counting from {line.barrier(self.barrier)}"
        if len(self.blocks) == 1:
            return f"{start}, {block} needs {cells}, so it {reach}."
        total = " + 1 + ".join(str(line.clue[index]) for index in self.blocks)
        return f"{start}, the blocks need {total} = {cells}, so {block} {reach}."


@dataclass(frozen=True)
class Belongs:
    """A piece is part of one block, and of none of the rivals that are long enough for it."""

    piece: range
    block: int
    rivals: tuple[int, ...]

    def words(self, line: Line) -> str:
        claim = f"{line.piece(self.piece)} belongs to {line.block(self.block)}"
        if not self.rivals:
            return f"{claim}."
        rivals = listed(map(line.block, self.rivals), "or")
        if len(self.rivals) > MOST_NAMED:
            rivals = "any other block"
        return f"{claim}: if it were part of {rivals}, the clue would not fit."


@dataclass(frozen=True)
class AlsoBelongs:
    piece: range
    block: int

    def words(self, line: Line) -> str:
        return f"so does {line.span(self.piece)}."


@dataclass(frozen=True)
class AtLeast:
    """The block that covers a piece is at least so long."""

    piece: range
    length: int

    def words(self, line: Line) -> str:
        return (
            f"{line.piece(self.piece)} is part of a block,"
            f" and none shorter than {self.length} can lie there."
        )


@dataclass(frozen=True)
class Whole:
    """A piece is a whole block: the one just named, or else any that could lie there."""

    piece: range
    named: bool

    def words(self, line: Line) -> str:
        if self.named:
            return "that block is complete, and must not grow."
        return (
            f"no block longer than {len(self.piece)} can lie on {line.span(self.piece)},"
            " so the block there is complete."
        )


@dataclass(frozen=True)
class Grows:
    """A barrier on one side of a piece makes its block reach a cell on the other."""

    piece: range
    barrier: int
    reached: int

    def words(self, line: Line) -> str:
        return (
            f"that block cannot pass {line.barrier(self.barrier)},"
            f" so it reaches at least as far as {line.name(self.reached)}."
        )


@dataclass(frozen=True)
class Unusable:
    """No block can go in a gap. Those that are short enough would put the others out."""

    gap: range
    short: tuple[int, ...]

    def words(self, line: Line) -> str:
        gap = f"the gap at {line.span(self.gap)}"
        if not self.short:
            which = line.block(0) if len(line.clue) == 1 else "any block that is left"
            return f"{gap} has {counted(len(self.gap))}, too few for {which}."
        which = listed(map(line.block, self.short), "or")
        if len(self.short) > MOST_NAMED:
            which = "a short block"
        return f"only {which} could fit {gap}, and then the others could not keep their order."


@dataclass(frozen=True)
class WouldJoin:
    """Filling a cell would make a run that no block can cover."""

    cell: int
    run: range
    too_long: bool
    """Whether it is longer than every block that is left."""

    def words(self, line: Line) -> str:
        why = "that long fits there and leaves room for the rest"
        return (
            f"filling {line.name(self.cell)} would join {line.span(self.run)} into a run of"
            f" {len(self.run)}, and no block {'left is that long' if self.too_long else why}."
        )


@dataclass(frozen=True)
class WouldOverrun:
    """The outermost block that is left cannot have its outer end at these cells."""

    block: int
    cells: tuple[int, ...]
    piece: range

    def words(self, line: Line) -> str:
        verb = "began" if self.cells[0] < self.piece.start else "ended"
        return (
            f"if {line.block(self.block)} {verb} at {listed(map(line.name, self.cells), 'or')},"
            f" it would run into {line.piece(self.piece)}"
            f" and come out longer than {line.clue[self.block]}."
        )


@dataclass(frozen=True)
class Within:
    """All the cells from a block's first place to its last."""

    block: int
    reach: range

    def words(self, line: Line) -> str:
        room = " to leave room for the others" if len(line.clue) > 1 else ""
        return f"{line.block(self.block)} must stay {self._where(line)}{room}."

    def _where(self, line: Line) -> str:
        can_move = len(self.reach) > line.clue[self.block]
        return f"{'within' if can_move else 'on'} {line.span(self.reach)}"


@dataclass(frozen=True)
class Tethered(Within):
    """The same, of a block that has just been given a piece to cover."""

    def words(self, line: Line) -> str:
        return f"that keeps {line.block(self.block)} {self._where(line)}."


@dataclass(frozen=True)
class Rules:
    def words(self, line: Line) -> str:
        return "the blocks must keep their order, cover every filled cell and miss every cross."


@dataclass(frozen=True)
class Places:
    """Everywhere that a block can start."""

    block: int
    starts: tuple[int, ...]

    def words(self, line: Line) -> str:
        block, length = line.block(self.block), line.clue[self.block]
        if len(self.starts) <= MOST_PLACES:
            places = (line.span(range(start, start + length)) for start in self.starts)
            return f"{block} can only go on {listed(places, 'or')}."
        windows = (range(run.start, run[-1] + length) for run in runs(self.starts))
        return f"{block} can only go within {listed(map(line.span, windows), 'or')}."


@dataclass(frozen=True)
class Follows:
    """Open cells have these values, by what has just been said."""

    cells: Settled
    lead: str = "so"

    def words(self, line: Line) -> str:
        verdicts = (line.are(cells, value) for value, cells in by_value(self.cells))
        return f"{self.lead} {', and '.join(verdicts)}."


@dataclass(frozen=True)
class Suppose:
    cell: int
    value: int

    def words(self, line: Line) -> str:
        return f"suppose {line.name(self.cell)} were {line.value_name(self.value)}."


@dataclass(frozen=True)
class WouldNeed:
    """With some pencilled cells, and the marks on the board, a line settles more cells."""

    given: Settled
    cells: Settled

    def words(self, line: Line) -> str:
        if not self.given:
            return f"{line} (clue {line.numbers}) needs {line.values(self.cells)} in any case."
        return (
            f"with {line.values(self.given)}, {line} (clue {line.numbers})"
            f" would need {line.values(self.cells)}."
        )


@dataclass(frozen=True)
class WouldBreak:
    given: Settled

    def words(self, line: Line) -> str:
        return (
            f"but with {line.values(self.given)}, {line} has no way to fit its clue {line.numbers}."
        )


@dataclass(frozen=True)
class MustBe:
    """A cell has this value, since the other has just been ruled out."""

    cell: int
    value: int

    def words(self, line: Line) -> str:
        return f"so {line.name(self.cell)} must be {line.value_name(self.value)}."


@dataclass(frozen=True)
class WrongMark:
    """The value that the player gave a cell breaks its line, or else some line further on."""

    cell: int
    value: int
    breaks_line: bool

    def words(self, line: Line) -> str:
        mark = f"with {line.name(self.cell)} {MARKED[self.value]}"
        if self.breaks_line:
            return f"{mark}, {line} has no way to fit its clue {line.numbers}."
        return f"{mark}, no picture fits all the clues in the end."


@dataclass(frozen=True)
class MoreWrong:
    count: int

    def words(self, line: Line) -> str:
        return f"you have {counted(self.count, 'more wrong mark')} to find."
