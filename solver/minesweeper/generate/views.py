"""The no-guess layouts behind an opening, found without deduction.

Layouts are split as a player would tell them apart: by the number on any cell that is safe in all
of them, and by the counter once there is no such cell. One that ends up alone needs no guess.

near         The cells that are shown, or touch one that is. The rest are *outside*.
arrangement  The mines among the near cells. It stands for every way to fill the outside.
view         What a player has seen, with the run of the pool that holds its arrangements.
"""

from typing import Any

import numpy as np

from solver.core.grid import Size
from solver.core.motions import Cells, images_of
from solver.minesweeper.engine.bits import count_bits, lowest_bit
from solver.minesweeper.generate.openings import distinct_openings, spread
from solver.runtime.kernels import INNER, OUTER, kernel

MOST_CELLS = 36
UNTOLD = -1
"""The total of a view that has not been split by the counter."""
ROOM = 1 << 24
"""For arrangements, and for layouts. Only the part that is used takes memory."""
NUMBERS_TO_DEAL = 3
"""Views are dealt out to the shards once so many of the opening's numbers have been read."""

VIEW = np.dtype([(name, "i8") for name in ("first", "last", "read", "near", "total")], align=True)
SEARCH = np.dtype(
    [
        ("grid", "i8"),
        ("shard", "i8"),
        ("shards", "i8"),
        ("dealt", "i8"),
        ("found", "i8"),
        ("shown", "i8"),  # What the opening shows. Its cells that are not zeros read 1 or more.
        ("around", "i8", MOST_CELLS),
        ("ends", "i8", MOST_CELLS + 1),  # Scratch, by a number of mines.
        ("unions", "i8", MOST_CELLS + 1),
        ("stacked", "i8"),
        # The runs of the stacked views ascend, so the pool is free above the top one.
        ("stack", VIEW, (MOST_CELLS + 1) ** 2),
    ],
    align=True,
)
Search = Any
View = Any


def no_guess_layouts(size: Size, shard: int, shards: int) -> tuple[Cells, Cells]:
    """A shard's layouts that need no guess and are not trivial, and the opening of each.

    Of all the turned and mirrored copies of a puzzle, just one is in any shard.
    """
    search, cells = np.zeros(1, SEARCH)[0], 1 << np.arange(size.area)
    search["grid"], search["shard"], search["shards"] = cells.sum(), shard, shards
    search["around"][: size.area] = spread(size, cells) & ~cells
    openings = distinct_openings(size)
    shown, counts = spread(size, openings), np.empty_like(openings)
    pool, found = np.empty(ROOM, np.int64), np.empty(ROOM, np.int64)
    if not _tell_each_apart(search, openings, shown, pool, found, counts):
        raise OverflowError(f"shard {shard} of the {size} census has too many layouts")
    layouts, owners = found[: counts.sum()], np.repeat(np.arange(len(openings)), counts)
    # A symmetric opening has copies of one puzzle behind it, of which the least stands for all.
    keeps_opening = (images_of(size, openings) == openings[:, None])[owners]
    has_less = (keeps_opening & (images_of(size, layouts) < layouts[:, None])).any(axis=1)
    wanted = ~has_less & (layouts | shown[owners] != search["grid"])
    return layouts[wanted], openings[owners[wanted]]


@kernel(**INNER)
def _push(search: Search, first: int, last: int, read: int, near: int, total: int) -> None:
    view = search.stack[search.stacked]
    view.first, view.last, view.read, view.near, view.total = first, last, read, near, total
    search.stacked += last > first


@kernel(**INNER)
def _split_by_number(search: Search, view: View, pool: Cells, cell: int) -> None:
    """Stack a view for each number that a safe cell can show. Its neighbours become near."""
    first, last, read, total = view.first, view.last, view.read | 1 << cell, view.total
    around, ends = search.around[cell], search.ends
    fresh, near = around & ~view.near, around | view.near
    most = MOST_CELLS if total == UNTOLD else total
    fewest = total - count_bits(search.grid & ~near)
    for number in range(9):
        ends[number] = 0
    # A counting sort: once to count, and once to place.
    for placing in range(2):
        for index in range(first, last):
            known, more = pool[np.uint64(index)], fresh
            while True:
                mines = known | more
                if fewest <= count_bits(mines) <= most:
                    number = count_bits(mines & around)
                    if placing:
                        pool[np.uint64(ends[number])] = mines
                    ends[number] += 1
                if not more:
                    break
                more = more - 1 & fresh
        if not placing:
            end = last
            for number in range(9):
                ends[number], end = end, end + ends[number]
                if number or not search.shown >> cell & 1:
                    _push(search, ends[number], end, read, near, total)


