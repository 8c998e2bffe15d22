"""Contact sheets of the default pictures, to look them over.

python -m tests.audits.pictures docs/pictures.png --count 30  a sheet of some, at random
python -m tests.audits.pictures all.png --across 20           a sheet of all, by theme
"""

import argparse
import os
import random

import django
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet

SIDE, TILE_WIDTH, TILE_HEIGHT, MARGIN = 150, 200, 222, 30
GROUND, INK, FAINT = "#faf8f3", "#1f2430", "#666a73"
CREDIT = (
    "Adapted from Font Awesome Free, © 2024 Fonticons, Inc. (fontawesome.com), "
    "under CC BY 4.0 (creativecommons.org/licenses/by/4.0)"
)


def plain(text):
    """Pillow's own font has few signs beyond ASCII."""
    return text.replace("’", "'").replace("©", "(c)")


def contact_sheet(icons, across):
    down = -(-len(icons) // across)
    size = across * TILE_WIDTH + 2 * MARGIN, down * TILE_HEIGHT + 3 * MARGIN
    sheet = Image.new("RGB", size, GROUND)
    pen = ImageDraw.Draw(sheet)

    def write(x, y, text, height, colour):
        pen.text((x, y), plain(text), colour, ImageFont.load_default(height), anchor="ma")

    for place, icon in enumerate(icons):
        x = MARGIN + place % across * TILE_WIDTH + TILE_WIDTH // 2
        y = MARGIN + place // across * TILE_HEIGHT + SIDE
        cell = SIDE // max(icon.size)
        left, top = x - cell * icon.size.width // 2, y - (SIDE + cell * icon.size.height) // 2
        for row, column in np.argwhere(icon.cells()).tolist():
            corner = left + column * cell, top + row * cell
            pen.rectangle([*corner, corner[0] + cell - 1, corner[1] + cell - 1], INK)
        grade = vet(icon.puzzle().record(), COMMAND_BUDGET).profile.grade.slug
        write(x, y + 8, icon.title, 17, INK)
        write(x, y + 30, f"{icon.size}, {grade}", 13, FAINT)
    write(size[0] // 2, size[1] - 1.5 * MARGIN, CREDIT, 15, FAINT)
    return sheet.quantize(32)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sheet")
    parser.add_argument("--count", type=int)
    parser.add_argument("--across", type=int, default=6)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from puzzles.pictures.stocking import chosen_icons

    icons = chosen_icons()
    if options.count:
        icons = random.Random(0).sample(icons, options.count)
    contact_sheet(icons, options.across).save(options.sheet, optimize=True)
