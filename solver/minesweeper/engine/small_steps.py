"""Steps of up to three clues, found by arithmetic.

Each `offer_` kernel claims the cells of every step of its kind, and assumes that no simpler step is
on offer. Clues are compared in a frame: the 7x7 cells around one of them, as the bits of a word.
"""

from solver.minesweeper.engine.bits import count_bits, lowest_bit
from solver.minesweeper.engine.board import (
    AROUND,
    CELLS,
    CHAIN,
    COUNTING,
    MINE_COUNT,
    MINED,
    SAFE,
    SHOWN,
    STRIDE,
    SUBTRACTION,
    TRIPLES,
    Board,
    on_grid,
)
from solver.minesweeper.engine.claims import cell_of, claim_patch, close_step
from solver.minesweeper.engine.sightings import (
    REDUCED,
    RUN_REDUCED,
    RUN_SHIFT,
    chosen_key,
    is_reduced,
    sight,
    sight_counting,
)
from solver.minesweeper.engine.sweep import offer_chosen
from solver.minesweeper.techniques import BITS, PAIRS, RUNS
from solver.runtime.kernels import INNER, kernel

FRAME_CORNER = 3 * AROUND[0]
FRAME_CENTRE = 2 * 8 + 2

# The named pairs and runs as kernels can read them. A run has a digit of three bits a number.
NAMED_PAIRS = tuple((*reads, BITS[slug]) for slug, reads in PAIRS.items())
NAMED_RUNS = tuple(
    (len(reads), sum(need << 3 * at for at, need in enumerate(reads)), BITS[slug])
    for slug, reads in RUNS.items()
)


@kernel(**INNER)
def offer_counting(board: Board) -> None:
    ready = 0
    for index in range(board.touched_size):
        clue = board.touched[ready & 0xFFFF] = on_grid(board.touched[index])
        cover, need = board.cover[clue], board.need[clue]
        ready += (cover != 0) & ((need == 0) | (need == count_bits(cover)))
    kinds = 0
    for index in range(ready):
        clue = board.chosen[0] = on_grid(board.touched[index])
        board.chosen_size, fate = 1, MINED if board.need[clue] else SAFE
        claim_patch(board, clue + AROUND[0], board.cover[clue], fate)
        close_step(board, COUNTING)
        kinds |= 2 if fate == MINED else 1
    sight_counting(board, kinds)
    board.work += board.touched_size // 16
    board.touched_size = 0


@kernel(**INNER)
def prune_frontier(board: Board) -> None:
    size = 0
    for index in range(board.frontier_size):
        clue = board.frontier[size & 0xFFFF] = on_grid(board.frontier[index])
        size += board.cover[clue] != 0
    board.work += 1 + board.frontier_size // 32
    board.frontier_size = size


@kernel(**INNER)
def _find_partners(board: Board, clue: int) -> int:
    """List the clues that share a covered cell with this one, and their covers in its frame."""
    clue = on_grid(clue)
    own = board.cover[clue] << FRAME_CENTRE
    shown = count = 0
    for row in range(5):
        for column in range(5):
            is_shown = board.state[clue + 2 * AROUND[0] + row * STRIDE + column] == SHOWN
            shown |= is_shown << 8 * row + column
    # A partner's bit is its patch's corner, up to two rows and columns before a shared cell.
    reached = own | own >> 1 | own >> 2
    corners = (reached | reached >> 8 | reached >> 16) & shown & ~(1 << FRAME_CENTRE)
    while corners:
        other = on_grid(cell_of(clue + 2 * AROUND[0], corners))
        board.partners[count] = other
        board.patches[count] = board.cover[other] << lowest_bit(corners)
        corners &= corners - 1
        count += 1
    board.work += 1
    return count


@kernel(**INNER)
def _name_pair(board: Board, larger: int, smaller: int) -> tuple[int, int]:
    """A pair's technique, and the flags of its key."""
    flags = REDUCED * (is_reduced(board, larger) | is_reduced(board, smaller))
    onward = larger - smaller
    if abs(onward) == 1 or abs(onward) == STRIDE:
        for run in range(len(NAMED_RUNS)):
            length, reads, technique = NAMED_RUNS[run]
            fits, reduced = True, False
            for at in range(length):
                cell = smaller + at * onward
                fits &= (board.state[cell] == SHOWN) & (board.need[cell] == reads >> 3 * at & 7)
                reduced |= is_reduced(board, cell)
            if fits:
                return technique, flags | RUN_REDUCED * reduced | run + 1 << RUN_SHIFT
    for low, high, technique in NAMED_PAIRS:
        if board.need[smaller] == low and board.need[larger] == high:
            return technique, flags
    return SUBTRACTION, flags


