"""A nonogram's picture as a PNG or PBM image: one pixel a cell, and dark or coloured is filled."""

import io
import re
import struct
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageFile import ImageFile
from PIL.PngImagePlugin import PngImageFile, PngInfo
from PIL.PpmImagePlugin import PpmImageFile

from puzzles.formats.cells import nonogram_of, picture_of
from puzzles.formats.colours import of_cells
from puzzles.formats.document import Document, check_headings
from puzzles.formats.results import Credit, Fault, Found, attempt
from puzzles.formats.segments import bare, png_chunks
from puzzles.formats.unread import CONVERT
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.palette import LETTERS, MOST_COLOURS, lightness
from solver.core.records import size_of
from solver.nonogram.puzzle import FILLED

_PNG = b"\x89PNG"
_RAW_NETPBM = re.compile(rb"P[456]\s+(#|[0-9]+\s+[0-9]+\s)")
_PLAIN_NETPBM = re.compile(r"^ *(P[123]\s+(?:#|[0-9]+\s+[0-9]+\s))", re.IGNORECASE | re.MULTILINE)
PILLOW_ERRORS = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)
_COLOURS = "Colours"
_DEPTH_AT = 24
_KEYED = ("1", "L", "I", "I;16", "RGB")
_HALF_LIGHT = 128
_PAPER = 0.92
"""The lightness from which a colour can be the background."""
_GREY_SPREAD = 48
"""How far the channels of a pixel may differ before it counts as a colour."""


def recognises(document: Document) -> bool:
    return _is_binary(document) or bool(_PLAIN_NETPBM.search(document.text))


def _is_binary(document: Document) -> bool:
    return document.data.startswith(_PNG) or bool(_RAW_NETPBM.match(document.data))


def read(document: Document) -> Iterator[Found | Fault]:
    data = document.data
    if not _is_binary(document) and (plain := _PLAIN_NETPBM.search(document.text)):
        check_headings(enumerate(document.text[: plain.start(1)].split("\n"), 1))
        data = document.text[plain.start(1) :].upper().encode()
    yield attempt(document.name, None, _puzzle, data)


def _puzzle(data: bytes, place: str) -> Found:
    # These classes read only the header, and no other of Pillow's decoders is ever tried.
    listed = _listed_colours(data)
    opener = PngImageFile if data.startswith(_PNG) else PpmImageFile
    try:
        with opener(io.BytesIO(data := bare(data))) as image:
            size = _size_of(image)
            if opener is PpmImageFile:
                _check_no_surplus(image, data)
            pixels = with_alpha(image, data)
    except Refusal:
        raise
    except PILLOW_ERRORS as error:
        raise Refusal(f"the image is damaged or cut short ({error})") from error
    if listed:
        cells = [
            f"#{bytes(colour).hex()}" if opacity else None
            for *colour, opacity in np.asarray(pixels).reshape(-1, 4).tolist()
        ]
        # A paint program may keep the list of an image that it has changed.
        if len(used := set(cells) - {None}) > 1 and used <= set(listed):
            return of_cells({each: each for each in listed}, size, cells, Credit(), place)
    flat = Image.alpha_composite(Image.new("RGBA", size, "white"), pixels).convert("RGB")
    dark = np.asarray(flat.convert("L")).ravel() < _HALF_LIGHT
    if _is_in_colour(np.asarray(flat).reshape(-1, 3), dark):
        return _in_colour(size, flat, place)
    return Found(nonogram_of(size, dark).record(), Credit(), place, drawing=picture_of(dark))


def _in_colour(size: Size, flat: Image.Image, place: str) -> Found:
    """Each of its colours is one of the puzzle's, but for the lightest if that passes for paper."""
    cells = [f"#{bytes(pixel).hex()}" for pixel in np.asarray(flat).reshape(-1, 3).tolist()]
    table = {cell: cell for cell in cells}
    if lightness(lightest := max(table, key=lightness)) > _PAPER:
        del table[lightest]
    if len(table) > MOST_COLOURS:
        raise Refusal(f"its {len(table)} colours are over the limit of {MOST_COLOURS}: {CONVERT}")
    if len(table) == 1:
        filled = [cell in table for cell in cells]
        return Found(
            nonogram_of(size, filled).record(), Credit(), place, drawing=picture_of(filled)
        )
    return of_cells(table, size, [*map(table.get, cells)], Credit(), place)


