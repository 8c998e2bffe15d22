"""A puzzle's own colours, told apart by letter in a view, by name in a hint, and by symbol."""

from collections import defaultdict
from colorsys import rgb_to_hsv
from functools import lru_cache
from math import dist

from solver.core.sketch import Paint

Palette = tuple[str, ...]
"""Colours as `#rrggbb`."""

LETTERS = "abcdefghijklmnop"
"""How a view or a picture shows each colour."""
MOST_COLOURS = len(LETTERS)
STANDARD = (
    *("#d62839", "#1d6fd8", "#f2b705", "#1b9e55", "#22252a", "#f27a1a", "#8a4fc7", "#8b5a2b"),
    *("#f49ac1", "#7fd1f0", "#9aa1a9", "#a5d64c", "#0f8b8d", "#1b2a6b", "#7a1626", "#f3d9a4"),
)
"""What the generator and a new drawing start with. The first few differ most."""
SYMBOLS = "●▲■◆★✚▼♥○△□◇☆♣♠◐"
"""One for each colour. None looks like a cross or a digit."""
PAPER = "#ffffff"
ALIKE = 45
"""Two colours are hard to tell apart within this distance of red, green and blue."""

_HUES = {"red": 14, "orange": 39, "yellow": 66, "green": 160, "teal": 186, "blue": 250}
_HUES |= {"purple": 300, "pink": 343}
"""The degree of hue at which each name ends. Red goes on after the last."""
_SHADES = {1: ("",), 2: ("dark ", "light "), 3: ("dark ", "mid ", "light ")}


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _plain_name(colour: str) -> str:
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in channels(colour)))
    if value < 0.15 or saturation < 0.15 or saturation * value < 0.12:
        return "black" if value < 0.27 else "white" if value > 0.93 else "grey"
    name = next((name for name, end in _HUES.items() if 360 * hue < end), "red")
    if name in ("orange", "yellow") and saturation < 0.42:
        return "beige" if value > 0.7 else "brown"
    if (name == "orange" and value < 0.8) or (name == "yellow" and value < 0.6):
        return "brown"
    return "pink" if name == "red" and saturation < 0.5 and value > 0.8 else name


@lru_cache(maxsize=256)
def names_of(colours: Palette) -> tuple[str, ...]:
    """A different name for each colour, such as `red`, `dark blue` and `light blue`."""
    alike = defaultdict[str, list[str]](list)
    for colour in sorted(colours, key=lightness):
        alike[_plain_name(colour)].append(colour)
    names = {
        colour: _SHADES[len(group)][place] + name
        if len(group) in _SHADES
        else f"{name} ({LETTERS[colours.index(colour)]})"
        for name, group in alike.items()
        for place, colour in enumerate(group)
    }
    return tuple(names[colour] for colour in colours)


@lru_cache(maxsize=256)
def paints_of(colours: Palette) -> tuple[Paint, ...]:
    return tuple(
        Paint(
            colour,
            "#000000" if lightness(colour) > 0.5 else "#ffffff",
            SYMBOLS[at],
            LETTERS[at],
            names_of(colours)[at],
            any(dist(channels(colour), channels(one)) < ALIKE for one in (PAPER, *colours[:at])),
        )
        for at, colour in enumerate(colours)
    )