@kernel(**INNER)
def offer_pairs(board: Board, kind: int) -> None:
    """Offer the pairs of one kind: SUBTRACTION, or ONE_ONE for the whole 1-1 and 1-2 family.

    A pair is a step when one clue's own cells are just enough to hold its excess over the other.
    """
    since, board.scanned[kind] = board.scanned[kind], board.round
    for index in range(board.frontier_size):
        clue = on_grid(board.frontier[index])
        if board.changed[clue] <= since:
            continue
        own = board.cover[clue] << FRAME_CENTRE
        for partner in range(_find_partners(board, clue)):
            other, patch = on_grid(board.partners[partner]), board.patches[partner]
            excess = board.need[clue] - board.need[other]
            is_larger = excess == count_bits(own & ~patch)
            is_step = (is_larger | (-excess == count_bits(patch & ~own))) & (patch != own)
            if not is_step or (other < clue and board.changed[other] > since):
                continue
            if is_larger:
                larger, smaller, mined, safe = clue, other, own & ~patch, patch & ~own
            else:
                larger, smaller, mined, safe = other, clue, patch & ~own, own & ~patch
            technique, flags = _name_pair(board, larger, smaller)
            if (technique == SUBTRACTION) == (kind == SUBTRACTION):
                claim_patch(board, clue + FRAME_CORNER, mined, MINED)
                claim_patch(board, clue + FRAME_CORNER, safe, SAFE)
                board.chosen[0], board.chosen[1], board.chosen_size = smaller, larger, 2
                close_step(board, technique)
                sight(board, chosen_key(board) | flags)


@kernel(**INNER)
def _values(mines: int, cells: int) -> int:
    """Bit 0 if a cell of such a pool can be a mine, and bit 1 if one can be safe."""
    return (mines > 0) | (mines < cells) << 1


@kernel(**INNER)
def _triple_settles(board: Board, a: int, b: int, c: int, needs: tuple[int, int, int]) -> bool:
    """Whether one of the seven pools of three covers is empty, or full, in every arrangement.

    The same sizes and needs keep coming back, so the board remembers the answers.
    """
    abc = count_bits(a & b & c)
    ab, ac, bc = count_bits(a & b) - abc, count_bits(a & c) - abc, count_bits(b & c) - abc
    only_a, only_b = count_bits(a & ~b & ~c), count_bits(b & ~a & ~c)
    only_c = count_bits(c & ~a & ~b)
    key, unseen, (need_a, need_b, need_c) = 0, 0, needs
    for cells in (abc, bc, ab, ac, only_a, only_b, only_c):
        key, unseen = key << 4 | cells, unseen << 2 | (3 if cells else 0)
    key = key << 12 | need_a << 8 | need_b << 4 | need_c
    slot = key * 0x1E3779B97F4A7C15 >> 40 & TRIPLES - 1
    if board.triples[slot] >> 1 == key:
        return bool(board.triples[slot] & 1)
    for in_abc in range(abc + 1):
        for in_bc in range(bc + 1):
            rest_b, rest_c = need_b - in_abc - in_bc, need_c - in_abc - in_bc
            for in_ab in range(max(0, rest_b - only_b), min(ab, rest_b) + 1):
                rest_a = need_a - in_abc - in_ab
                least = max(0, rest_c - only_c, rest_a - only_a)
                for in_ac in range(least, min(ac, rest_c, rest_a) + 1):
                    unseen &= ~(
                        _values(in_abc, abc) << 12
                        | _values(in_bc, bc) << 10
                        | _values(in_ab, ab) << 8
                        | _values(in_ac, ac) << 6
                        | _values(rest_a - in_ac, only_a) << 4
                        | _values(rest_b - in_ab, only_b) << 2
                        | _values(rest_c - in_ac, only_c)
                    )
    board.triples[slot] = key << 1 | (unseen != 0)
    return unseen != 0