def _size_of(image: Image.Image) -> Size:
    try:
        return Size.checked(*image.size)
    except Refusal as refusal:
        raise Refusal(f"{refusal}, at one pixel a cell: {CONVERT}") from refusal


def _check_no_surplus(image: ImageFile, data: bytes) -> None:
    """Pillow stops at the size in a Netpbm header, whatever follows."""
    kind, body = data[1:2], data[image.tile[0].offset :]
    samples = image.width * image.height * len(image.getbands())
    if kind in b"123":
        tokens = re.finditer(
            rb"#.*|(\S)" if kind == b"1" else rb"#.*|([^\s#]+)", body.rstrip(b"\x1a")
        )
        has_surplus = any(islice((token for token in tokens if token[1]), samples, None))
    else:
        header = data[: image.tile[0].offset].split()
        depth = 1 if kind == b"4" or int(header[-1]) < 256 else 2
        length = -(-image.width // 8) * image.height if kind == b"4" else samples * depth
        has_surplus = bool(body[length:].strip())
    if has_surplus:
        raise Refusal(f"the image goes on after the {image.width}x{image.height} of its header")


def _listed_colours(data: bytes) -> list[str]:
    """The colours that `write` lists, so that greys and white come back as colours, in order."""
    start = f"tEXt{_COLOURS}\0".encode()
    notes = (chunk for _, chunk in png_chunks(data) if chunk.startswith(start, 4))
    return re.findall("#[0-9a-f]{6}", next(notes, b"")[:200].decode("latin-1"))


def with_alpha(image: Image.Image, data: bytes) -> Image.Image:
    """An image as RGBA, whatever its depth and its way of being transparent."""
    clear = _keyed_out(image, data)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys rather than scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if clear is not None:
        image.info.pop("transparency", None)
        image = image.convert("RGB")
        image.putalpha(Image.fromarray(~clear))
    return image.convert("RGBA")


def _keyed_out(image: Image.Image, data: bytes) -> NDArray[np.bool_] | None:
    """The pixels of a grey or RGB PNG that have its one transparent value.

    Pillow scales pixels to eight bits and leaves that value as it is, so it misses at other depths.
    """
    key = next((chunk[8:-4] for name, chunk in png_chunks(data) if name == b"tRNS"), None)
    if image.mode not in _KEYED or not key:
        return None
    depth, transparent = data[_DEPTH_AT], np.frombuffer(key, ">u2")
    samples = np.asarray(image).astype(np.uint16)
    if image.mode == "L":
        samples //= 255 // ((1 << depth) - 1)
    elif image.mode == "RGB" and depth == 16 and not isinstance(image, PngImageFile):
        transparent = transparent >> 8  # A shrunken copy has only the high bytes.
    elif image.mode == "RGB" and depth == 16:
        with PngImageFile(io.BytesIO(data)) as low_bytes:
            low_bytes.tile = [low_bytes.tile[0]._replace(args="RGB;16L")]
            samples = samples << 8 | np.asarray(low_bytes)
    return np.asarray((np.atleast_3d(samples) == transparent).all(axis=2))


def _is_in_colour(pixels: NDArray[np.uint8], dark: NDArray[np.bool_]) -> bool:
    """Whether an image has more than one ink.

    Greys are judged by how dark they are. One ink on one paper is no colour puzzle either.
    """
    if np.ptp(pixels, axis=1).max() <= _GREY_SPREAD:
        return False
    sides = (side for side in (pixels[dark], pixels[~dark]) if len(side))
    return any(np.ptp(side, axis=0).max() > _GREY_SPREAD for side in sides)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    notes = PngInfo()
    if colours := record.get("colours"):
        notes.add_text(_COLOURS, " ".join(colours))
        inks = dict(zip(LETTERS, (f"{colour[1:]}ff" for colour in colours), strict=False))
        pixels = bytes.fromhex("".join(inks.get(cell, "ffffff00") for cell in solution))
        image = Image.frombytes("RGBA", size_of(record), pixels)
    else:
        image = Image.new("1", size_of(record))
        image.putdata([cell != FILLED for cell in solution])
    for key, text in credit.fields().items():
        notes.add_text(key.capitalize(), text)
    image.save(file := io.BytesIO(), "PNG", pnginfo=notes)
    return file.getvalue()
