"""Checks a colour hint against the view that it is shown on, by listing a line's placements."""

from solver.colour_nonogram import rules
from solver.colour_nonogram.explain import claims
from solver.nonogram.explain import claims as shared
from tests.claims import check_form, claims_of, named_cells
from tests.colour_nonograms import allowed, placements


def sets_in(puzzle, view):
    return {
        divmod(index, puzzle.size.width): rules.values_at(sign, rules.all_values(puzzle))
        for index, sign in enumerate(view)
    }


class Judge:
    """It knows only what the view shows, and what the hint's earlier claims have said."""

    def __init__(self, puzzle, view, picture):
        self.puzzle, self.picture = puzzle, sets_in(puzzle, picture)
        self.shown = sets_in(puzzle, view)
        self.known, self.proved, self.pencilled = dict(self.shown), dict(self.shown), {}
        self.leaves, self.broken = [], False

    def holds(self, claim, line):
        puzzle = self.puzzle
        clues, crossing = puzzle.row_clues, puzzle.column_clues
        clues, crossing = (clues, crossing) if line.is_row else (crossing, clues)
        clue, cells = clues[line.index], [line.cell(at) for at in range(len(crossing))]
        assert clue == tuple(zip(line.clue, line.colours, strict=True))
        given = getattr(claim, "given", {})
        assert all(self.pencilled[cells[at]] == values for at, values in given.items())
        sets = tuple(given.get(at, self.known[cell]) for at, cell in enumerate(cells))
        ways, possible = placements(clue, sets), allowed(clue, sets)

        def places(block):
            return [range(at, at + clue[block][0]) for at in sorted({w[0][block] for w in ways})]

        def is_painted(block):
            return all(self.shown[cells[at]] == 1 << clue[block][1] for at in places(block)[0])

        def narrows(results):
            return results and ways and not any(possible[at] & ~v for at, v in results.items())

        match claim:
            case shared.Clue() | claims.Advice():
                return True
            case shared.Finished(first, last):
                done = {*range(first), *range(len(clue) - last, len(clue))}
                return all(len(places(block)) == 1 and is_painted(block) for block in done)
            case claims.Painted(block, where):
                return places(block) == [where] and is_painted(block)
            case claims.Touch(block) | claims.Apart(block):
                return (clue[block][1] == clue[block + 1][1]) == isinstance(claim, claims.Apart)
            case claims.Takes(blocks, room, spare):
                gaps = sum(clue[block][1] == clue[block + 1][1] for block in blocks[:-1])
                inside = all(set(at) <= set(room) for block in blocks for at in places(block))
                return inside and sum(clue[b][0] for b in blocks) + gaps + spare == len(room)
            case shared.Within(block, reach):
                return all(set(at) <= set(reach) for at in places(block))
            case shared.Slides(block, first, last):
                return (first, last) == (places(block)[0], places(block)[-1])
            case shared.Places(block, starts):
                return list(starts) == [at.start for at in places(block)]
            case claims.Lacks(colour, where):
                self.known |= {cells[at]: sets[at] & ~(1 << colour) for at in where}
                return all(colour != other for at in where for _, other in crossing[at])
            case claims.HasNo(colours):
                return set(colours).isdisjoint(line.colours)
            case shared.Follows(results):
                self.proved |= {cells[at]: self.shown[cells[at]] & v for at, v in results.items()}
                return narrows(results)
            case claims.Leaves(at, values):
                self.leaves.append((cells[at], values))
                return possible[at] == values
            case claims.Agree(at, values):
                (first, across), (second, down) = self.leaves
                self.proved[cells[at]] = values
                return first == second == cells[at] and across & down == values
            case shared.Suppose(at, values):
                self.pencilled = {cells[at]: values}
                return values.bit_count() == 1 and sets[at] & values and sets[at] != values
            case shared.WouldNeed(_, results):
                self.pencilled |= {cells[at]: values for at, values in results.items()}
                return narrows(results) and all(results.values())
            case shared.WouldBreak():
                self.broken = not ways
                return self.broken
            case claims.Refuted(at, values):
                cell, supposed = next(iter(self.pencilled.items()))
                self.proved[cell] &= values
                return (
                    self.broken and cell == cells[at] and self.proved[cell] == sets[at] ^ supposed
                )
            case claims.Mistake(at, values, breaks_line):
                self.proved[cells[at]] = rules.all_values(puzzle)
                is_wrong = values == sets[at] and not values & self.picture[cells[at]]
                return is_wrong and not (breaks_line and ways)
            case shared.MoreWrong(count):
                return count + 1 == sum(not v & self.picture[at] for at, v in self.shown.items())
        raise AssertionError(f"no check for {claim}")


def check(puzzle, view, picture, hint):
    """Fails unless every claim is true of the view. Returns the view after the hint's moves."""
    check_form(hint)
    judge, after = Judge(puzzle, view, picture), view
    for paragraph in hint.reason:
        line = paragraph.names
        assert named_cells(paragraph) <= {line.cell(at) for at in range(line.length)}
        for claim in paragraph.claims:
            assert judge.holds(claim, line), f"{claim}: {paragraph}"
    for move in hint.moves:
        after = rules.apply(puzzle, after, move)
    assert claims_of(hint)
    assert sets_in(puzzle, after) == judge.proved != judge.shown
    return after
