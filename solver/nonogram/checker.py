"""Replays a nonogram's certificate in plain Python. It shares no code with the engine.

A clue is read as a pattern: `2 1` is `.##.#.`, where a dot stands for one or more empty cells
and the line has a spare empty cell at each end. A set of places in the pattern is an integer.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from solver.core.certification import Certificate, Record, Rejected
from solver.core.limits import COMMAND_BUDGET, Meter

EMPTY, FILLED, OPEN = "empty", "filled", "open"
OTHER = {EMPTY: FILLED, FILLED: EMPTY}
NODES_A_CELL = 4

Grid = list[str]
Step = dict[str, Any]
Lines = dict[str, list[tuple[tuple[int, ...], range]]]
"""The clue and the cells of each row and each column."""


def check(record: Record, certificate: Certificate, budget: int = COMMAND_BUDGET) -> None:
    """Accept only steps that follow from the rounds before theirs, and that end in a solution."""
    width, area = record["width"], record["width"] * record["height"]
    lines: Lines = {"row": [], "column": []}
    for row, clue in enumerate(record["row_clues"]):
        lines["row"].append((tuple(filter(None, clue)), range(row * width, (row + 1) * width)))
    for column, clue in enumerate(record["column_clues"]):
        lines["column"].append((tuple(filter(None, clue)), range(column, area, width)))

    grid, meter = [OPEN] * area, Meter(budget)

    def take(seen: Grid, step: Step) -> None:
        kind = _contradiction_step if step["technique"] == "contradiction" else _line_step
        kind(lines, seen, grid, step, meter)

    rounds_in(certificate, grid, take)
    if OPEN in grid:
        raise Rejected(f"the steps leave {grid.count(OPEN)} of {area} cells open")
    for clue, cells in lines["row"] + lines["column"]:
        if not _fits(clue, grid, cells):
            raise Rejected("the finished picture does not match the clues")


def rounds_in(certificate: Certificate, grid: list[Any], take: Callable[[Any, Step], None]) -> None:
    """Take each step, given the grid as it was when the step's round began."""
    seen, rounds, technique = grid, 0, ""
    for number, step in enumerate(certificate, 1):
        try:
            if step["round"] == rounds + 1:
                seen, rounds, technique = grid.copy(), rounds + 1, step["technique"]
            elif not rounds or (step["round"], step["technique"]) != (rounds, technique):
                raise Rejected("it neither belongs to this round nor starts the next")
            take(seen, step)
        except Rejected as fault:
            raise Rejected(f"step {number}: {fault}") from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Rejected(f"step {number}: it is not written as a step") from None


def _line_step(lines: Lines, seen: Grid, grid: Grid, step: Step, meter: Meter) -> None:
    clue, cells = line_in(lines, step)
    meter.spend(NODES_A_CELL * len(cells))
    shows, before, after = _walk(clue, tuple(seen[cells.start : cells.stop : cells.step]))
    claims = [(position, value) for value in OTHER for position in step.get(value, ())]
    if not claims:
        raise Rejected("it settles nothing")
    for position, value in claims:
        cell = pick(cells, position)
        if grid[cell] != OPEN:
            raise Rejected(f"position {position} is already settled")
        if before[position] & after[position] & shows[OTHER[value]]:
            raise Rejected(f"position {position} could also be {OTHER[value]}")
        grid[cell] = value


def _contradiction_step(lines: Lines, seen: Grid, grid: Grid, step: Step, meter: Meter) -> None:
    row, column = step["cell"]
    cell = pick(pick(lines["row"], row)[1], column)
    if grid[cell] != OPEN:
        raise Rejected("its cell is already settled")
    trial = seen.copy()
    trial[cell], grid[cell] = step["assume"], OTHER[step["assume"]]
    for link in step["steps"]:
        _line_step(lines, trial, trial, link, meter)
    clue, cells = line_in(lines, step["conflict"])
    if _fits(clue, trial, cells):
        raise Rejected("the assumption leads to no conflict there")


def line_in(lines: dict[str, Any], step: Step) -> Any:
    kind = "row" if "row" in step else "column"
    return pick(lines[kind], step[kind])


def pick(items: Any, index: object) -> Any:
    if type(index) is not int or not 0 <= index < len(items):
        raise Rejected(f"{index!r} is outside the grid")
    return items[index]


def _fits(clue: tuple[int, ...], grid: Grid, cells: range) -> bool:
    _, before, after = _walk(clue, tuple(grid[cells.start : cells.stop : cells.step]))
    return bool(before[0] & after[0])


@lru_cache(maxsize=4096)
def _walk(
    clue: tuple[int, ...], line: tuple[str, ...]
) -> tuple[dict[str, int], list[int], list[int]]:
    """The places that show each value, and each cell's places, coming from either end."""
    dots, last = 1, 0
    for block in clue:
        last += block + 1
        dots |= 1 << last
    everywhere = (2 << last) - 1
    shows = {EMPTY: dots, FILLED: everywhere & ~dots, OPEN: everywhere}
    before, places = [], 1
    for value in line:
        places = (places << 1 | places & dots) & shows[value]
        before.append(places)
    after, places = [], 1 << last
    for value in reversed(line):
        places = (places >> 1 | places & dots) & shows[value]
        after.append(places)
    return shows, before, after[::-1]
