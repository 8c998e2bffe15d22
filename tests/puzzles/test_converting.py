import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from puzzles.converting import Options, convert
from puzzles.formats import MAX_FILE_BYTES
from puzzles.formats.photos import read_photo
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Refusal
from solver.generation.vetting import vet
from solver.nonogram.puzzle import Nonogram
from tests.images import BOOT, ORIENTATION, SWITCH, canvas_of, phone_photo, saved, shades_of

Turn = Image.Transpose


def converted(data, size=6, budget=WEB_BUDGET, **options):
    return convert(read_photo(data), Options(size, **options), budget)


def traced(data, size=6, **options):
    conversion = converted(data, size, **options)
    return conversion.size.rows(conversion.traced.replace("?", "."))


@pytest.mark.parametrize(
    ("style", "mode"),
    [
        *(("PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")),
        *(("JPEG", mode) for mode in ("L", "RGB", "CMYK")),
        *((style, "RGB") for style in ("GIF", "WEBP", "BMP", "PPM")),
    ],
)
def test_every_kind_of_image_gives_its_picture_without_the_margins(style, mode):
    assert traced(saved(Image.fromarray(shades_of(BOOT)).convert(mode), style)) == BOOT


def test_sixteen_bit_greys_are_scaled():
    assert traced(saved(shades_of(BOOT, ink=60).astype(np.uint16) * 257)) == BOOT


@pytest.mark.parametrize("style", ["JPEG", "PNG", "WEBP"])
def test_an_image_is_turned_as_its_camera_says(style):
    stored = [Turn.FLIP_LEFT_RIGHT, Turn.ROTATE_180, Turn.FLIP_TOP_BOTTOM, Turn.TRANSPOSE]
    stored += [Turn.ROTATE_90, Turn.TRANSVERSE, Turn.ROTATE_270]
    for orientation, turn in enumerate(stored, 2):
        exif = Image.Exif()
        exif[ORIENTATION] = orientation
        image = Image.fromarray(shades_of(BOOT, scale=150)).transpose(turn)
        assert traced(saved(image, style, exif=exif)) == BOOT


def test_a_phones_photo_of_unevenly_lit_paper_gives_the_drawing():
    assert traced(phone_photo(BOOT)) == BOOT


@pytest.mark.parametrize("colour", ["black", "white", "yellow"])
def test_on_a_transparent_ground_the_shape_is_the_picture(colour):
    opacity = Image.fromarray(shades_of(BOOT, ink=255, paper=0))
    image = Image.new("RGB", opacity.size, colour)
    image.putalpha(opacity)
    assert traced(saved(image)) == BOOT


def test_dark_details_of_a_light_shape_are_holes():
    face = ["######", "#.##.#", "######", "######"]
    opacity = shades_of(["######"] * 4, ink=255, paper=0)
    assert traced(saved(np.dstack([shades_of(face, ink=200, paper=20), opacity]))) == face


def test_the_pale_half_of_a_shape_keeps_its_outline():
    opacity = shades_of(["##"], scale=100, ink=255, paper=0)
    rows = traced(saved(np.dstack([shades_of(["#."], scale=100), opacity])), 30)
    assert (rows[0], rows[7]) == ("#" * 30, "#" * 15 + "." * 14 + "#")


def test_a_light_picture_on_a_dark_ground_can_be_inverted():
    assert traced(saved(shades_of(BOOT, ink=255, paper=0)), invert=True) == BOOT


def test_darkness_fills_more_cells():
    ramp = saved(np.tile(np.arange(0, 256, 16, np.uint8), (4, 1)))
    counts = [converted(ramp, None, darkness=step).traced.count("#") for step in range(-3, 4)]
    assert counts == sorted(set(counts))


def test_a_picture_keeps_its_proportions_in_the_middle_of_a_given_grid():
    assert traced(saved(shades_of(BOOT)), Size(10, 5)) == [f"..{row}.." for row in BOOT]


def test_without_a_size_a_small_image_has_one_pixel_a_cell_and_a_large_one_the_usual_side():
    assert converted(saved(shades_of(BOOT, scale=1, margin=1)), None).size == (8, 7)
    assert converted(saved(shades_of(BOOT)), None).size == (25, 21)


def test_a_solid_block_is_filled():
    assert traced(saved(shades_of(["##"])), 4) == ["####"] * 2


def test_a_fair_picture_is_not_changed_and_an_ambiguous_one_is_by_one_cell():
    assert converted(saved(shades_of(BOOT))).changed == []
    conversion = converted(saved(shades_of(SWITCH)), 5)
    assert (conversion.traced, len(conversion.changed)) == (canvas_of(SWITCH), 1)
    assert vet(Nonogram.from_picture(conversion.size, conversion.picture).record(), WEB_BUDGET)


def test_the_budget_ends_a_conversion():
    noise = np.random.default_rng(0).choice([0, 255, 255], (60, 60)).astype(np.uint8)
    with pytest.raises(Refusal, match="budget ran out before a 60x60 picture was fair"):
        converted(saved(noise), None, budget=10_000)


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 0, 0, 0, 0)
    png = saved(shades_of(BOOT))
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def jpeg_that_claims(width, height):
    jpeg = saved(shades_of(BOOT), "JPEG")
    at = jpeg.index(b"\xff\xc0") + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


def claiming_a_large_size(jpeg):
    return jpeg.replace(b"\x08\x00\x08\x00\x08\x04", b"\x08\x14\x00\x14\x00\x04")


BAD = {
    "the file is empty": lambda: b"",
    "not a PNG, JPEG": lambda: b"a cat",
    "over the size limit|10 MB": lambda: b"\x89PNG".ljust(MAX_FILE_BYTES + 1),
    "4001x4000, over the limit of 16 megapixels": lambda: png_that_claims(4001, 4000),
    "9000x6000, over the limit of 52 megapixels": lambda: jpeg_that_claims(9000, 6000),
    "over the limit of 20,000 pixels a side": lambda: png_that_claims(1, 16_000_000),
    "18 megapixels for a progressive JPEG": lambda: claiming_a_large_size(
        saved(Image.new("CMYK", (8, 8)), "JPEG", progressive=True)
    ),
    "damaged or cut short": lambda: saved(shades_of(BOOT), "JPEG")[:700],
    "a HEIC photo": lambda: b"\0\0\0\x18ftypheic\0\0\0\0",
    "an SVG drawing": lambda: b'<?xml version="1.0"?>\n<svg></svg>',
    "all one shade": lambda: saved(Image.new("RGB", (300, 200), "teal")),
    "no picture": lambda: saved(Image.new("RGBA", (300, 200))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_image_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        converted(BAD[cause]())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("style", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "PPM"])
def test_a_damaged_image_is_converted_or_refused(style):
    exif, rng, refused = Image.Exif(), np.random.default_rng(0), 0
    exif[ORIENTATION] = 6
    whole = saved(shades_of(BOOT, scale=3, margin=2), style, exif=exif)
    for _ in range(60):
        data = bytearray(whole)
        data[rng.integers(min(len(data), 200))] = rng.integers(256)
        try:
            assert "#" in converted(bytes(data)).traced
        except Refusal:
            refused += 1
    assert refused
