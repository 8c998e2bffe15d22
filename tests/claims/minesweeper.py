"""Checks a Minesweeper hint against the view that it is shown on, one claim at a time.

A claim must follow from the clue that it speaks of and from the claims before it, so that even
one made under a false supposition can be wrong.
"""

import re
from collections import Counter

from solver.core.phrases import MOST_READ_AT_ONCE
from solver.minesweeper.explain import claims, loss_claims
from solver.minesweeper.explain.bounds import COUNTER
from tests.claims import check_form, claims_of, named_cells


def limits(amount):
    """The fewest and the most mines that an amount allows."""
    return (
        0 if amount.relation == "at most" else amount.mines,
        len(amount.cells) if amount.relation == "at least" else amount.mines,
    )


def implies(known, amount):
    """Whether one amount bears out another, of the same cells or of only some."""
    (fewest, most), (low, high) = limits(known), limits(amount)
    fewest -= len(known.cells - amount.cells)
    return (
        amount.cells <= known.cells
        and low <= max(fewest, 0)
        and min(most, len(amount.cells)) <= high
    )


class Judge:
    def __init__(self, position, mines, hint):
        self.position, self.view, self.mines = position, position.view, mines
        self.covered = {cell for cell, sign in enumerate(self.view) if sign in "HF"}
        self.flags = {cell for cell in self.covered if self.view[cell] == "F"}
        self.lifted = {self.index(*move[1:]) for move in hint.moves if move.action == "unflag"}
        self.trusted = self.flags - self.lifted
        self.layers = [{}]
        self.amounts, self.sums = [], []
        self.needs = self.shares = self.pinned = self.layout = None
        self.taken, self.tight, self.broken = {}, set(), False

    def index(self, row, column):
        return row * self.position.size.width + column

    @property
    def pencilled(self):
        return {cell: value for layer in self.layers for cell, value in layer.items()}

    @property
    def known(self):
        return dict.fromkeys(self.trusted, True) | self.pencilled

    def around(self, clue):
        if clue == COUNTER:
            return self.covered
        assert self.view[clue].isdigit()
        size, (row, column) = self.position.size, divmod(clue, self.position.size.width)
        near = ((row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1))
        return self.covered.intersection(self.index(*cell) for cell in near if size.holds(*cell))

    def in_doubt(self, clue):
        return self.around(clue) - self.known.keys()

    def need(self, clue):
        total = self.position.mines if clue == COUNTER else int(self.view[clue])
        known = self.known
        found = {cell for cell in self.around(clue) if known.get(cell)}
        assert found & self.trusted <= self.mines, "a wrong flag is trusted"
        return total - len(found)

    def settle(self, cells, is_mine, supposed):
        assert cells
        assert set(cells) <= self.covered - self.known.keys(), "the board already shows it"
        assert supposed == (len(self.layers) > 1)
        assert supposed or all((cell in self.mines) == is_mine for cell in cells)
        self.layers[-1] |= dict.fromkeys(cells, is_mine)
        return True

    def rest(self, clue):
        """The other cells of the clue in hand, and the fewest and most mines left for them."""
        assert clue == self.needs.clue
        shared = self.shares.total.cells if self.shares else set()
        fewest, most = limits(self.shares.total) if self.shares else (0, 0)
        return self.in_doubt(clue) - shared, self.need(clue) - most, self.need(clue) - fewest

    def fits(self, layout):
        """Whether a layout agrees with every number, the counter and each flag that is trusted."""
        numbers = (cell for cell, sign in enumerate(self.view) if sign.isdigit())
        return (
            self.trusted <= layout <= self.covered
            and len(layout) == self.position.mines
            and all(len(self.around(at) & layout) == int(self.view[at]) for at in numbers)
        )

    def holds(self, claim):
        match claim:
            case claims.Needs(clue, found, cleared, need, supposed):
                self.needs, self.shares, known = claim, None, self.known
                self.amounts.append(claims.Amount("exactly", need, frozenset(self.in_doubt(clue))))
                self.taken[clue] = (self.amounts[-1], ())
                return (
                    found == {cell for cell in self.around(clue) if known.get(cell)}
                    and cleared == {cell for cell in self.around(clue) if known.get(cell) is False}
                    and (need, supposed) == (self.need(clue), len(self.layers) > 1)
                    and getattr(claim, "cells", self.in_doubt(clue)) == self.in_doubt(clue)
                )
            case claims.Shares(clue, groups, total):
                self.shares, cells = claim, [cell for group in groups for cell in group.cells]
                whole = self.amounts.pop()
                self.taken[clue] = (whole, groups)
                return (
                    clue == self.needs.clue
                    and sorted(cells) == sorted(total.cells & self.in_doubt(clue))
                    and total.mines == sum(group.mines for group in groups)
                    and {group.relation for group in groups} <= {"exactly", total.relation}
                    and all(any(implies(a, group) for a in self.amounts) for group in groups)
                )
            case claims.Leaves(amount):
                cells, fewest, most = self.rest(self.needs.clue)
                self.amounts.append(amount)
                low, high = limits(amount)
                return (
                    amount.cells == cells
                    and low <= max(fewest, 0)
                    and min(most, len(cells)) <= high
                )
            case claims.Narrowed(amount, outside):
                last = self.amounts[-1]
                return outside == last.cells - amount.cells and implies(last, amount)
            case claims.Rest(clue, cells, is_mine, supposed):
                whole, groups = self.taken[clue]
                others = whole.cells.difference(self.pinned.cells, *(g.cells for g in groups))
                left = whole.mines - self.pinned.mines - sum(group.mines for group in groups)
                return (
                    self.pinned.cells <= whole.cells
                    and cells <= others
                    and left == is_mine * len(others)
                    and self.settle(cells, is_mine, supposed)
                )
            case claims.Pinned(clue, amount):
                self.pinned = amount
                return any(group[1:] == amount[1:] for group in self.taken[clue][1])
            case claims.Finding(clue, cells, is_mine, supposed):
                others, fewest, most = self.rest(clue)
                kind = claims.Short if self.shares else claims.JustRoom
                return (
                    type(claim) is (kind if is_mine else claims.Enough)
                    and cells == others
                    and (fewest == len(cells) if is_mine else most == 0)
                    and self.settle(cells, is_mine, supposed)
                )
            case claims.TooMany(clue):
                self.broken = self.rest(clue)[2] < 0
                return self.broken
            case claims.TooFew(clue, cells, after_shares):
                others, fewest, _ = self.rest(clue)
                self.broken = fewest > len(others)
                return self.broken and (cells, after_shares) == (others, bool(self.shares))
            case claims.Suppose(cell, is_mine, nested):
                is_nested, self.amounts = len(self.layers) > 1, []
                self.layers.append({})
                return nested == is_nested and self.settle([cell], is_mine, True)
            case claims.Refuted(cell, is_mine, twins, nested):
                supposed, self.amounts = next(iter(self.layers.pop().items())), []
                broken, self.broken = self.broken, False
                return (
                    broken
                    and supposed == (cell, not is_mine)
                    and all(
                        (twin in self.around(clue)) == (cell in self.around(clue))
                        for twin in twins
                        for clue in self.taken
                    )
                    and self.settle([cell, *twins], is_mine, nested)
                )
            case claims.Sum(clues, need, is_first):
                counts = Counter(cell for clue in clues for cell in self.in_doubt(clue))
                self.sums = [*self.sums * (not is_first), (need, counts)]
                return need == sum(map(self.need, clues))
            case claims.Compared(excess, mines, safe):
                (first, in_first), (second, in_second) = self.sums
                return (
                    excess == second - first == (in_second - in_first).total()
                    and (mines, safe) == (set(in_second - in_first), set(in_first - in_second))
                    and (not mines or self.settle(mines, True, False))
                    and (not safe or self.settle(safe, False, False))
                )
            case claims.Named(_, numbers, reads):
                return reads == tuple(map(self.need, numbers))
            case claims.Begins(numbers, reads):
                strides = {b - a for a, b in zip(numbers, numbers[1:])}  # noqa: B905, RUF007
                return len(strides) == 1 and reads == tuple(map(self.need, numbers))
            case claims.Doubted(flags):
                self.trusted -= flags
                return flags <= self.flags
            case claims.Given(mines):
                return self.settle(mines, True, False)
            case claims.Marks(settled):
                return settled.items() <= self.layers[0].items()
            case claims.WrongFlag(cell):
                return cell in self.lifted and self.layers[0].get(cell) is False
            case claims.AlreadyShown(settled):
                return all(
                    (self.view[c] == "F") == mine and self.view[c] != "H"
                    for c, mine in settled.items()
                )
            case loss_claims.SupposeSafe(cells):
                self.amounts = []
                self.layers.append({})
                return self.settle(cells, False, True)
            case loss_claims.NotAllSafe(cells):
                supposed = list(self.layers.pop().items())[: len(cells)]
                return self.broken and dict(supposed) == dict.fromkeys(cells, False)
            case loss_claims.Chorded(clue, wrong, opened):
                flags = self.around(clue) & self.flags
                return (
                    len(flags) == int(self.view[clue])
                    and (wrong, opened) == (flags - self.mines, self.around(clue) - flags)
                    and bool(wrong)
                )
            case loss_claims.Hit(mines):
                return bool(mines) and mines <= self.mines & self.covered - self.flags
            case loss_claims.CouldKill(cell, layout):
                self.layout = layout
                return cell in layout and self.fits(layout)
            case loss_claims.CouldSpare(cells, gone, come):
                before, self.layout = self.layout, self.layout - gone | come
                return (
                    (gone <= before and not come & before)
                    and not cells & self.layout
                    and self.fits(self.layout)
                )
            case claims.Easier():
                return True
        raise AssertionError(f"no check for {claim}")

    def moves(self, settled):
        width = self.position.size.width
        return {
            ("flag" if mine else "reveal", *divmod(cell, width)) for cell, mine in settled.items()
        }


