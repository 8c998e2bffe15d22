"""Random figures drawn with a brush: a body, limbs that grow from it, and holes.

All arithmetic is in whole numbers, so that a seed draws the same picture on every machine.
"""

from solver.nonogram.engine.bits import Integers, count_of, wide
from solver.runtime.kernels import INNER, OUTER, kernel
from solver.runtime.random_stream import Stream, below

UNIT = 64
"""The side of a cell, for the brush."""
FINEST = 36
"""The radius of the finest brush, whose line has no breaks."""
STRIDE = 24
"""How far the brush moves between dabs."""
NARROWEST = 7
"""A grid with a shorter side has no room for a figure."""
MIRRORED_ONE_IN = 30
"""Seldom, since half of solving a mirrored figure is copying."""
PAPER, INK = 0, 1


@kernel(**INNER)
def _dab(canvas: Integers, x: int, y: int, radius: int, ink: int) -> None:
    height, width = canvas.shape
    for row in range(max(0, (y - radius) // UNIT), min(height, (y + radius) // UNIT + 1)):
        for column in range(max(0, (x - radius) // UNIT), min(width, (x + radius) // UNIT + 1)):
            across, down = column * UNIT + UNIT // 2 - x, row * UNIT + UNIT // 2 - y
            if across * across + down * down <= radius * radius:
                canvas[row, column] = ink


@kernel(**INNER)
def _stroke(
    canvas: Integers,
    stream: Stream,
    start: tuple[int, int],
    end: tuple[int, int],
    radii: tuple[int, int],
    ink: int,
) -> None:
    """A curve that bends a little to one side, and tapers from one radius to the other."""
    across, down = end[0] - start[0], end[1] - start[1]
    dabs = (abs(across) + abs(down)) // STRIDE + 1
    bend = below(stream, 17) - 8
    for dab in range(dabs + 1):
        bulge = bend * dab * (dabs - dab)
        x = start[0] + across * dab // dabs - down * bulge // (8 * dabs * dabs)
        y = start[1] + down * dab // dabs + across * bulge // (8 * dabs * dabs)
        _dab(canvas, x, y, radii[0] + (radii[1] - radii[0]) * dab // dabs, ink)


@kernel(**INNER)
def _somewhere(canvas: Integers, stream: Stream) -> tuple[int, int]:
    return below(stream, canvas.shape[1] * UNIT), below(stream, canvas.shape[0] * UNIT)


@kernel(**INNER)
def _on_the_figure(canvas: Integers, stream: Stream) -> tuple[int, int]:
    for _ in range(32):
        x, y = _somewhere(canvas, stream)
        if canvas[y // UNIT, x // UNIT]:
            break
    return x, y


@kernel(**INNER)
def _near_edge(canvas: Integers, stream: Stream, side: int) -> tuple[int, int]:
    height, width = canvas.shape[0] * UNIT, canvas.shape[1] * UNIT
    x, y = _somewhere(canvas, stream)
    if side & 1:
        return (x // 8 if side & 2 else width - x // 8), y
    return x, (y // 8 if side & 2 else height - y // 8)


@kernel(**INNER)
def _paint_figure(canvas: Integers, stream: Stream) -> None:
    height, width = canvas.shape
    scale, details = min(width, height) * UNIT, (width + height) // 25
    weight = 15 + below(stream, 60)
    brush = max(FINEST, scale * (30 + weight) // 1000)

    x, y = _somewhere(canvas, stream)
    head = (width * UNIT + x) // 3, (height * UNIT + y) // 3
    x, y = _somewhere(canvas, stream)
    tail = width * UNIT // 4 + x // 2, height * UNIT // 4 + y // 2
    radii = scale * (16 + below(stream, 16)) // 100, scale * (10 + below(stream, 16)) // 100
    _stroke(canvas, stream, head, tail, radii, INK)
    if below(stream, 100) > weight + 20:
        _dab(canvas, head[0], head[1], radii[0] - brush - FINEST, PAPER)

    first_side = below(stream, 4)
    for limb in range(4 + below(stream, 3) + details):
        root, tip = _on_the_figure(canvas, stream), _near_edge(canvas, stream, first_side + limb)
        _stroke(canvas, stream, root, tip, (brush, FINEST + below(stream, brush) // 2), INK)
        if not below(stream, 4):
            _dab(canvas, tip[0], tip[1], brush + FINEST, INK)
    for _ in range(below(stream, 3) + details):
        x, y = _on_the_figure(canvas, stream)
        _dab(canvas, x, y, FINEST + below(stream, scale) // 16, PAPER)

    if not below(stream, MIRRORED_ONE_IN):
        for row in range(height):
            for column in range(width // 2):
                canvas[row, width - 1 - column] = canvas[row, column]


@kernel(**INNER)
def _paint_pattern(canvas: Integers, stream: Stream) -> None:
    """Each cell mostly copies the one to its left or above, which makes patches."""
    for row in range(canvas.shape[0]):
        for column in range(canvas.shape[1]):
            choice = below(stream, 4)
            if choice == 0 and row:
                canvas[row, column] = canvas[row - 1, column]
            elif choice == 1 and column:
                canvas[row, column] = canvas[row, column - 1]
            else:
                canvas[row, column] = below(stream, 5) < 3


@kernel(**INNER)
def _is_well_framed(canvas: Integers) -> bool:
    """Neither a blot nor a scribble, with no stray dot, and across most of the rows and columns."""
    height, width = canvas.shape
    filled, rows, columns = 0, wide(0), wide(0)
    for row in range(height):
        for column in range(width):
            if canvas[row, column]:
                around = 0
                for near_row in range(max(row - 1, 0), min(row + 2, height)):
                    for near_column in range(max(column - 1, 0), min(column + 2, width)):
                        around += canvas[near_row, near_column]
                if around == 1:
                    return False
                filled += 1
                rows, columns = rows | wide(1) << row, columns | wide(1) << column
    return (
        3 * canvas.size <= 10 * filled
        and 8 * filled <= 5 * canvas.size
        and 8 * count_of(rows) >= 7 * height
        and 8 * count_of(columns) >= 7 * width
    )


@kernel(**OUTER)
def draw(canvas: Integers, stream: Stream) -> bool:
    """Paint a new picture. Returns whether it is worth keeping."""
    if min(canvas.shape) < NARROWEST:
        _paint_pattern(canvas, stream)
        return True
    for row in range(canvas.shape[0]):
        for column in range(canvas.shape[1]):
            canvas[row, column] = PAPER
    _paint_figure(canvas, stream)
    return _is_well_framed(canvas)
