"""The statements that Minesweeper's reasons are made of, each with its sentence.

Each is about the board on screen, together with whatever the reason has proved or supposed so far.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.core.phrases import listed, spelled
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.naming import MOST_NAMED, Namer, be, counted
from solver.minesweeper.odds.frontier import Known
from solver.minesweeper.patterns.named import Pattern

Cells = frozenset[int]


class Amount(NamedTuple):
    relation: Literal["exactly", "at most", "at least"]
    mines: int
    cells: Cells

    def __str__(self) -> str:
        return f"{self.relation} {spelled(self.mines)}"

    def placed(self, names: Namer) -> str:
        return f"{self} {names.place(self.mines, self.cells)}"


@dataclass(frozen=True)
class Needs:
    """A clue's mines that are known, its covered cells that are known safe, and what it lacks."""

    clue: int
    found: Cells
    cleared: Cells
    need: int
    supposed: bool

    def words(self, names: Namer) -> str:
        if self.clue == COUNTER:
            return self._counter(names)
        if not self.found:
            return f"{self._subject(names)} needs {counted(self.need, 'mine')}."
        more = f", and needs {spelled(self.need)} more" if self.need > 0 else ""
        return f"{self._touches(names)}{more}."

    def _counter(self, names: Namer) -> str:
        board, found = f"the board has {counted(names.position.mines, 'mine')}", len(self.found)
        if not found:
            return f"{board} in all."
        placed = "would be placed" if self.supposed else f"{be(found)} known"
        left = f", which leaves {spelled(self.need)}" if self.need > 0 else ""
        return f"{board} and {spelled(found)} {placed}{left}."

    def _touches(self, names: Namer) -> str:
        mines = "a mine" if len(self.found) == 1 else "mines"
        touches = "would touch" if self.need < 0 else "already touches"
        return f"{self._subject(names)} {touches} {mines} at {names.cells(self.found)}"

    def _subject(self, names: Namer) -> str:
        if self.cleared and self.need > 0:
            return f"with {names.cells(self.cleared)} safe, {names.clue(self.clue)}"
        return names.clue(self.clue)


@dataclass(frozen=True)
class Holds(Needs):
    """The same, with the cells in which a number must have what it lacks."""

    cells: Cells

    def words(self, names: Namer) -> str:
        place = names.place(self.need, self.cells)
        if not self.found:
            mines = "mine" if self.need == 1 else counted(self.need, "mine")
            return f"{self._subject(names)} has its {mines} {place}."
        last = "mine" if self.need == 1 else spelled(self.need)
        return f"{self._touches(names)}, so its last {last} {be(self.need)} {place}."


@dataclass(frozen=True)
class Shares:
    """Separate groups of a clue's cells, of which something has been said, and their total."""

    clue: int
    groups: tuple[Amount, ...]
    total: Amount

    def words(self, names: Namer) -> str:
        if len(self.groups) == 1:
            shared = names.cells(self.total.cells)
            if self.clue == COUNTER:
                return f"{shared} hold {self.total} of them."
            return f"it also touches {shared}, which give it {self.total}."
        if self.clue == COUNTER:
            groups = listed(names.group(group.cells) for group in self.groups)
            return f"the groups {groups} share no cell, and hold {self.total} between them."
        groups = ", and ".join(group.placed(names) for group in self.groups)
        return f"it has {groups}, which makes {self.total}."


@dataclass(frozen=True)
class Leaves:
    """What the clue has for all its other cells."""

    amount: Amount

    def words(self, names: Namer) -> str:
        return f"that leaves {self.amount.placed(names)}."


@dataclass(frozen=True)
class Narrowed:
    """What the last amount says of only some of its cells, whatever those outside hold."""

    amount: Amount
    outside: Cells

    def words(self, names: Namer) -> str:
        _, mines, cells = self.amount
        if self.amount.relation == "at most":
            return f"so {names.cells(cells)} hold at most {counted(mines, 'mine')} between them."
        return (
            f"even if {names.verdict(self.outside, True)},"
            f" at least {spelled(mines)} must be {names.place(mines, cells)}."
        )


