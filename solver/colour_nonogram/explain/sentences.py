"""The reason for a line step: the plainest argument that holds for each cell on the board."""

from collections.abc import Iterable, Iterator

from solver.colour_nonogram.engine.board import ALLOWED, Board, place
from solver.colour_nonogram.engine.line_techniques import stretch_of
from solver.colour_nonogram.explain import claims
from solver.colour_nonogram.explain.naming import ColourLine
from solver.colour_nonogram.rules import members
from solver.core.phrases import Claim
from solver.nonogram.engine.bits import positions_in
from solver.nonogram.engine.steps import Settled
from solver.nonogram.explain import claims as shared

Claims = list[Claim[ColourLine]]
"""Those of one paragraph."""
BLANK = 1
"""The set of a cell that is crossed out."""


class Study:
    """A line that has a placement, as it stands on a board."""

    def __init__(self, board: Board, number: int, line: ColourLine) -> None:
        place(board, number, board.layers[number], board.layers[ALLOWED])
        self.line = line
        self.sets = [board.sets.item(r * board.width + c) for r, c in map(line.cell, self.cells)]
        self.allowed = [0] * line.length
        for value in range(len(line.value_names)):
            for at in positions_in(board.layers, ALLOWED, value):
                self.allowed[at] |= 1 << value
        self.starts = [positions_in(board.scratch, block, 1) for block in range(len(line.clue))]
        self.reaches = [
            range(starts[0], starts[-1] + length)
            for starts, length in zip(self.starts, line.clue, strict=True)
        ]
        first, last, start, end = stretch_of(board, number)
        self.left, self.stretch = range(first, last), range(start, end)
        gaps = sum(map(line.gap_after, self.left[:-1]))
        self.spare = len(self.stretch) - sum(line.clue[first:last]) - gaps

    @property
    def cells(self) -> range:
        return range(self.line.length)

    def proves(self, cells: Settled) -> bool:
        return not any(self.allowed[at] & ~values for at, values in cells.items())

    def is_finished(self, block: int) -> bool:
        painted = all(self.sets[at].bit_count() == 1 for at in self.reaches[block])
        return painted and len(self.starts[block]) == 1

    def opening(self) -> Claims:
        if not self.left or len(self.left) == len(self.line.clue):
            return [shared.Clue()]
        return [shared.Clue(), shared.Finished(self.left.start, len(self.reaches) - self.left.stop)]

    def places(self, blocks: Iterable[int]) -> Claims:
        return [shared.Places(block, tuple(self.starts[block])) for block in blocks]

    def near(self, cells: Iterable[int]) -> list[int]:
        """The blocks that could come nearest to some cells, from either side or across them."""
        near: set[int] = set()
        for at in cells:
            before = sum(reach.stop <= at for reach in self.reaches)
            started = sum(reach.start <= at for reach in self.reaches)
            near.update(range(before, started) or (before - 1, before))
        return [block for block in range(len(self.reaches)) if block in near]


def settling(seen: Study, cells: Settled, *, by_counting: bool) -> list[Claims]:
    """Why a line settles these cells. The last paragraph names them all."""
    if not seen.left:
        if count := len(seen.line.clue):
            return [[shared.Finished(count, 0), shared.Follows(cells)]]
        return [[shared.Follows(cells, "it has no blocks, so")]]
    if not seen.spare:
        return [[*_room(seen), shared.Follows(cells)]]
    untold = dict(cells)
    paragraphs = [*_overlaps(seen, untold)] if by_counting else []
    if paragraphs:
        paragraphs.insert(0, _room(seen))
    for teller in (_glue, _gaps, _out_of_reach, _line_analysis):
        paragraphs += teller(seen, untold)
    if paragraphs[-1][-1].cells != cells:  # type: ignore[attr-defined]
        paragraphs[-1].append(shared.Follows(cells, "in all,"))
    return paragraphs


def narrowing(seen: Study, cells: Settled) -> Claims:
    """Where the blocks can lie that keep some cells within these sets."""
    colours = seen.line.colours
    lost = {at: seen.sets[at] & ~values for at, values in cells.items()}
    values = sorted({value for each in lost.values() for value in members(each)})
    absent = tuple(value for value in values if value and value not in colours)
    blocks = {block for block, colour in enumerate(colours) if colour in values}
    blocks.update(seen.near(at for at in lost if lost[at] & BLANK))
    return [*([claims.HasNo(absent)] if absent else []), *seen.places(sorted(blocks))]


def _taken(untold: Settled, cells: Iterable[int]) -> Settled:
    return {at: untold.pop(at) for at in sorted(untold.keys() & cells)}


def _room(seen: Study) -> Claims:
    touching = [block for block in seen.left[:-1] if not seen.line.gap_after(block)]
    return [*map(claims.Touch, touching[:1]), claims.Takes(seen.left, seen.stretch, seen.spare)]


def _overlaps(seen: Study, untold: Settled) -> Iterator[Claims]:
    start = seen.stretch.start
    for block in seen.left:
        end = start + seen.line.clue[block]
        if cells := _taken(untold, range(start + seen.spare, end)):
            within = shared.Within(block, range(start, end + seen.spare))
            yield [within, shared.Follows(cells, "wherever it lies,")]
        start = end + seen.line.gap_after(block)


def _glue(seen: Study, untold: Settled) -> Iterator[Claims]:
    for block, reach in enumerate(seen.reaches):
        first, last = reach[: seen.line.clue[block]], reach[-seen.line.clue[block] :]
        if not (cells := _taken(untold, range(last.start, first.stop))):
            continue
        if first == last:
            yield [*seen.places([block]), shared.Follows(cells)]
        else:
            yield [shared.Slides(block, first, last), shared.Follows(cells, "either way")]


def _gaps(seen: Study, untold: Settled) -> Iterator[Claims]:
    for block in filter(seen.line.gap_after, range(len(seen.reaches))):
        left, right = seen.reaches[block : block + 2]
        for each, cell in ((block, left.stop), (block + 1, right.start - 1)):
            if seen.is_finished(each) and (cells := _taken(untold, [cell])):
                painted = claims.Painted(each, seen.reaches[each])
                yield [painted, claims.Apart(block), shared.Follows(cells)]


def _out_of_reach(seen: Study, untold: Settled) -> Iterator[Claims]:
    if cells := _taken(untold, set(seen.cells).difference(*seen.reaches)):
        bounds: Claims = [
            claims.Painted(block, seen.reaches[block])
            if seen.is_finished(block)
            else shared.Within(block, seen.reaches[block])
            for block in seen.near(cells)
        ]
        yield [*bounds, shared.Follows(cells, "no block can reach further, so")]


def _line_analysis(seen: Study, untold: Settled) -> Iterator[Claims]:
    if untold:
        yield seen.places(seen.near(untold))
        yield [shared.Follows(untold, "however the blocks are arranged,")]
