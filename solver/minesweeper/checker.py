"""Replays a certificate, judging each step from what the player can see.

It shares no code with the engine, so a fault in one cannot hide a fault in the other.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from typing import Any

from solver.core.certification import Certificate, Record, Rejected
from solver.core.limits import COMMAND_BUDGET, Meter

Cell = tuple[int, int]
Clue = tuple[set[Cell], int]
"""Some covered cells, and how many mines they hold."""

PAIRS = {(1, 1): "one-one", (1, 2): "one-two"}
RUNS = {(1, 2, 1): "one-two-one", (1, 2, 2, 1): "one-two-two-one"}


@lru_cache(maxsize=8)
def _neighbours(width: int, height: int) -> dict[Cell, set[Cell]]:
    grid = {(row, column) for row in range(height) for column in range(width)}
    return {
        (row, column): {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        & grid
        for row, column in grid
    }


class Replay:
    """A game, as far as a certificate has taken it."""

    def __init__(self, record: Record) -> None:
        self.around = _neighbours(record["width"], record["height"])
        self.layout = {(row, col) for row, col in self.around if record["rows"][row][col] == "*"}
        self.covered = set(self.around)
        self.marked: set[Cell] = set()
        self.numbers: dict[Cell, int] = {}
        self.reveal([tuple(record["start"])])

    def reveal(self, cells: list[Cell]) -> None:
        while cells:
            cell = cells.pop()
            if cell in self.layout:
                raise Rejected(f"{list(cell)} is revealed, and is a mine")
            if cell in self.covered:
                self.covered.remove(cell)
                self.numbers[cell] = len(self.around[cell] & self.layout)
                if not self.numbers[cell]:
                    cells += self.around[cell] & self.covered

    def settle(self, safe: set[Cell], mines: set[Cell]) -> None:
        self.marked |= mines
        self.covered -= mines
        self.reveal(list(safe))

    def need(self, cell: Cell) -> int:
        """What a number reads once its marked mines are taken off, or -1 for any other cell."""
        if cell not in self.numbers:
            return -1
        return self.numbers[cell] - len(self.around[cell] & self.marked)

    def technique(self, numbers: list[Cell]) -> str:
        if len(numbers) != 2:
            return "counting" if len(numbers) == 1 else "chain"
        low, high = sorted(numbers, key=self.need)
        down, right = high[0] - low[0], high[1] - low[1]
        run = tuple(self.need((low[0] + at * down, low[1] + at * right)) for at in range(4))
        pattern = abs(down) + abs(right) == 1 and (RUNS.get(run[:3]) or RUNS.get(run))
        return pattern or PAIRS.get((run[0], run[1]), "subtraction")

    def judge(self, step: dict[str, Any], meter: Meter) -> tuple[set[Cell], set[Cell]]:
        """The safe cells and the mines of a sound step."""
        safe, mines = set(map(tuple, step["safe"])), set(map(tuple, step["mines"]))
        if not (safe or mines) or not (safe | mines) <= self.covered:
            raise Rejected("it must settle cells, and only covered ones")
        numbers, clues = list(dict.fromkeys(map(tuple, step["clues"]))), []
        for cell in numbers:
            if cell not in self.numbers:
                raise Rejected(f"its clue {list(cell)} is not a revealed number")
            clues.append((self.around[cell] & self.covered, self.need(cell)))
        if step["technique"] != ("mine-count" if step["counter"] else self.technique(numbers)):
            raise Rejected(f"its clues do not make a {step['technique']} step")
        if step["counter"]:
            clues.append((self.covered, len(self.layout) - len(self.marked)))
        if not follows(clues, safe, mines, meter):
            raise Rejected("its cells do not follow from its clues")
        return safe, mines


def follows(clues: list[Clue], safe: set[Cell], mines: set[Cell], meter: Meter) -> bool:
    """Whether no arrangement satisfies the clues and yet differs from the claim."""
    if len(clues) == 1:
        cells, need = clues[0]
        return safe | mines <= cells and not (safe and need) and not (mines and need < len(cells))
    pools: dict[tuple[int, ...], set[Cell]] = defaultdict(set)
    for cell in safe.union(mines, *(cells for cells, _ in clues)):
        meter.spend(len(clues) + 8)
        pools[tuple(index for index, (cells, _) in enumerate(clues) if cell in cells)].add(cell)
    room = [len(cells) for cells, _ in clues]
    # A state is what each clue still needs, and whether the claim is already broken.
    states = {(tuple(need for _, need in clues), False)}
    while pools:
        meter.spend(8 * len(pools) + 2 * len(states) * (len(clues) + 20))
        # Any order is sound. Finishing the clues that are begun keeps the states few.
        seen_by = min(pools, key=lambda key: sum(room[at] == len(clues[at][0]) for at in key))
        pool = pools.pop(seen_by)
        for index in seen_by:
            room[index] -= len(pool)
        has_safe, has_mine = bool(pool & safe), bool(pool & mines)
        states = {
            (
                tuple(need - count * (index in seen_by) for index, need in enumerate(needs)),
                broken or (has_safe and count > 0) or (has_mine and count < len(pool)),
            )
            for needs, broken in states
            for count in range(
                max([0, *(needs[index] - room[index] for index in seen_by)]),
                min([len(pool), *(needs[index] for index in seen_by)]) + 1,
            )
        }
    return not any(broken for _, broken in states)


def check(record: Record, certificate: Certificate, budget: int = COMMAND_BUDGET) -> None:
    """Raise Rejected unless every step is sound and together they reveal every safe cell."""
    game, meter = Replay(record), Meter(budget)
    number = 0
    try:
        rounds = groupby(certificate, lambda step: step["round"])
        for expected, (round_number, steps) in enumerate(rounds, 1):
            proved = []
            for step in steps:
                number += 1
                if round_number != expected:
                    raise Rejected(f"it should be in round {expected}")
                proved.append(game.judge(step, meter))
            for safe, mines in proved:
                game.settle(safe, mines)
    except Rejected as fault:
        raise Rejected(f"step {number}: {fault}") from None
    except (KeyError, TypeError) as fault:
        raise Rejected(f"the certificate is malformed near step {max(number, 1)}") from fault
    if game.covered - game.layout:
        raise Rejected(f"safe cells are still covered after step {number}, the last")