@dataclass(frozen=True)
class Pinned:
    """A clue has nothing to spare, so a group of its cells holds just what its limit allows."""

    clue: int
    amount: Amount

    def words(self, names: Namer) -> str:
        _, mines, cells = self.amount
        return (
            f"{names.clue(self.clue)} can only be met with exactly"
            f" {counted(mines, 'mine')} {names.place(mines, cells)}."
        )


@dataclass(frozen=True)
class Finding:
    """Cells that a clue settles. Each kind below says why."""

    clue: int
    cells: Cells
    is_mine: bool
    supposed: bool

    def _so(self, names: Namer) -> str:
        return f"so {names.verdict(self.cells, self.is_mine, supposed=self.supposed)}."


class Enough(Finding):
    def words(self, names: Namer) -> str:
        why = "accounts for them all" if self.clue == COUNTER else "is all it needs"
        return f"that {why}, {self._so(names)}"


class Short(Finding):
    def words(self, names: Namer) -> str:
        count = len(self.cells)
        return (
            f"that is still {spelled(count)} short,"
            f" with only {counted(count, 'other cell')} to use, {self._so(names)}"
        )


class JustRoom(Finding):
    def words(self, names: Namer) -> str:
        return f"{_room(self.clue, self.cells)}, {self._so(names)}"


class Rest(Finding):
    """The other cells of a clue, once a group that it shares has been pinned."""

    def words(self, names: Namer) -> str:
        clue = names.clue(self.clue)
        why = f"leaves {clue} short" if self.is_mine else f"is all that {clue} can take"
        return f"that {why}, {self._so(names)}"


@dataclass(frozen=True)
class TooMany:
    clue: int

    def words(self, names: Namer) -> str:
        return "that is too many."


@dataclass(frozen=True)
class TooFew:
    """A clue cannot be met even with a mine in each of its other cells."""

    clue: int
    cells: Cells
    after_shares: bool

    def words(self, names: Namer) -> str:
        if not self.after_shares:
            return f"{_room(self.clue, self.cells)}, so that is impossible."
        if not self.cells:
            return "that is too few, and no other cell is left."
        return f"that is too few, even if {names.verdict(self.cells, True)}."


def _room(clue: int, cells: Cells) -> str:
    room = f"{'only ' * bool(cells)}{counted(len(cells), 'cell')}"
    if clue == COUNTER:
        return f"there {be(len(cells))} {room} still in doubt"
    return f"it has {room} left to use"


@dataclass(frozen=True)
class Suppose:
    cell: int
    is_mine: bool
    nested: bool

    def words(self, names: Namer) -> str:
        return f"suppose {'also ' * self.nested}that {names.verdict([self.cell], self.is_mine)}."


@dataclass(frozen=True)
class Refuted:
    """The last supposition met a conflict, so its cell has the other value, as its twins have."""

    cell: int
    is_mine: bool
    twins: Cells
    nested: bool

    def words(self, names: Namer) -> str:
        verdict = names.verdict([self.cell], self.is_mine, supposed=self.nested)
        told = f"so the supposition was wrong, and {verdict}."
        if self.nested:
            told = f"that rules out the last supposition, so {verdict}."
        if self.twins:
            told += f" The same reasoning works for {names.all_of(self.twins)}."
        return told


@dataclass(frozen=True)
class Sum:
    """What some clues lack between them. A cell counts once for each of them that it touches."""

    clues: frozenset[int]
    need: int
    is_first: bool

    def words(self, names: Namer) -> str:
        clues, total = names.clues(self.clues), spelled(self.need)
        if not self.is_first:
            return f"do the same for {clues}. This second sum is {total}."
        return (
            f"add up the mines still needed by {clues}. The sum is {total},"
            " and a mine counts in it once for each of them that it touches."
        )


