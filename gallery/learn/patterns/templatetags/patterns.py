"""Drawing shapes. A page has hundreds, so each is a few SVG paths."""

from django import template

from gallery.learn.patterns.book import Figure
from gallery.learn.patterns.contents import taught_in
from solver.core.grid import cell_name, column_name
from solver.core.phrases import listed

register = template.Library()
register.filter("patterns_taught_in", taught_in)

CELL = 20
MARGIN = 12

# Each ink, the signs that take it, and its outline from a cell's top left corner.
SQUARE = "h19v19h-19z"
INKS = (
    ("blank", ".", "m9.5 9.5h0"),
    ("open", "012345678", SQUARE),
    ("covered", "HF", SQUARE),
    ("safe", "s", SQUARE),
    ("mined", "m", SQUARE),
    ("safe-mark", "s", "m5 10l3 3 6-7"),
    ("mine-mark", "m", "m9.5 5.5a4 4 0 100 8 4 4 0 100-8m0-2v12m-6-6h12"),
    ("flag", "F", "m7 15v-11l7 3-7 3"),
)
WORDS = {"H": "Covered", "F": "Known mines", "s": "Proved safe", "m": "Proved mines"}


@register.inclusion_tag("learn/patterns/_drawing.html")
def drawn(drawing: str, labelled: bool = False) -> dict[str, object]:
    """A drawing as SVG. With its rows and columns labelled, it is described cell by cell too."""
    rows = drawing.split("/")
    cells = [(y, x, sign) for y, row in enumerate(rows) for x, sign in enumerate(row)]
    outlines = (
        (ink, "".join(f"M{x * CELL} {y * CELL}{path}" for y, x, sign in cells if sign in signs))
        for ink, signs, path in INKS
    )
    texts = [(f"n{n}", x * CELL + 9.5, y * CELL + 14, n) for y, x, n in cells if n.isdigit()]
    margin = MARGIN if labelled else 0
    if labelled:
        texts += [("label", x * CELL + 9.5, -4, column_name(x)) for x in range(len(rows[0]))]
        texts += [("label", -7, y * CELL + 12, str(y + 1)) for y in range(len(rows))]
    return {
        "corner": -margin,
        "width": len(rows[0]) * CELL + margin,
        "height": len(rows) * CELL + margin,
        "description": _described(cells) if labelled else "",
        "outlines": [(ink, path) for ink, path in outlines if path],
        "texts": texts,
    }


def _described(cells: list[tuple[int, int, str]]) -> str:
    numbers = listed(f"{sign} at {cell_name(y, x)}" for y, x, sign in cells if sign.isdigit())
    parts = [f"Numbers: {numbers}."]
    for wanted, words in WORDS.items():
        if names := [cell_name(y, x) for y, x, sign in cells if sign == wanted]:
            parts.append(f"{words}: {listed(names)}.")
    return " ".join(parts)


@register.filter
def summary(figure: Figure) -> str:
    mines = sum(figure.shape.settled.values())
    return f"{figure.name}: {mines} mined, {len(figure.shape.settled) - mines} safe"


@register.filter
def per_cent(share: float) -> str:
    """91%, 4.2% or 0.03%. Only none shows as 0%, and only all as 100%."""
    if 0 < share < 0.0001:
        return "<0.01%"
    if 0.99 < share < 1:
        return ">99%"
    places = 0 if share >= 0.0995 or not share else 1 if share >= 0.00095 else 2
    return f"{share:.{places}%}"
