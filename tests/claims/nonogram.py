"""Checks a nonogram hint against the view that it is shown on, by listing a line's placements."""

import re
from functools import cache

from solver.nonogram.explain import claims
from tests.claims import check_form, claims_of, named_cells

SIGNS = "x#"
ACTIONS = ("cross", "fill")


@cache
def placements(clue, marks):
    """Every way to start the blocks that agrees with a line's marks."""
    if not clue:
        return [] if "#" in marks else [()]
    found = []
    for start in range(len(marks) - sum(clue) - len(clue) + 2):
        stop = start + clue[0]
        if "#" in marks[:start]:
            break
        if "x" not in marks[start:stop] and marks[stop : stop + 1] != "#":
            for rest in placements(clue[1:], marks[stop + 1 :]):
                found.append((start, *(stop + 1 + at for at in rest)))
    return found


class Seen:
    """One line of a view."""

    def __init__(self, puzzle, view, line):
        width, height = puzzle.size
        if line.is_row:
            self.clue, self.cells = (
                puzzle.row_clues[line.index],
                [(line.index, at) for at in range(width)],
            )
        else:
            self.clue, self.cells = (
                puzzle.column_clues[line.index],
                [(at, line.index) for at in range(height)],
            )
        assert (line.clue, line.length) == (self.clue, len(self.cells))
        self.marks = "".join(view[row * width + column] for row, column in self.cells)

    def ways(self, given=None):
        """Each placement, as the cells of each block."""
        given = given or {}
        marks = "".join(
            SIGNS[given[at]] if at in given else mark for at, mark in enumerate(self.marks)
        )
        return [
            [range(start, start + length) for start, length in zip(starts, self.clue, strict=True)]
            for starts in placements(self.clue, marks)
        ]

    def places(self, block):
        return {way[block] for way in self.ways()}

    def covering(self, piece):
        """The blocks, each with its place, that could cover a piece, which must be a whole run."""
        assert piece in self.runs("#")
        return {(i, at) for way in self.ways() for i, at in enumerate(way) if piece[0] in at}

    def runs(self, signs):
        return [range(*found.span()) for found in re.finditer(f"[{signs}]+", self.marks)]

    def settles(self, cells, given=None):
        ways = self.ways(given)
        return ways and all(
            self.marks[at] == "?" and any(at in block for block in way) == value
            for way in ways
            for at, value in cells.items()
        )

    def is_barrier(self, at):
        return at in (-1, len(self.marks)) or self.marks[at] == "x"

    def is_finished(self, block):
        return any(place in self.runs("#") for place in self.places(block))