@dataclass(frozen=True)
class Compared:
    """The cells that count more often in the second sum, and those that do in the first."""

    excess: int
    mines: Cells
    safe: Cells

    def words(self, names: Namer) -> str:
        safe = f"{names.all_of(self.safe)} {be(len(self.safe))} safe" if self.safe else ""
        if not self.mines:
            return (
                "the sums are equal, and no cell counts more often in the second than in the"
                f" first. So any that counts more often in the first holds no mine: {safe}."
            )
        one = len(self.mines) == 1
        told = (
            f"the second sum is larger by {spelled(self.excess)}. Only {names.all_of(self.mines)}"
            f" count{'s' * one} more often in it than in the first, and to make that up"
            f" {'it must be a mine' if one else 'they must all be mines'}."
        )
        if safe:
            told += f" No mine is left for a cell that counts more often in the first: {safe}."
        return told


@dataclass(frozen=True)
class Named:
    """The step shows a pattern. Where a few numbers make it, they read so, less known mines."""

    pattern: Pattern
    numbers: tuple[int, ...] = ()
    reads: tuple[int, ...] = ()

    def words(self, names: Namer) -> str:
        if not self.numbers:
            return f"this is {self.pattern.in_words}."
        numbers = listed(map(names.clue, self.numbers))
        if self.reads == tuple(int(names.position.view[number]) for number in self.numbers):
            return f"{numbers} make {self.pattern.in_words}."
        return (
            f"less the mines that they already touch, {numbers}"
            f" read {listed(map(str, self.reads))}. They make {self.pattern.in_words}."
        )


@dataclass(frozen=True)
class Begins:
    """A pair that goes by another name is also the start of a line of numbers that read so."""

    numbers: tuple[int, ...]
    reads: tuple[int, ...]

    def words(self, names: Namer) -> str:
        rest = listed(map(names.clue, self.numbers[2:]))
        return f"with {rest}, the mines that they need run {'-'.join(map(str, self.reads))}."


@dataclass(frozen=True)
class Easier:
    """A walkthrough's step is no longer of the kind that it was when its round began."""

    def words(self, names: Namer) -> str:
        return "the steps before this one have left another way to see it."


@dataclass(frozen=True)
class Doubted:
    """Flags in plain sight that are not counted as mines."""

    flags: Cells

    def words(self, names: Namer) -> str:
        if len(self.flags) == 1:
            return f"your flag at {names.cells(self.flags)} is not proved, so treat it as covered."
        which = f"your flags at {names.cells(self.flags)}"
        if len(self.flags) > MOST_NAMED:
            which = f"{len(self.flags)} of your flags"
        return f"{which} are not proved, so treat them as covered."


@dataclass(frozen=True)
class Given:
    """Mines with no flag yet, whose proofs would bury the point."""

    mines: Cells
    by_counting: bool

    def words(self, names: Namer) -> str:
        how = "counting, one number at a time, proves"
        mines = names.verdict(self.mines, True)
        if len(self.mines) > MOST_NAMED:
            mines = f"{len(self.mines)} of the highlighted cells are mines that have no flag yet"
        return f"first, {how if self.by_counting else 'the numbers alone prove'} that {mines}."


@dataclass(frozen=True)
class Marks:
    """All that the hint marks."""

    settled: Known

    def words(self, names: Namer) -> str:
        sides = (("flag", True), ("open", False))
        orders = (
            f"{verb} {names.all_of(cells)}"
            for verb, is_mine in sides
            if (cells := [cell for cell in self.settled if self.settled[cell] == is_mine])
        )
        return f"now {', and '.join(orders)}."


@dataclass(frozen=True)
class WrongFlag:
    cell: int

    def words(self, names: Namer) -> str:
        return f"your flag at {names.cells([self.cell])} is wrong: take it off, and open the cell."


@dataclass(frozen=True)
class AlreadyShown:
    """A step whose cells the board already shows, as flags or as numbers."""

    settled: Known

    def words(self, names: Namer) -> str:
        return (
            f"these clues would also have settled {names.all_of(self.settled)}, as the steps"
            " before this one did. There is nothing new to mark."
        )
