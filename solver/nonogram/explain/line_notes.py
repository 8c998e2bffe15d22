"""The engine's notes on one line, as plain objects from which a hint can be told."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from solver.nonogram.engine import notes as columns
from solver.nonogram.engine.bits import positions_in
from solver.nonogram.engine.board import Board
from solver.nonogram.engine.rounds import Desk, study
from solver.nonogram.engine.steps import Settled
from solver.nonogram.explain.naming import Line


class Block(NamedTuple):
    name: str
    length: int
    room: range
    """Its range, as if the stretch were blank."""
    reach: range
    """From its first place to its last, given every mark."""
    starts: list[int]
    """Where it starts in the placements that agree with every mark."""


class Piece(NamedTuple):
    cells: range
    gap: range
    owner: Block | None
    """The block that it belongs to, where only one could."""
    shortest: int
    longest: int


@dataclass(frozen=True)
class Study:
    """A line as the engine saw it, and the cells to explain."""

    line: Line
    settled: Settled
    blocks: list[Block]
    pieces: list[Piece]
    crosses: list[int]
    before: int = 0
    """How many finished blocks come before the first of `blocks`."""

    @classmethod
    def of(cls, board: Board, desk: Desk, number: int, line: Line, settled: Settled) -> Self:
        study(board, desk, number)
        block_count, piece_count, before = desk.notes.counts.tolist()
        blocks = [
            Block(
                line.block(index),
                notes[columns.LENGTH],
                range(notes[columns.START], notes[columns.END]),
                range(starts[0], starts[-1] + notes[columns.LENGTH]),
                starts,
            )
            for index, notes in enumerate(desk.notes.blocks[:block_count].tolist(), before)
            for starts in [positions_in(board.scratch, index, 1)]
        ]
        pieces = [
            Piece(
                range(notes[columns.START], notes[columns.END]),
                range(notes[columns.GAP_START], notes[columns.GAP_END]),
                blocks[first]
                if (first := notes[columns.FIRST_OWNER]) == notes[columns.LAST_OWNER]
                else None,
                notes[columns.SHORTEST],
                notes[columns.LONGEST],
            )
            for notes in desk.notes.pieces[:piece_count].tolist()
        ]
        return cls(line, settled, blocks, pieces, positions_in(board.known, number, 0), before)

    @property
    def stretch(self) -> range:
        return range(self.blocks[0].room.start, self.blocks[-1].room.stop)

    @property
    def indexes(self) -> range:
        """Those of its blocks, in the whole clue."""
        return range(self.before, self.before + len(self.blocks))

    @property
    def is_finished(self) -> bool:
        filled = sum(len(piece.cells) for piece in self.pieces)
        return filled == sum(block.length for block in self.blocks)

    def index(self, block: Block) -> int:
        return self.before + self.blocks.index(block)

    def open_cells(self, start: int, stop: int) -> set[int]:
        return set(range(start, stop)).difference(self.crosses, *(p.cells for p in self.pieces))

    def within(self, start: int, stop: int) -> list[int]:
        return [position for position in sorted(self.settled) if start <= position < stop]