def check(position, mines, hint):
    """Fails unless every claim is true of the position. Returns the kinds of claim that it met."""
    check_form(hint)
    assert bool(hint.links) == (len(hint.reason) > MOST_READ_AT_ONCE)
    judge = Judge(position, mines, hint)
    for number, paragraph in enumerate(hint.reason):
        for digit, name in re.findall(r"[Tt]he (\d) at ([A-Z]+\d+)", paragraph):
            assert position.view[judge.index(*named_cells(name).pop())] == digit
        for claim in paragraph.claims:
            assert judge.holds(claim), f"{claim} of {position}: {hint.reason}"
        if hint.links:
            assert set(hint.links[number].marks) == judge.moves(judge.pencilled)
    (proved,) = judge.layers
    moves = {move for move in hint.moves if move.action != "unflag"}
    assert moves <= judge.moves(proved)
    assert {move[1:] for move in moves} <= named_cells(
        claims_of(hint)[-1].words(hint.reason[-1].names)
    )
    return set(map(type, claims_of(hint)))


def check_guess(position, mines, hint):
    """The same for the two layouts behind a guess, each of which the board must show whole."""
    judge = Judge(position, mines, hint)
    for paragraph, link in zip(hint.reason, hint.links, strict=True):
        for claim in paragraph.claims:
            assert judge.holds(claim), f"{claim} of {position}: {hint.reason}"
        shown = {judge.index(*mark[1:]) for mark in link.marks if mark.action == "mine"}
        assert shown == judge.layout
    return set(map(type, claims_of(hint)))
