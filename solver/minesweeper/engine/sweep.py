"""Complete deduction from any choice of clues, with or without the counter.

A sweep takes the clues' covered cells one at a time. Each cell is a layer, and a node of a layer is
what the half-swept clues still need: one word, with a slot of three bits for each. Arrangements
that leave the same needs share a node, so the cost follows the frontier's width and not its length.
A node also knows the totals of mines with which it is reached, as bits modulo 64.
"""

from solver.minesweeper.engine.bits import count_bits, lowest_bit
from solver.minesweeper.engine.board import (
    AROUND,
    MAX_NODES,
    MINE_COUNT,
    MINED,
    NEVER,
    PATCH_BITS,
    SAFE,
    SHOWN,
    SLOTS,
    UNKNOWN,
    Board,
    row_of,
)
from solver.minesweeper.engine.claims import cell_of, claim, close_step
from solver.runtime.kernels import INNER, kernel

ALL_SLOTS = (1 << SLOTS) - 1
SLOT_ENDS = sum(1 << 3 * slot for slot in range(1, SLOTS)) - (1 << 63)
NOT_SIGN = (1 << 63) - 1
DEAD_END = 0
"""The node that follows a choice which breaks a clue. No total is ever wanted of it."""


@kernel(**INNER)
def _add_layer(board: Board, cell: int, busy: int) -> int:
    """Note what a cell means to its clues. Takes and returns the slots in use, as bits."""
    layer = board.layers[board.layer_count]
    room = board.layers[board.layer_count - 1].room if board.layer_count else 0
    opens = ones = finished = 0
    for side in range(8):
        clue = cell - AROUND[side]
        if not board.unswept[clue]:
            continue
        if board.unswept[clue] == board.cover[clue]:
            board.swamped |= busy == ALL_SLOTS
            slot = min(lowest_bit(~busy), SLOTS - 1)
            board.slot[clue], board.holders[slot] = slot, clue
            busy |= 1 << slot
            opens += board.need[clue] << 3 * slot
            room += count_bits(board.cover[clue]) << 3 * slot
        board.unswept[clue] ^= PATCH_BITS[side]
        ones += 1 << 3 * board.slot[clue]
        finished |= (board.unswept[clue] == 0) << board.slot[clue]
    layer.cell, layer.opens, layer.ones, layer.room = cell, opens, ones, room - ones
    board.layer_count += 1
    return busy & ~finished


@kernel(**INNER)
def _nearest_to_done(board: Board, busy: int) -> int:
    best, fewest = 0, 9
    while busy:
        clue = board.holders[lowest_bit(busy)]
        cells = count_bits(board.unswept[clue])
        if cells < fewest:
            best, fewest = clue, cells
        busy &= busy - 1
    return best


@kernel(**INNER)
def _plan(board: Board) -> None:
    """Order the cells so that few clues are half swept at once."""
    for index in range(board.chosen_size):
        board.unswept[board.chosen[index]] = board.cover[board.chosen[index]]
    board.layer_count = busy = 0
    for index in range(board.chosen_size):
        while board.unswept[board.chosen[index]] or busy:
            clue = _nearest_to_done(board, busy) if busy else board.chosen[index]
            while board.unswept[clue]:
                busy = _add_layer(board, cell_of(clue + AROUND[0], board.unswept[clue]), busy)
            if board.swamped:
                busy = 0


@kernel(**INNER)
def _within(small: int, large: int) -> bool:
    """Whether no slot of one word exceeds that of another: their difference borrows from none."""
    return ((large - small) ^ large ^ small) & SLOT_ENDS == 0


@kernel(**INNER)
def _follow(board: Board, source: int, needs: int, mines: int, first: int, end: int) -> int:
    """Lead a node into the next layer, nodes[first:end]. Returns its new end."""
    node, totals = board.nodes[source], board.nodes[source].totals
    if end == first or board.nodes[end - 1].needs != needs:
        fresh = board.nodes[end]
        fresh.needs, fresh.totals, fresh.fewest, fresh.most = needs, 0, NEVER, 0
        end += 1
    child = board.nodes[end - 1]
    child.totals |= (totals << 1 | (totals < 0)) if mines else totals
    child.fewest = min(child.fewest, node.fewest + mines)
    child.most = max(child.most, node.most + mines)
    return end


