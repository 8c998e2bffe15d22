"""A sketch as SVG. One path or text an ink keeps a wall of thumbnails quick to make and show."""

from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from solver.core.sketch import Label, Run, Sketch

UNIT = 10
DIGIT_PITCH = 4
FINE_GRID = 12
GUIDE_EVERY = 5


def thumbnail(sketch: Sketch) -> SafeString:
    """A small picture of a board, as SVG.

    Coloured by static/puzzles/thumbnail.css. It is decoration: label whatever holds it.
    """
    ground, lines = _grid(sketch.width, sketch.height, *sketch.margin)
    areas = "".join(_area(ink, runs) for ink, runs in sketch.areas.items() if runs)
    labels = "".join(_labels(ink, labels) for ink, labels in sketch.labels.items())
    fine = " fine" if max(sketch.width, sketch.height) > FINE_GRID else ""
    return SafeString(
        f'<svg class="thumbnail{fine}" viewBox="{_box(sketch)}" aria-hidden="true">'
        f"{ground}{areas}{lines}{labels}</svg>"
    )


def guides(sketch: Sketch) -> SafeString:
    """To lay over a thumbnail on paper: the heavier lines by which a pencil counts cells."""
    left, top = (UNIT * cells for cells in sketch.margin)
    right, bottom, step = UNIT * sketch.width, UNIT * sketch.height, UNIT * GUIDE_EVERY
    down = "".join(f"M{x} {top}V{bottom}" for x in [*range(left, right, step), right])
    across = "".join(f"M{left} {y}H{right}" for y in [*range(top, bottom, step), bottom])
    return SafeString(
        f'<svg class="guides" viewBox="{_box(sketch)}" aria-hidden="true">'
        f'<path d="{down}{across}"/></svg>'
    )


def _box(sketch: Sketch) -> str:
    return f"-1 -1 {sketch.width * UNIT + 2} {sketch.height * UNIT + 2}"


@lru_cache(maxsize=256)
def _grid(width: int, height: int, left: int, top: int) -> tuple[str, str]:
    x, y, right, bottom = left * UNIT, top * UNIT, width * UNIT, height * UNIT
    outline = f"M{x} {y}H{right}V{bottom}H{x}z"
    across = "".join(f"M{x} {line}H{right}" for line in range(y + UNIT, bottom, UNIT))
    down = "".join(f"M{line} {y}V{bottom}" for line in range(x + UNIT, right, UNIT))
    return (
        f'<path class="ground" d="{outline}"/>',
        f'<path class="lines" d="{across}{down}"/><path class="outline" d="{outline}"/>',
    )


def _area(ink: str, runs: list[Run]) -> str:
    path = "".join(f"M{x * UNIT} {y * UNIT}h{n * UNIT}v{UNIT}h-{n * UNIT}z" for x, y, n in runs)
    return f'<path class="{escape(ink)}" d="{path}"/>'


def _labels(ink: str, labels: list[Label]) -> str:
    xs = " ".join([_positions(x, len(text)) for x, _, text in labels])
    ys = "".join([f"{y * UNIT + UNIT // 2} " * len(text) for _, y, text in labels])
    text = escape("".join([text for _, _, text in labels]))
    return f'<text class="{escape(ink)}" x="{xs}" y="{ys}">{text}</text>'


@lru_cache(maxsize=512)
def _positions(x: int, digits: int) -> str:
    first = x * UNIT + (UNIT - DIGIT_PITCH * (digits - 1)) // 2
    return " ".join(str(first + place * DIGIT_PITCH) for place in range(digits))
