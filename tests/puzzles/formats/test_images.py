import io

import pytest
from PIL import Image, ImageFile

from tests.puzzles.formats.samples import NONOGRAM, PICTURE, fault_in, record_in


def drawn(mode, ink, paper, kind="PNG", first=None):
    image = Image.new(mode, (4, 3))
    image.putdata([ink if cell == "#" else paper for cell in PICTURE])
    if first:
        image.putpixel((0, 0), first)
    return saved(image, kind)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "arguments",
    [
        ("1", 0, 1),
        ("1", 0, 1, "PPM"),
        ("L", 100, 160),
        ("I;16", 9000, 60000),
        ("RGB", (0, 0, 0), (255, 255, 255), "PNG", (70, 60, 60)),
        ("RGB", (0, 0, 140), (255, 250, 190)),
        ("RGBA", (0, 0, 0, 255), (0, 0, 0, 0)),
        ("LA", (0, 255), (0, 0)),
    ],
    ids=str,
)
def test_dark_pixels_are_filled(arguments):
    assert record_in(drawn(*arguments)) == NONOGRAM


def test_a_transparent_palette_entry_is_empty():
    image = Image.new("P", (4, 3))
    image.putpalette([0, 0, 0, 9, 9, 9])
    image.putdata([cell == "#" for cell in PICTURE])
    assert record_in(saved(image, transparency=0)) == NONOGRAM


@pytest.mark.parametrize("colour", [(200, 0, 0), (255, 255, 0)])
def test_a_second_ink_makes_a_colour_puzzle(colour):
    data = drawn("RGB", (0, 0, 0), (255, 255, 255), first=colour)
    assert record_in(data)["colours"] == [f"#{bytes(colour).hex()}", "#000000"]


def test_an_oversized_image_is_refused_before_it_is_decoded(monkeypatch):
    png = saved(Image.new("1", (101, 5)))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("decoded"))
    assert "101x5 is over the size limit" in fault_in(png)
    assert "90000x90000 is over the size limit" in fault_in(b"P4\n90000 90000\n\0")


@pytest.mark.parametrize("data", [drawn("L", 0, 255)[:45], b"P4\n8 8\n\0", b"P1\n2 2\n1 0 1"])
def test_an_image_that_is_cut_short_says_so(data):
    assert "damaged or cut short" in fault_in(data)
