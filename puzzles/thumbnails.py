"""A sketch as SVG. One path or text for each ink keeps a wall of thumbnails quick to show."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from solver.core.sketch import Label, Run, Sketch

UNIT = 10
DIGIT_PITCH = 4
FINE_GRID = 12


def thumbnail(sketch: Sketch, symbols: bool = False) -> SafeString:
    """A small picture of a board, coloured by static/puzzles/thumbnail.css.

    It is decoration, so label whatever holds it. With `symbols`, each painted cell has its own.
    """
    left, top, right, bottom = (UNIT * n for n in (*sketch.margin, sketch.width, sketch.height))
    across = (f"M{left} {y}H{right}" for y in range(top + UNIT, bottom, UNIT))
    down = (f"M{x} {top}V{bottom}" for x in range(left + UNIT, right, UNIT))
    labels = [*sketch.labels.items(), *(_symbols(sketch) if symbols else ())]
    paint = sketch.paints.get
    context = {
        "is_fine": max(sketch.width, sketch.height) > FINE_GRID,
        "is_painted": bool(sketch.paints),
        "box": f"-1 -1 {right + 2} {bottom + 2}",
        "outline": f"M{left} {top}H{right}V{bottom}H{left}z",
        "lines": "".join([*across, *down]),
        "areas": [(ink, paint(ink), _path(runs)) for ink, runs in sketch.areas.items() if runs],
        "labels": [(ink, paint(ink), *_characters(some)) for ink, some in labels if some],
    }
    return render_to_string("puzzles/thumbnail.html", context)


def _symbols(sketch: Sketch) -> Iterator[tuple[str, list[Label]]]:
    left, top = sketch.margin
    for ink, paint in sketch.paints.items():
        runs = (run for run in sketch.areas[ink] if run[0] >= left and run[1] >= top)
        yield ink, [(x + step, y, paint.symbol) for x, y, length in runs for step in range(length)]


def _path(runs: list[Run]) -> str:
    return "".join(f"M{x * UNIT} {y * UNIT}h{n * UNIT}v{UNIT}h-{n * UNIT}z" for x, y, n in runs)


def _characters(labels: list[Label]) -> tuple[str, str, str]:
    """The x of every character of some labels, the y of every one, and the characters."""
    xs = " ".join(
        str(x * UNIT + (UNIT + DIGIT_PITCH * offset) // 2)
        for x, _, text in labels
        for offset in range(1 - len(text), len(text), 2)
    )
    ys = "".join(f"{y * UNIT + UNIT // 2} " * len(text) for _, y, text in labels)
    return xs, ys, "".join(text for _, _, text in labels)
