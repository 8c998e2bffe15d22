"""Images as cameras and drawing programs save them."""

import io

import numpy as np
from PIL import Image

# No turn or mirror leaves it the same, and it needs no guess.
BOOT = ["###...", "###...", "##....", "#####.", "######"]
# Its two lone cells could change places.
SWITCH = ["####", "#..#", "....", ".#..", "..#."]
ORIENTATION = 0x0112


def shades_of(rows, scale=40, margin=30, ink=0, paper=255):
    cells = np.array([[ink if mark == "#" else paper for mark in row] for row in rows], np.uint8)
    return np.pad(cells.repeat(scale, 0).repeat(scale, 1), margin, constant_values=paper)


def saved(image, style="PNG", **options):
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    image.save(file := io.BytesIO(), style, **options)
    return file.getvalue()


def phone_photo(rows, scale=400):
    """A drawing on unevenly lit paper, stored on its side with a note of how to turn it."""
    shades = shades_of(rows, scale, margin=2 * scale, ink=70)
    lit = (shades * np.linspace(0.35, 0.95, shades.shape[1], dtype="f")).astype(np.uint8)
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    return saved(Image.fromarray(np.rot90(lit)).convert("RGB"), "JPEG", exif=exif)


def canvas_of(rows):
    return "".join(rows).replace(".", "?")
