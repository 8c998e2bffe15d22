"""A sketch as the PNG that a link to its puzzle unfurls with."""

import io
from collections.abc import Sequence
from functools import lru_cache

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from solver.core.sketch import Sketch

WIDTH, HEIGHT = 1200, 630
BORDER = 56
LEAST_TEXT_WIDTH = 330

# The site's light theme, under the names that its stylesheet and the sketches use.
INKS = {
    "ground": "#f6f4ef",
    "paper": "#fffefb",
    "ink": "#1f2126",
    "faint": "#5f6068",
    "edge": "#8b8982",
    "accent": "#2850c0",
    "easy": "#22703f",
    "medium": "#855d00",
    "hard": "#b33e17",
    "evil": "#7a2fa8",
    "covered": "#ccd1da",
    "filled": "#262a35",
    "number-1": "#1c48d0",
    "number-2": "#17752c",
    "number-3": "#c62121",
    "number-4": "#1b1f7c",
    "number-5": "#7f1616",
    "number-6": "#076f75",
    "number-8": "#62646a",
}


def preview(sketch: Sketch, kicker: str, title: str, grade: str = "") -> bytes:
    board = _board(sketch, WIDTH - 3 * BORDER - LEAST_TEXT_WIDTH, HEIGHT - 2 * BORDER)
    return beside_words(board, kicker, title, grade)


def mosaic(tiles: Sequence[Sketch | str]) -> Image.Image:
    """Up to 100 boards, ten to a row. An ink's name stands for a blank tile of that colour."""
    pitch = (HEIGHT - 2 * BORDER) // 10
    image, side = Image.new("RGB", (10 * pitch, 10 * pitch), INKS["ground"]), pitch - 5
    for place, tile in enumerate(tiles):
        if isinstance(tile, str):
            board = Image.new("RGB", (side, side), _colour(tile))
        else:
            (board := _board(tile, 3 * side, 3 * side)).thumbnail((side, side))
        left, top = ((side - length) // 2 for length in board.size)
        image.paste(board, (place % 10 * pitch + left, place // 10 * pitch + top))
    return image


def beside_words(board: Image.Image, kicker: str, title: str, grade: str = "") -> bytes:
    """Keep the words to ASCII: Pillow's own typeface has little else."""
    image = Image.new("RGB", (WIDTH, HEIGHT), INKS["ground"])
    image.paste(board, (BORDER, (HEIGHT - board.height) // 2))
    left = max(board.width, HEIGHT - 2 * BORDER) + 2 * BORDER
    lines = [
        (kicker, "faint", 40, 200),
        (title, "ink", 76, 290),
        (grade.capitalize(), grade, 44, 360),
        (settings.SITE_NAME, "accent", 44, 520),
        ("Never needs a guess", "faint", 30, 566),
    ]
    for text, ink, size, baseline in lines:
        font = _fitting(text, size, WIDTH - BORDER - left)
        ImageDraw.Draw(image).text((left, baseline), text, _colour(ink), font, anchor="ls")
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _board(sketch: Sketch, width: int, height: int) -> Image.Image:
    cell = max(1, min(width // sketch.width, height // sketch.height))
    left, top = (margin * cell for margin in sketch.margin)
    right, bottom = sketch.width * cell, sketch.height * cell
    image = Image.new("RGB", (right + 1, bottom + 1), INKS["ground"])
    draw = ImageDraw.Draw(image)
    draw.rectangle((left, top, right, bottom), INKS["paper"])
    for ink, runs in sketch.areas.items():
        colour = sketch.paints[ink].colour if ink in sketch.paints else _colour(ink)
        for x, y, length in runs:
            draw.rectangle((x * cell, y * cell, (x + length) * cell, (y + 1) * cell), colour)
    for x in range(left, right, cell):
        draw.line((x, top, x, bottom), INKS["edge"])
    for y in range(top, bottom, cell):
        draw.line((left, y, right, y), INKS["edge"])
    draw.rectangle((left, top, right, bottom), outline=INKS["ink"], width=1 + cell // 20)
    for ink, labels in sketch.labels.items():
        colour = sketch.paints[ink].text if ink in sketch.paints else _colour(ink)
        for x, y, text in labels:
            draw.bitmap((x * cell, y * cell), _stencil(text, cell), colour)
    return image


@lru_cache(maxsize=512)
def _stencil(text: str, cell: int) -> Image.Image:
    """A label in its cell. Setting type is slow, and a large board repeats a few labels."""
    stencil = Image.new("L", (cell, cell))
    font = _fitting(text, max(1, cell * 3 // 4), cell * 0.9)
    ImageDraw.Draw(stencil).text(
        (cell / 2, cell / 2), text, 255, font, anchor="mm", stroke_width=cell / 64
    )
    return stencil


def _fitting(text: str, size: int, room: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    font = ImageFont.load_default(size)
    length = font.getlength(text)
    return font if length <= room else ImageFont.load_default(max(1, size * room / length))


def _colour(ink: str) -> str:
    return INKS.get(ink, INKS["ink"])