@kernel(**INNER)
def _grow(board: Board, depth: int, first: int, last: int) -> int:
    """Build the layer after nodes[first:last], by merging: each choice keeps the needs sorted."""
    layer = board.layers[depth]
    safe, mined, end = first, first, last
    while safe < last:
        if_safe, if_mined = board.nodes[safe].needs + layer.opens, NOT_SIGN
        if mined < last:
            before = board.nodes[mined].needs + layer.opens
            if_mined = before - layer.ones
            if not (_within(layer.ones, before) and _within(if_mined, layer.room)):
                board.nodes[mined].if_mined = DEAD_END
                mined += 1
                continue
        if if_mined < if_safe:
            end = _follow(board, mined, if_mined, 1, last, end)
            board.nodes[mined].if_mined = end - 1
            mined += 1
        else:
            fits = _within(if_safe, layer.room)
            end = _follow(board, safe, if_safe, 0, last, end) if fits else end
            board.nodes[safe].if_safe = end - 1 if fits else DEAD_END
            safe += 1
    return end


@kernel(**INNER)
def sweep(board: Board) -> bool:
    """Build the layers of the chosen clues. Says whether that ended in an arrangement."""
    _plan(board)
    board.nodes[DEAD_END].wanted = 0
    root = board.nodes[1]
    root.needs, root.totals, root.fewest, root.most = 0, 1, 0, 0
    first, last = 1, 2
    for depth in range(board.layer_count):
        board.swamped |= last + 2 * (last - first) > MAX_NODES
        if board.swamped:
            break
        board.layers[depth].first = first
        first, last = last, _grow(board, depth, first, last)
    board.layers[board.layer_count].first = first
    board.work += 1 + board.layer_count // 2 + last // 4
    return last > first and not board.swamped


@kernel(**INNER)
def _apply_counter(board: Board) -> int:
    """The totals that the counter allows the swept cells. Finds the fate of those outside."""
    final = board.nodes[board.layers[board.layer_count].first]
    most = board.mines_left
    fewest = most - (board.covered - board.layer_count)
    if fewest < final.fewest and final.most < most:
        return -1
    board.swamped |= final.most - final.fewest >= 64
    allowed, can_be_mined, can_be_safe = 0, False, False
    for total in range(max(fewest, final.fewest), min(most, final.most) + 1):
        if final.totals >> (total & 63) & 1:
            allowed |= 1 << (total & 63)
            can_be_mined |= total < most
            can_be_safe |= total > fewest
    board.outside_fate = _fate(can_be_safe, can_be_mined)
    return allowed


@kernel(**INNER)
def _fate(can_be_safe: bool, can_be_mined: bool) -> int:
    return UNKNOWN if can_be_safe == can_be_mined else SAFE if can_be_safe else MINED


@kernel(**INNER)
def resolve(board: Board, technique: int) -> bool:
    """Walk a sweep backwards to find each cell's fate. Says whether any cell is settled."""
    board.outside_fate = UNKNOWN
    final = board.nodes[board.layers[board.layer_count].first]
    final.wanted = _apply_counter(board) if technique == MINE_COUNT else -1
    found = board.outside_fate != UNKNOWN
    for depth in range(board.layer_count - 1, -1, -1):
        safe_totals = mined_totals = 0
        for index in range(board.layers[depth].first, board.layers[depth + 1].first):
            node = board.nodes[index]
            if_safe, after = board.nodes[node.if_safe].wanted, board.nodes[node.if_mined].wanted
            if_mined = after >> 1 & NOT_SIGN | after << 63
            node.wanted = if_safe | if_mined
            safe_totals |= node.totals & if_safe
            mined_totals |= node.totals & if_mined
        fate = _fate(safe_totals != 0, mined_totals != 0)
        board.fate[board.layers[depth].cell] = fate
        found |= fate != UNKNOWN
    return bool(found and not board.swamped)


@kernel(**INNER)
def _claim_outside(board: Board) -> None:
    for depth in range(board.layer_count):
        board.unswept[board.layers[depth].cell] = 1
    for row in range(board.height):
        for cell in range(*row_of(board, row)):
            if board.state[cell] < SHOWN and not board.unswept[cell]:
                claim(board, cell, board.outside_fate)
            board.unswept[cell] = 0
    board.work += board.width * board.height // 64


@kernel(**INNER)
def offer_resolved(board: Board, technique: int) -> None:
    for depth in range(board.layer_count):
        cell = board.layers[depth].cell
        if board.fate[cell] != UNKNOWN:
            claim(board, cell, board.fate[cell])
    if board.outside_fate != UNKNOWN:
        _claim_outside(board)
    close_step(board, technique)


@kernel(**INNER)
def offer_chosen(board: Board, technique: int) -> None:
    """Offer what the chosen clues settle: alone as a CHAIN, or as a MINE_COUNT."""
    if sweep(board) and resolve(board, technique):
        offer_resolved(board, technique)
