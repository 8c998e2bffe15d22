"""Minesweeper's steps worked out straight from their definition, to judge the engine by."""

from itertools import combinations

import numpy as np


class Player:
    """Tries every arrangement of the covered cells, so it suits about twenty of them at most."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.shown = puzzle.cascade(puzzle.start_index)
        self.marked = set()

    def place(self, index):
        return divmod(index, self.puzzle.size.width)

    @property
    def is_done(self):
        return len(self.shown) + self.puzzle.mines == self.puzzle.size.area

    @property
    def view(self):
        return "".join(n if at in self.shown else "H" for at, n in enumerate(self.puzzle.numbers))

    def simplest(self):
        """The size of the simplest steps, and what each settles, by its (clues, counter)."""
        covered = sorted(set(range(self.puzzle.size.area)) - self.shown - self.marked)
        arrangements = np.arange(1 << len(covered))
        truth = sum(1 << bit for bit, at in enumerate(covered) if self.puzzle.layout[at] == "*")

        def satisfying(mask):
            return np.bitwise_count(arrangements & mask) == (truth & mask).bit_count()

        masks = {self.place(clue): self._mask(clue, covered) for clue in sorted(self.shown)}
        clues = {clue: satisfying(mask) for clue, mask in masks.items() if mask}
        counted = satisfying(len(arrangements) - 1)

        def settled(chosen, counter):
            fits = np.all([counted | (not counter), *(clues[clue] for clue in chosen)], axis=0)
            varying = np.bitwise_or.reduce(arrangements[fits] ^ truth)
            return {self.place(at) for bit, at in enumerate(covered) if not varying >> bit & 1}

        def in_family(step):
            needs = sorted((truth & masks[clue]).bit_count() for clue in step[0])
            return not step[1] and needs in ([1, 1], [1, 2])

        for size in range(1, len(clues) + 2) if settled(clues, True) else ():
            for counter in (False, True):
                steps = {
                    (frozenset(chosen), counter): cells
                    for chosen in combinations(clues, size - counter)
                    if (cells := settled(chosen, counter))
                }
                if steps:
                    return size, {key: steps[key] for key in filter(in_family, steps)} or steps
        return 0, {}

    def _mask(self, clue, covered):
        row, column = self.place(clue)
        places = enumerate(map(self.place, covered))
        return sum(1 << bit for bit, (r, c) in places if abs(r - row) < 2 and abs(c - column) < 2)

    def take(self, cells):
        for row, column in cells:
            index = row * self.puzzle.size.width + column
            if self.puzzle.layout[index] == "*":
                self.marked.add(index)
            else:
                self.shown |= self.puzzle.cascade(index)
