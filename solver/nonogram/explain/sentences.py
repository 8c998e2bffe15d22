"""The reason for a line step: one small function a technique, which chooses the claims to make."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from solver.core.phrases import Claim, Paragraph
from solver.nonogram import techniques
from solver.nonogram.explain import claims
from solver.nonogram.explain.line_notes import Block, Piece, Study
from solver.nonogram.explain.naming import Line, runs

Claims = list[Claim[Line]]
"""Those of one paragraph."""


def reason_for(seen: Study, technique: int) -> tuple[str, ...]:
    """Why the study's cells are settled. The last paragraph names them all.

    A walkthrough's board has marks that the step's round began without. Where they have spoilt
    the technique's own argument for a cell, the next that holds is given.
    """
    paragraphs: list[Claims] = []
    rest = seen
    for teller in (_TELLERS[technique], _gap_too_small, _line_analysis):
        if rest.settled:
            paragraphs += _finished_line(rest) if seen.is_finished else teller(rest)
            told = {at for each in paragraphs for at in _concluded(each)}
            rest = replace(
                seen, settled={at: v for at, v in seen.settled.items() if at not in told}
            )
    if _concluded(paragraphs[-1]) != seen.settled.keys():
        paragraphs[-1].append(claims.Follows(seen.settled, "in all,"))
    opening: Claims = [claims.Clue()]
    if len(seen.blocks) < len(seen.line.clue) and not seen.is_finished:
        after = len(seen.line.clue) - seen.indexes.stop
        opening.append(claims.Finished(seen.indexes.start, after))
    return tuple(Paragraph.of(seen.line, *each) for each in (opening, *paragraphs))


def _concluded(paragraph: Claims) -> set[int]:
    return {at for claim in paragraph if isinstance(claim, claims.Follows) for at in claim.cells}


def _so(seen: Study, cells: list[int], lead: str = "so") -> claims.Follows:
    return claims.Follows({at: seen.settled[at] for at in cells}, lead)


def _belongs(seen: Study, piece: Piece) -> Claim[Line]:
    """Which block a piece is part of, as far as one can tell."""
    if piece.owner is None:
        return claims.AtLeast(piece.cells, piece.shortest)
    others = (block for block in seen.blocks if block is not piece.owner)
    rivals = tuple(seen.index(block) for block in others if block.length >= len(piece.cells))
    return claims.Belongs(piece.cells, seen.index(piece.owner), rivals)


def _full_line(seen: Study) -> Iterator[Claims]:
    yield [claims.Packed(seen.indexes, seen.stretch), claims.Follows(seen.settled)]


def _finished_line(seen: Study) -> Iterator[Claims]:
    if count := len(seen.line.clue):
        yield [claims.Finished(count, 0), claims.Follows(seen.settled)]
    else:
        yield [claims.Follows(seen.settled, "it has no blocks, so")]


def _overlap(seen: Study) -> Iterator[Claims]:
    """A block is only shown in places that the marks allow.

    Where those would prove more than the step does, its cells are counted out from each end.
    """
    stretch, indexes = seen.stretch, seen.indexes
    for index, block in zip(indexes, seen.blocks, strict=True):
        first, last = block.room[: block.length], block.room[-block.length :]
        if not (cells := seen.within(last.start, first.stop)):
            continue
        first_place, last_place = block.reach[: block.length], block.reach[-block.length :]
        covered = seen.open_cells(last_place.start, first_place.stop)
        if covered == set(cells) and first_place == last_place:
            yield [claims.Places(index, tuple(block.starts)), _so(seen, cells)]
        elif covered == set(cells):
            yield [claims.Slides(index, first_place, last_place), _so(seen, cells, "either way")]
        else:
            yield [
                claims.Counted(range(indexes.start, index + 1), stretch.start - 1, first[-1]),
                claims.Counted(range(indexes[-1], index - 1, -1), stretch.stop, last[0]),
                _so(seen, cells),
            ]


def _punctuating(seen: Study) -> Iterator[Claims]:
    untold = set(seen.settled)
    for piece in seen.pieces:
        ends = sorted(untold & {piece.cells.start - 1, piece.cells.stop})
        if ends and len(piece.cells) == piece.longest:
            untold.difference_update(ends)
            owner = [_belongs(seen, piece)] if piece.owner else []
            yield [*owner, claims.Whole(piece.cells, named=bool(owner)), _so(seen, ends)]


def _glue(seen: Study) -> Iterator[Claims]:
    untold = set(seen.settled)
    for piece in seen.pieces:
        gap, sides, cells = piece.gap, Claims(), list[int]()
        first, last = gap[: piece.shortest], gap[-piece.shortest :]
        for barrier, reached, grown in (
            (gap.start - 1, first[-1], range(piece.cells.stop, first.stop)),
            (gap.stop, last[0], range(last.start, piece.cells.start)),
        ):
            if fresh := untold.intersection(grown):
                untold -= fresh
                cells += fresh
                sides.append(claims.Grows(piece.cells, barrier, reached))
        if sides:
            yield [_belongs(seen, piece), *sides, _so(seen, cells)]


def _gap_too_small(seen: Study) -> Iterator[Claims]:
    for gap in runs(set(seen.stretch) - set(seen.crosses)):
        cells = seen.within(gap.start, gap.stop)
        if cells and not any(start in gap for block in seen.blocks for start in block.starts):
            short = tuple(seen.index(block) for block in seen.blocks if block.length <= len(gap))
            yield [claims.Unusable(gap, short), _so(seen, cells)]


def _joining(seen: Study) -> Iterator[Claims]:
    untold = set(seen.settled)
    pairs = sorted(combinations(seen.pieces, 2), key=lambda p: p[1].cells.start - p[0].cells.stop)
    for left, right in pairs:
        cells = sorted(untold.intersection(range(left.cells.stop, right.cells.start)))
        if cells and left.owner and left.owner is right.owner:
            untold.difference_update(cells)
            also = claims.AlsoBelongs(right.cells, seen.index(left.owner))
            yield [_belongs(seen, left), also, _so(seen, cells, "a block has no holes, so")]


def _splitting(seen: Study) -> Iterator[Claims]:
    for left, right in pairwise(seen.pieces):
        if (cell := left.cells.stop) in seen.settled and cell + 1 == right.cells.start:
            run = range(left.cells.start, right.cells.stop)
            too_long = all(block.length < len(run) for block in seen.blocks)
            yield [claims.WouldJoin(cell, run, too_long), _so(seen, [cell])]


def _mercury(seen: Study) -> Iterator[Claims]:
    first, last, stretch = seen.blocks[0], seen.blocks[-1], seen.stretch
    for piece in seen.pieces:
        ends = []
        if stretch.start + first.length in piece.cells:
            ends.append((first, seen.within(piece.gap.start, piece.cells.stop - first.length)))
        if stretch.stop - last.length - 1 in piece.cells:
            ends.append((last, seen.within(piece.cells.start + last.length, piece.gap.stop)))
        for block, cells in ends:
            if cells:
                overrun = claims.WouldOverrun(seen.index(block), tuple(cells), piece.cells)
                yield [overrun, _so(seen, cells)]


def _out_of_reach(seen: Study) -> Iterator[Claims]:
    """First the blocks that a piece ties down, and then their neighbours that they hem in."""
    loose = _blocks_near(seen)
    for index, block in zip(seen.indexes, seen.blocks, strict=True):
        owned = [piece for piece in seen.pieces if piece.owner is block]
        if owned and block.reach != block.room:
            loose = [other for other in loose if other is not block]
            also = [claims.AlsoBelongs(piece.cells, index) for piece in owned[1:][-1:]]
            yield [_belongs(seen, owned[0]), *also, claims.Tethered(index, block.reach)]
    for block in loose:
        yield [claims.Within(seen.index(block), block.reach)]
    yield [claims.Follows(seen.settled, "no block can reach further, so")]


def _blocks_near(seen: Study) -> list[Block]:
    """The blocks that could come nearest to the settled cells, from either side or across them."""
    near: set[int] = set()
    for position in seen.settled:
        before = sum(block.reach.stop <= position for block in seen.blocks)
        started = sum(block.reach.start <= position for block in seen.blocks)
        near.update(range(before, started) or (before - 1, before))
    return [block for index, block in enumerate(seen.blocks) if index in near]


def _line_analysis(seen: Study) -> Iterator[Claims]:
    yield [claims.Rules()]
    yield [claims.Places(seen.index(block), tuple(block.starts)) for block in _blocks_near(seen)]
    yield [claims.Follows(seen.settled, "however the blocks are arranged,")]


_TELLERS: dict[int, Callable[[Study], Iterator[Claims]]] = {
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