@kernel(**INNER)
def _split_by_counter(search: Search, view: View, pool: Cells) -> None:
    """Stack a view for each total of mines that gets a player who is stuck any further."""
    first, last, read, near = view.first, view.last, view.read, view.near
    outside, counts, unions, present = (
        count_bits(search.grid & ~near),
        search.ends,
        search.unions,
        0,
    )
    for index in range(first, last):
        mines = count_bits(pool[index])
        known = -(present >> mines & 1)
        counts[mines] = (counts[mines] & known) + 1
        unions[mines] = unions[mines] & known | pool[index]
        present |= 1 << mines
    end = last
    for total in range(lowest_bit(present), MOST_CELLS):
        fewest = max(0, total - outside)
        if not present >> fewest:
            break
        fitting = rest = present >> fewest << fewest & (2 << total) - 1
        maybe_mined = 0
        while rest:
            maybe_mined |= unions[lowest_bit(rest)]
            rest &= rest - 1
        clears_outside = outside > 0 and fitting == 1 << total
        is_alone = total >= outside and fitting == 1 << fewest and counts[fewest] == 1
        if fitting and (near & ~read & ~maybe_mined or clears_outside or is_alone):
            start = end
            for index in range(first, last):
                pool[end] = pool[index]
                end += fitting >> count_bits(pool[index]) & 1
            _push(search, start, end, read, near, total)


@kernel(**INNER)
def _settle_outside(search: Search, view: View, pool: Cells) -> None:
    """Make the outside near, if the total leaves it all safe or all mined."""
    outside, fewest, most = search.grid & ~view.near, MOST_CELLS, 0
    for index in range(view.first, view.last):
        fewest, most = min(fewest, count_bits(pool[index])), max(most, count_bits(pool[index]))
    if most + count_bits(outside) == view.total:
        for index in range(view.first, view.last):
            pool[index] |= outside
        view.near = search.grid
    elif fewest == view.total:
        view.near = search.grid


@kernel(**INNER)
def _first_telling(search: Search, view: View, maybe_mined: int, doubtful: int) -> int:
    """The bit of a safe cell that touches a doubtful one, or 0. Those before it count as read."""
    safe: int = view.near & ~view.read & ~maybe_mined
    while safe:
        if search.around[lowest_bit(safe)] & doubtful:
            break
        view.read |= safe & -safe
        safe &= safe - 1
    return safe & -safe


@kernel(**INNER)
def _tell_apart(search: Search, opening: int, pool: Cells, found: Cells) -> bool:
    """Add the layouts that a player could tell from all others. Says whether there was room."""
    unread_when_dealt = max(0, count_bits(search.shown ^ opening) - NUMBERS_TO_DEAL)
    pool[0] = 0
    _push(search, 0, 1, opening, search.shown, UNTOLD)
    while search.stacked:
        search.stacked -= 1
        view = search.stack[search.stacked]
        # A split makes no more than 2 ** 8 arrangements of one.
        if view.last + (view.last - view.first << 8) > len(pool) or search.found == len(found):
            return False
        border = search.shown & ~view.read
        is_opening = view.total == UNTOLD and view.read | border == search.shown
        if is_opening and count_bits(border) == unread_when_dealt:
            search.dealt += 1
            if search.dealt % search.shards != search.shard:
                continue
        if view.total != UNTOLD and view.near != search.grid:
            _settle_outside(search, view, pool)
        if border:
            _split_by_number(search, view, pool, lowest_bit(border))
            continue
        in_some, in_all = 0, search.grid
        for index in range(view.first, view.last):
            in_some |= pool[np.uint64(index)]
            in_all &= pool[np.uint64(index)]
        doubtful = search.grid & ~view.near | in_some & ~in_all
        if not doubtful:
            found[search.found] = in_all
            search.found += 1
            continue
        telling = _first_telling(search, view, in_some, doubtful)
        if telling:
            _split_by_number(search, view, pool, lowest_bit(telling))
        elif view.total == UNTOLD:
            _split_by_counter(search, view, pool)
    return True


@kernel(**OUTER)
def _tell_each_apart(
    search: Search, openings: Cells, shown: Cells, pool: Cells, found: Cells, counts: Cells
) -> bool:
    for index in range(len(openings)):
        search.shown, before = shown[index], search.found
        if not _tell_apart(search, openings[index], pool, found):
            return False
        counts[index] = search.found - before
    return True