class Judge:
    def __init__(self, puzzle, view, picture):
        self.puzzle, self.view, self.picture = puzzle, view, picture
        self.finished, self.pencilled, self.proved = set(), {}, {}
        self.broken, self.earlier = False, []

    def left(self, seen):
        return [block for block in range(len(seen.clue)) if block not in self.finished]

    def holds(self, claim, seen):
        clue, marks = seen.clue, seen.marks
        match claim:
            case claims.Clue() | claims.Rules():
                return True
            case claims.Finished(first, last):
                self.finished = {*range(first), *range(len(clue) - last, len(clue))}
                return all(len(seen.places(b)) == 1 and seen.is_finished(b) for b in self.finished)
            case claims.Packed(blocks, room):
                (way,) = seen.ways()
                return (
                    list(blocks) == self.left(seen)
                    and room == range(way[blocks[0]].start, way[blocks[-1]].stop)
                    and len(room) == sum(clue[block] + 1 for block in blocks) - 1
                    and "?" not in marks[: room.start] + marks[room.stop :]
                )
            case claims.Slides(block, first, last):
                places = sorted(seen.places(block), key=min)
                return (first, last) == (places[0], places[-1])
            case claims.Counted(blocks, barrier, reached):
                way, far_end = blocks.step, max if blocks.step > 0 else min
                return (
                    seen.is_barrier(barrier)
                    and (reached - barrier) * way == sum(clue[block] + 1 for block in blocks) - 1
                    and all((at[0] - barrier) * way > 0 for b in blocks for at in seen.places(b))
                    and all((far_end(at) - reached) * way >= 0 for at in seen.places(blocks[-1]))
                )
            case claims.Belongs(piece, block, rivals):
                others = [b for b in self.left(seen) if b != block and clue[b] >= len(piece)]
                return {b for b, _ in seen.covering(piece)} == {block} and list(rivals) == others
            case claims.AlsoBelongs(piece, block):
                return {b for b, _ in seen.covering(piece)} == {block} == {self.earlier[-1].block}
            case claims.AtLeast(piece, length):
                return all(len(at) >= length for _, at in seen.covering(piece))
            case claims.Whole(piece, named):
                is_named = named == isinstance(self.earlier[-1], claims.Belongs)
                return is_named and all(at == piece for _, at in seen.covering(piece))
            case claims.Grows(piece, barrier, reached):
                return (
                    seen.is_barrier(barrier)
                    and (barrier < piece[0] < reached or reached < piece[0] < barrier)
                    and all(reached in at for _, at in seen.covering(piece))
                )
            case claims.Unusable(gap, short):
                return (
                    gap in seen.runs("?#")
                    and list(short) == [b for b in self.left(seen) if clue[b] <= len(gap)]
                    and seen.settles(dict.fromkeys(gap, 0))
                )
            case claims.WouldJoin(cell, run, too_long):
                return (
                    {range(run.start, cell), range(cell + 1, run.stop)} <= set(seen.runs("#"))
                    and too_long == all(clue[b] < len(run) for b in self.left(seen))
                    and seen.settles({cell: 0})
                )
            case claims.WouldOverrun(block, cells, piece):
                way = 1 if cells[0] < piece.start else -1
                lying = [range(at, at + way * clue[block], way) for at in cells]
                return (
                    piece in seen.runs("#")
                    and block == self.left(seen)[0 if way > 0 else -1]
                    and all(marks[at] != "x" for place in lying for at in place)
                    and all(marks[place[0]] == "?" and place.stop in piece for place in lying)
                )
            case claims.Within(block, reach):
                covered = {at for place in seen.places(block) for at in place}
                return (reach[0], reach[-1]) == (min(covered), max(covered))
            case claims.Places(block, starts):
                return list(starts) == sorted(place.start for place in seen.places(block))
            case claims.Follows(cells):
                self.proved |= {seen.cells[at]: value for at, value in cells.items()}
                return cells and seen.settles(cells)
            case claims.Suppose(cell, value):
                self.pencilled = {seen.cells[cell]: value}
                return marks[cell] == "?"
            case claims.WouldNeed(given, cells):
                is_new = self.pencilled.keys().isdisjoint(seen.cells[at] for at in cells)
                holds = self.is_pencilled(seen, given) and is_new and seen.settles(cells, given)
                self.pencilled |= {seen.cells[at]: value for at, value in cells.items()}
                return holds
            case claims.WouldBreak(given):
                self.broken = self.is_pencilled(seen, given) and not seen.ways(given)
                return self.broken
            case claims.WrongMark(cell, value, breaks_line):
                self.pencilled, self.broken = {seen.cells[cell]: value}, True
                row, column = seen.cells[cell]
                is_wrong = marks[cell] != self.picture[row * self.puzzle.size.width + column]
                return (
                    marks[cell] == SIGNS[value] and is_wrong and not (breaks_line and seen.ways())
                )
            case claims.MustBe(cell, value):
                supposed, self.pencilled = next(iter(self.pencilled.items())), {}
                self.proved[seen.cells[cell]] = value
                return self.broken and supposed == (seen.cells[cell], 1 - value)
            case claims.MoreWrong(count):
                pairs = zip(self.view, self.picture, strict=True)
                return count + 1 == sum(mark not in ("?", true) for mark, true in pairs)
        raise AssertionError(f"no check for {claim}")

    def is_pencilled(self, seen, given):
        return all(self.pencilled.get(seen.cells[at]) == v for at, v in given.items())


def check(puzzle, view, picture, hint):
    """Fails unless every claim is true of the view. Returns the kinds of claim that it met."""
    check_form(hint)
    judge = Judge(puzzle, view, picture)
    for number, paragraph in enumerate(hint.reason):
        seen = Seen(puzzle, view, paragraph.names)
        assert named_cells(paragraph) <= set(seen.cells)
        for claim in paragraph.claims:
            assert judge.holds(claim, seen), f"{claim} of {seen.clue} {seen.marks}: {paragraph}"
            judge.earlier.append(claim)
        if hint.links:
            pencilled = {(ACTIONS[value], *cell) for cell, value in judge.pencilled.items()}
            assert set(hint.links[number].marks) == pencilled
    assert set(hint.moves) == {(ACTIONS[value], *cell) for cell, value in judge.proved.items()}
    *_, conclusion = (c for c in claims_of(hint) if isinstance(c, claims.Follows | claims.MustBe))
    assert named_cells(conclusion.words(hint.reason[-1].names)) == judge.proved.keys()
    return set(map(type, claims_of(hint)))
