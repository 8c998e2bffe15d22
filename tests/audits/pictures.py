"""Contact sheets of the default pictures, to look them over.

python -m tests.audits.pictures docs/pictures.png --count 30  a sheet of some, at random
python -m tests.audits.pictures all.png --across 20           a sheet of all, by theme
python -m tests.audits.pictures docs/colour.png --count 30 --across 10 --game colour-nonogram
"""

import argparse
import os
import random

import django
from PIL import Image, ImageDraw, ImageFont

from solver.core.limits import COMMAND_BUDGET
from solver.games import GAMES
from solver.generation.vetting import vet

SIDE, TILE_WIDTH, TILE_HEIGHT, MARGIN = 150, 200, 222, 30
GROUND, INK, FAINT = "#faf8f3", "#1f2430", "#666a73"
ADAPTED_FROM = {
    "nonogram": "Font Awesome Free, © 2024 Fonticons, Inc. (fontawesome.com)",
    "colour-nonogram": "Twemoji, © Twitter, Inc. and other contributors",
}
LICENCE = "CC BY 4.0 (creativecommons.org/licenses/by/4.0)"


def plain(text):
    """Pillow's own font has few signs beyond ASCII."""
    return text.replace("’", "'").replace("©", "(c)")


def contact_sheet(game, icons, across):
    down = -(-len(icons) // across)
    size = across * TILE_WIDTH + 2 * MARGIN, down * TILE_HEIGHT + 3 * MARGIN
    sheet = Image.new("RGB", size, GROUND)
    pen = ImageDraw.Draw(sheet)

    def write(x, y, text, height, colour):
        pen.text((x, y), plain(text), colour, ImageFont.load_default(height), anchor="ma")

    for place, icon in enumerate(icons):
        x = MARGIN + place % across * TILE_WIDTH + TILE_WIDTH // 2
        y = MARGIN + place // across * TILE_HEIGHT + SIDE
        puzzle = icon.puzzle()
        sketch = game.looks.sketch(puzzle, game.looks.keepsake(puzzle))
        cell = SIDE // max(puzzle.size)
        left, top = x - cell * sketch.width // 2, y - (SIDE + cell * sketch.height) // 2
        for ink, runs in sketch.areas.items():
            colour = sketch.paints[ink].colour if sketch.paints else INK
            for column, row, length in runs:
                corner = left + column * cell, top + row * cell
                pen.rectangle(
                    [*corner, corner[0] + length * cell - 1, corner[1] + cell - 1], colour
                )
        grade = vet(puzzle.record(), COMMAND_BUDGET).profile.grade.slug
        write(x, y + 8, icon.title, 17, INK)
        write(x, y + 30, f"{puzzle.size}, {grade}", 13, FAINT)
    credit = f"Adapted from {ADAPTED_FROM[game.slug]}, under {LICENCE}"
    write(size[0] // 2, size[1] - 1.5 * MARGIN, credit, 15, FAINT)
    return sheet.quantize()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sheet")
    parser.add_argument("--count", type=int)
    parser.add_argument("--across", type=int, default=6)
    parser.add_argument("--game", choices=ADAPTED_FROM, default="nonogram")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from puzzles.pictures.stocking import SOURCES

    chosen, _ = SOURCES[options.game]
    icons = chosen()
    if options.count:
        icons = random.Random(0).sample(icons, options.count)
    contact_sheet(GAMES[options.game], icons, options.across).save(options.sheet, optimize=True)