@kernel(**INNER)
def offer_triples(board: Board) -> None:
    """Offer the steps of three numbers.

    Three connected clues have a middle one that overlaps both others.
    """
    since, board.scanned[CHAIN] = board.scanned[CHAIN], board.round
    for index in range(board.frontier_size):
        middle = board.frontier[index]
        own = board.cover[middle] << FRAME_CENTRE
        count = _find_partners(board, middle)
        board.work += count * count // 8
        for first in range(count):
            for second in range(first + 1, count):
                left, right = board.partners[first], board.partners[second]
                left_patch, right_patch = board.patches[first], board.patches[second]
                if max(board.changed[left], board.changed[middle], board.changed[right]) <= since:
                    continue
                if left_patch & right_patch and left < middle:
                    continue  # Any of the three could be the middle, so the first one is.
                needs = board.need[middle], board.need[left], board.need[right]
                if _triple_settles(board, own, left_patch, right_patch, needs):
                    board.chosen[0], board.chosen[1], board.chosen[2] = left, middle, right
                    board.chosen_size = 3
                    offer_chosen(board, CHAIN)
                    sight(board, chosen_key(board))


@kernel(**INNER)
def _shared_cells(board: Board, first: int, second: int) -> int:
    row, column = second // STRIDE - first // STRIDE + 2, second % STRIDE - first % STRIDE + 2
    if not (0 <= row < 5 and 0 <= column < 5):
        return 0
    return count_bits(board.cover[first] << FRAME_CENTRE & board.cover[second] << 8 * row + column)


@kernel(**INNER)
def _is_nested(board: Board, inner: int, outer: int) -> bool:
    """Whether one clue sees every cell of another, and more."""
    cells = count_bits(board.cover[inner])
    return cells < count_bits(board.cover[outer]) and _shared_cells(board, outer, inner) == cells


@kernel(**INNER)
def sight_nested_fours(board: Board) -> None:
    """Sight every two overlapping clues that each have a 1 nested in them.

    A deep round is found whole and not step by step. Of its steps, only these can have a name.
    """
    work, count = board.work, 0
    for index in range(board.frontier_size):
        outer = board.frontier[index]
        for partner in range(_find_partners(board, outer)):
            inner = board.partners[partner]
            if count < CELLS and board.need[inner] == 1 and _is_nested(board, inner, outer):
                board.nests[count] = outer * CELLS + inner
                count += 1
    for first in range(count):
        outer, inner = board.nests[first] // CELLS, board.nests[first] % CELLS
        for second in range(first):
            other, its_inner = board.nests[second] // CELLS, board.nests[second] % CELLS
            distinct = outer != other and outer != its_inner and other != inner != its_inner
            if distinct and _shared_cells(board, outer, other):
                board.chosen[0], board.chosen[1], board.chosen_size = outer, inner, 4
                board.chosen[2], board.chosen[3] = other, its_inner
                sight(board, chosen_key(board))
    board.work = work  # Naming costs no budget, so a verdict never depends on it.


@kernel(**INNER)
def _counter_settles(board: Board, first: int, second: int) -> bool:
    """Whether the counter and two clues, which may be the same, leave a pool empty or full."""
    shared = _shared_cells(board, first, second)
    need_a, only_a = board.need[first], count_bits(board.cover[first]) - shared
    need_b, only_b = board.need[second], count_bits(board.cover[second]) - shared
    outside = board.covered - shared - only_a - only_b
    rest = board.mines_left - need_a - need_b  # Each shared mine leaves one more for the outside.
    least = max(0, need_a - only_a, need_b - only_b, -rest)
    most = min(shared, need_a, need_b, outside - rest)
    return bool(
        (shared > 0 and (most == 0 or least == shared))
        or (only_a > 0 and (least == need_a or need_a - most == only_a))
        or (only_b > 0 and (least == need_b or need_b - most == only_b))
        or (outside > 0 and (rest + most == 0 or rest + least == outside))
    )


@kernel(**INNER)
def offer_counter(board: Board, numbers: int) -> None:
    """Offer the steps that join the counter to no number, to one or to two."""
    if min(board.mines_left, board.covered - board.mines_left) > 7 * numbers:
        return  # So few numbers can account for neither all the mines nor all the safe cells.
    if numbers == 0:
        board.chosen_size = 0
        offer_chosen(board, MINE_COUNT)
        return
    for index in range(board.frontier_size):
        others = range(index, index + 1) if numbers == 1 else range(index + 1, board.frontier_size)
        board.work += 1 + len(others) // 8
        for other in others:
            first, second = board.frontier[index], board.frontier[other]
            if _counter_settles(board, first, second):
                board.chosen[0], board.chosen[1], board.chosen_size = first, second, numbers
                offer_chosen(board, MINE_COUNT)
