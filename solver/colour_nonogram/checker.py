"""Replays a colour nonogram's certificate in plain Python. It shares no code with the engine.

A clue is read as a pattern of values: two red and then one blue is `0 1 1 0 2 0`. A 0 stands for
any number of blank cells, and may be passed over unless it parts two blocks of one colour. A set
of values, or of places in the pattern, is an integer.
"""

from functools import lru_cache
from typing import Any

from solver.core.certification import Certificate, Record, Rejected
from solver.core.limits import COMMAND_BUDGET, Meter
from solver.nonogram.checker import Step, line_in, pick, rounds_in

NODES_A_CELL = 8

Clue = tuple[tuple[int, ...], ...]
Grid = list[int]
Line = tuple[Clue, range]
Lines = dict[str, list[Line]]


def check(record: Record, certificate: Certificate, budget: int = COMMAND_BUDGET) -> None:
    """Accept only steps that follow from the rounds before theirs, and that end in a solution."""
    width, area = record["width"], record["width"] * record["height"]
    rows = (range(first, first + width) for first in range(0, area, width))
    columns = (range(first, area, width) for first in range(width))
    lines: Lines = {
        kind: [(tuple(map(tuple, clue)), next(cells)) for clue in record[f"{kind}_clues"]]
        for kind, cells in (("row", rows), ("column", columns))
    }
    # What each cell may be, going only by which colours its two clues have.
    listed = [-1] * area
    for clue, cells in lines["row"] + lines["column"]:
        values = sum({1 << colour for _, colour in clue}, 1)
        for cell in cells:
            listed[cell] &= values
    grid, meter = [(2 << len(record["colours"])) - 1] * area, Meter(budget)

    def take(seen: Grid, step: Step) -> None:
        if step["technique"] == "contradiction":
            _contradiction_step(lines, seen, grid, step, meter)
        elif step["technique"] == "cross-check":
            _cross_check(lines, seen, grid, step, meter)
        else:
            crossing = listed if step["technique"] == "missing-colour" else None
            _line_step(line_in(lines, step), seen, grid, step, meter, crossing)

    rounds_in(certificate, grid, take)
    if count := sum(values.bit_count() != 1 for values in grid):
        raise Rejected(f"the steps leave {count} of {area} cells open")
    if not all(any(_allowed(line, grid, meter)) for line in lines["row"] + lines["column"]):
        raise Rejected("the finished picture does not match the clues")


def _line_step(
    line: Line, seen: Grid, grid: Grid, step: Step, meter: Meter, listed: Grid | None = None
) -> None:
    allowed = _allowed(line, seen, meter, listed)
    claims = [(at, ~_set(value)) for at, value in step.get("settled", ())]
    claims += [(at, _set(value)) for at, value in step.get("ruled_out", ())]
    if not claims:
        raise Rejected("it settles nothing")
    for position, taken in claims:
        _take(grid, pick(line[1], position), taken, allowed[position], f"position {position}")


def _cross_check(lines: Lines, seen: Grid, grid: Grid, step: Step, meter: Meter) -> None:
    row, column = step["cell"]
    across, down = pick(lines["row"], row), pick(lines["column"], column)
    allowed = _allowed(across, seen, meter)[column] & _allowed(down, seen, meter)[row]
    _take(grid, across[1][column], ~_set(step["value"]), allowed, "its cell")


def _contradiction_step(lines: Lines, seen: Grid, grid: Grid, step: Step, meter: Meter) -> None:
    row, column = step["cell"]
    cell, trial = pick(pick(lines["row"], row)[1], column), seen.copy()
    trial[cell] = _set(step["assume"])
    _take(grid, cell, trial[cell], 0, "its cell")
    for link in step["steps"]:
        _line_step(line_in(lines, link), trial, trial, link, meter)
    if any(_allowed(line_in(lines, step["conflict"]), trial, meter)):
        raise Rejected("the assumption leads to no conflict there")


def _set(value: Any) -> int:
    return int(1 << pick(range(17), value))


def _take(grid: Grid, cell: int, taken: int, allowed: int, name: str) -> None:
    if not grid[cell] & taken:
        raise Rejected(f"that is already known of {name}")
    if allowed & taken:
        raise Rejected(f"{name} could also have value {(allowed & taken).bit_length() - 1}")
    grid[cell] &= ~taken


def _allowed(line: Line, grid: Grid, meter: Meter, listed: Grid | None = None) -> list[int]:
    clue, cells = line
    meter.spend(NODES_A_CELL * len(cells))
    return allowed_in(clue, tuple(grid[at] & (listed[at] if listed else -1) for at in cells))


@lru_cache(maxsize=4096)
def allowed_in(clue: Clue, line: tuple[int, ...]) -> list[int]:
    """The values that some placement gives each cell, found by walking from either end."""
    pattern, optional = [0], 1
    for index, (length, colour) in enumerate(clue, 1):
        pattern += [colour] * length + [0]
        optional |= (index == len(clue) or clue[index][1] != colour) << len(pattern) - 1
    shows = dict.fromkeys(pattern, 0)
    for place, value in enumerate(pattern):
        shows[value] |= 1 << place
    fits = {values: sum(shows[v] for v in shows if values >> v & 1) for values in set(line)}
    before, places = [], 1
    for values in line:
        places = (places << 1 | places & shows[0] | (places << 1 & optional) << 1) & fits[values]
        before.append(places)
    allowed, places = [], 1 << len(pattern) - 1
    for values, reached in zip(reversed(line), reversed(before), strict=True):
        places = (places >> 1 | places & shows[0] | (places >> 1 & optional) >> 1) & fits[values]
        allowed.append(sum(1 << value for value in shows if places & reached & shows[value]))
    return allowed[::-1]
