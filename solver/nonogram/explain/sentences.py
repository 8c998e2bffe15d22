"""Line steps in words: one small function for each technique, told from the engine's own notes."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from solver.nonogram import techniques
from solver.nonogram.explain.line_notes import Block, Piece, Study
from solver.nonogram.explain.naming import counted, runs
from solver.phrases import capitalised, listed, spelled


def reason_for(seen: Study, technique: int) -> tuple[str, ...]:
    opening = f"{seen.line} has the clue {seen.line.numbers}.{_what_remains(seen, technique)}"
    return tuple(map(capitalised, (opening, *_TELLERS[technique](seen))))


def _what_remains(seen: Study, technique: int) -> str:
    if technique == techniques.FINISHED_LINE or not seen.blocks:
        return ""
    line, done = seen.line, len(seen.line.clue) - len(seen.blocks)
    if done:
        finished = "One block is" if done == 1 else f"{capitalised(spelled(done))} blocks are"
        lengths = " ".join(str(block.length) for block in seen.blocks)
        rest = seen.blocks[0].name if len(seen.blocks) == 1 else f"the blocks {lengths}"
        return f" {finished} finished, which leaves {line.span(seen.stretch)} for {rest}."
    uses_the_ends = technique in (techniques.FULL_LINE, techniques.OVERLAP, techniques.MERCURY)
    if uses_the_ends and len(seen.stretch) < line.length:
        return f" The crosses leave only {line.span(seen.stretch)} for it."
    return ""


def _belongs(seen: Study, piece: Piece) -> str:
    """Which block a piece is part of, and how one can tell."""
    noun = "cell" if len(piece.cells) == 1 else "run"
    subject = f"the filled {noun} {seen.line.span(piece.cells)}"
    if piece.owner is None:
        return f"{subject} is part of a block, and none shorter than {piece.shortest} can lie there"
    claim = f"{subject} belongs to {piece.owner.name}"
    others = [block for block in seen.blocks if block is not piece.owner]
    if rivals := [block.name for block in others if block.length >= len(piece.cells)]:
        rival = listed(rivals, "or") if len(rivals) <= 2 else "any other block"
        return f"{claim}: if it were part of {rival}, the clue would not fit"
    return f"{claim}, the only block left that is long enough" if others else claim


def _barrier(seen: Study, position: int) -> str:
    inside = 0 <= position < seen.line.length
    return f"the cross at {seen.line.name(position)}" if inside else "the edge of the grid"


def _full_line(seen: Study) -> Iterator[str]:
    line = seen.line
    if not seen.blocks:
        yield f"it has no blocks, so {line.are(list(seen.settled), 0)}."
    elif len(seen.blocks) == 1:
        yield f"{seen.blocks[0].name} takes all the room, so {line.are(list(seen.settled), 1)}."
    else:
        total = " + 1 + ".join(str(block.length) for block in seen.blocks)
        yield (
            f"with one empty cell between blocks, they take {total} = {len(seen.stretch)} cells, "
            f"which is all the room there is. That makes {line.values(seen.settled)}."
        )


def _finished_line(seen: Study) -> Iterator[str]:
    blocks = "its block is" if len(seen.line.clue) == 1 else "all its blocks are"
    yield f"{blocks} already there, so {seen.line.are(list(seen.settled), 0)}."


def _overlap(seen: Study) -> Iterator[str]:
    line, (back, forth) = seen.line, seen.line.directions
    how = "it can go" if len(seen.blocks) == 1 else "the other blocks allow"
    for block in seen.blocks:
        first, last = block.room[: block.length], block.room[-block.length :]
        if cells := seen.within(last.start, first.stop):
            yield (
                f"pushed as far {back} as {how}, {block.name} covers {line.span(first)}. "
                f"Pushed {forth}, it covers {line.span(last)}. Either way {line.are(cells, 1)}."
            )


def _punctuating(seen: Study) -> Iterator[str]:
    for piece in seen.pieces:
        ends = [at for at in (piece.cells.start - 1, piece.cells.stop) if at in seen.settled]
        if ends and len(piece.cells) == piece.longest:
            if piece.owner:
                whole = f"{_belongs(seen, piece)}. That block is complete"
            else:
                whole = (
                    f"no block longer than {piece.longest} can lie on "
                    f"{seen.line.span(piece.cells)}, so the block there is complete"
                )
            yield f"{whole}. It must not grow, so {seen.line.are(ends, 0)}."


def _glue(seen: Study) -> Iterator[str]:
    line, untold = seen.line, set(seen.settled)
    for piece in seen.pieces:
        gap, sides = piece.gap, []
        first, last = gap[: piece.shortest], gap[-piece.shortest :]
        for barrier, covered, grown in (
            (gap.start - 1, first, range(piece.cells.stop, first.stop)),
            (gap.stop, last, range(last.start, piece.cells.start)),
        ):
            if cells := sorted(untold.intersection(grown)):
                untold.difference_update(cells)
                sides.append(
                    f"Even pushed against {_barrier(seen, barrier)}, that block covers "
                    f"{line.span(covered)}, so {line.are(cells, 1)}."
                )
        if sides:
            yield " ".join((f"{_belongs(seen, piece)}.", *sides))


def _gap_too_small(seen: Study) -> Iterator[str]:
    line = seen.line
    for gap in runs(set(seen.stretch) - set(seen.crosses)):
        if cells := seen.within(gap.start, gap.stop):
            if short := [block.name for block in seen.blocks if block.length <= len(gap)]:
                which = listed(short, "or") if len(short) <= 2 else "a short block"
                why = (
                    f"only {which} could fit the gap at {line.span(gap)}, "
                    "and then the other blocks would have no room to keep their order"
                )
            else:
                which = seen.blocks[0].name if len(seen.blocks) == 1 else "any of these blocks"
                why = f"the gap at {line.span(gap)} has {counted(len(gap))}, too few for {which}"
            yield f"{why}. So {line.are(cells, 0)}."


def _joining(seen: Study) -> Iterator[str]:
    line = seen.line
    for left, right in pairwise(seen.pieces):
        if cells := seen.within(left.cells.stop, right.cells.start):
            yield (
                f"{_belongs(seen, left)}. The same goes for {line.span(right.cells)}. "
                f"A block has no holes, so {line.are(cells, 1)}."
            )


def _splitting(seen: Study) -> Iterator[str]:
    line = seen.line
    for left, right in pairwise(seen.pieces):
        if cells := seen.within(left.cells.stop, right.cells.start):
            joined = range(left.cells.start, right.cells.stop)
            long_enough = any(block.length >= len(joined) for block in seen.blocks)
            why = (
                "that long fits there and leaves room for the rest"
                if long_enough
                else "left is that long"
            )
            yield (
                f"filling {line.names(cells)} would join {line.span(joined)} into a run of "
                f"{len(joined)}, and no block {why}. So {line.are(cells, 0)}."
            )


def _mercury(seen: Study) -> Iterator[str]:
    line, first, last, stretch = seen.line, seen.blocks[0], seen.blocks[-1], seen.stretch
    for piece in seen.pieces:
        ends = []
        if stretch.start + first.length in piece.cells:
            ends.append(
                (first, "began", seen.within(stretch.start, piece.cells.stop - first.length))
            )
        if stretch.stop - last.length - 1 in piece.cells:
            ends.append((last, "ended", seen.within(piece.cells.start + last.length, stretch.stop)))
        for block, verb, cells in ends:
            if cells:
                yield (
                    f"if {block.name} {verb} at {listed(map(line.name, cells), 'or')}, it would "
                    f"run into {line.span(piece.cells)}, which is filled, and come out longer "
                    f"than {block.length}. So {line.are(cells, 0)}."
                )


def _out_of_reach(seen: Study) -> Iterator[str]:
    line, loose = seen.line, _blocks_near(seen, lambda block: block.reach)
    room = " and leave room for the others" if len(seen.blocks) > 1 else ""
    for block in seen.blocks:
        if owned := [piece for piece in seen.pieces if piece.owner is block]:
            loose = [other for other in loose if other is not block]
            also = f" The same goes for {line.span(owned[-1].cells)}." if owned[1:] else ""
            yield (
                f"{_belongs(seen, owned[0])}.{also} To cover {'both' if also else 'it'}{room}, "
                f"{block.name} must stay within {line.span(block.reach)}."
            )
    if loose:
        places = listed(f"{block.name} within {line.span(block.reach)}" for block in loose)
        yield f"the blocks keep their order, which puts {places}."
    yield f"no block can reach {line.names(seen.settled)}, which must be empty."


def _blocks_near(seen: Study, extent: Callable[[Block], range]) -> list[Block]:
    """The blocks that could come nearest to the settled cells, from either side or across them."""
    near: set[int] = set()
    spans = [extent(block) for block in seen.blocks]
    for position in seen.settled:
        before = sum(span.stop <= position for span in spans)
        started = sum(span.start <= position for span in spans)
        near.update(range(before, started) or (before - 1, before))
    return [block for index, block in enumerate(seen.blocks) if index in near]


def _line_analysis(seen: Study) -> Iterator[str]:
    line = seen.line
    yield "the blocks must keep their order, cover every filled cell and miss every cross."
    for block in _blocks_near(seen, lambda b: range(b.starts[0], b.starts[-1] + b.length)):
        if len(block.starts) <= 3:
            places = (line.span(range(start, start + block.length)) for start in block.starts)
            yield f"{block.name} can only go on {listed(places, 'or')}."
        else:
            windows = (range(run.start, run[-1] + block.length) for run in runs(block.starts))
            yield f"{block.name} can only go within {listed(map(line.span, windows), 'or')}."
    if filled := [position for position, value in seen.settled.items() if value]:
        yield f"however the blocks are arranged, {line.are(filled, 1)}."
    if empty := [position for position, value in seen.settled.items() if not value]:
        yield f"that leaves no block to cover {line.names(empty)}, which must be empty."


_TELLERS: dict[int, Callable[[Study], Iterator[str]]] = {
    techniques.FULL_LINE: _full_line,
    techniques.FINISHED_LINE: _finished_line,
    techniques.OVERLAP: _overlap,
    techniques.PUNCTUATING: _punctuating,
    techniques.GLUE: _glue,
    techniques.GAP_TOO_SMALL: _gap_too_small,
    techniques.JOINING: _joining,
    techniques.SPLITTING: _splitting,
    techniques.MERCURY: _mercury,
    techniques.OUT_OF_REACH: _out_of_reach,
    techniques.LINE_ANALYSIS: _line_analysis,
}
