"""Photos and drawings of any size, decoded for the converter: upright and small."""

import io
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.PpmImagePlugin import PpmImageFile
from PIL.WebPImagePlugin import WebPImageFile

from puzzles.formats.images import PILLOW_ERRORS, with_alpha
from puzzles.formats.segments import EXIF_BYTES, bare, has_several_scans
from puzzles.formats.streams import FILE_LIMIT, MAX_FILE_BYTES
from solver.core.limits import Refusal

Shades = NDArray[np.float64]
"""A grid of values from 0 to 1."""

MOST_MEGAPIXELS = 16
MOST_JPEG_MEGAPIXELS = 52
"""A JPEG is decoded at a fraction of its size, so a phone's largest costs little."""
MOST_WEBP_MEGAPIXELS = 8.5
"""Its decoder keeps several copies of the image."""
MOST_SIDE = 20_000
MOST_SCANNED_BYTES = 150_000_000
"""A JPEG of several scans, as a progressive one is, is held whole at two bytes a sample."""
KEPT_SIDE = 800
FORMATS = "PNG, JPEG, GIF, WebP, BMP or PBM"

_MEGAPIXELS = {"JPEG": MOST_JPEG_MEGAPIXELS, "WEBP": MOST_WEBP_MEGAPIXELS}
# Pillow fills a canvas for a GIF as it reads the header, unless that is twice this size.
Image.MAX_IMAGE_PIXELS = MOST_JPEG_MEGAPIXELS * 1_000_000

# These classes read only the header when they are made, and no other decoder is ever tried.
_OPENERS: dict[bytes, type[ImageFile]] = {
    rb"\x89PNG": PngImageFile,
    rb"\xff\xd8\xff": JpegImageFile,
    rb"GIF8[79]a": GifImageFile,
    rb"RIFF....WEBP": WebPImageFile,
    rb"BM....\0\0\0\0": BmpImageFile,
    rb"P[1-6]\s+(#|[0-9]+\s+[0-9]+\s)": PpmImageFile,
}
_UNREAD = {
    rb"....ftyp(hei|hev|mif1)": "a HEIC photo",
    rb"....ftypavi": "an AVIF image",
    rb"II\*\0|MM\0\*": "a TIFF image",
    rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg": "an SVG drawing",
}


class Photo(NamedTuple):
    lightness: Shades
    opacity: Shades
    pixels: NDArray[np.uint8] | None = None
    """Red, green, blue and opacity, where it was read in colour."""


class FoundPhoto(NamedTuple):
    photo: Photo
    place: str


def is_image(data: bytes) -> bool:
    """Whether a file is an image of a known kind, read or not."""
    return any(_begins(data, signature) for signature in (*_OPENERS, *_UNREAD))


def read_photo(data: bytes, *, in_colour: bool = False) -> Photo:
    """Raises Refusal, before any decoding where a limit is the cause."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"the image is over {FILE_LIMIT}")
    try:
        with _opener_of(data)(io.BytesIO(data := bare(data))) as image:
            _check_size(image, data)
            image.draft("RGB" if in_colour else "L", _within(image, KEPT_SIDE))
            # Only picking pixels needs no copy at full size. Four are averaged into each one kept.
            is_large = max(image.size) > 2 * KEPT_SIDE
            picked = _within(image, 2 * KEPT_SIDE)
            sample = image.resize(picked, Image.Resampling.NEAREST) if is_large else image
            small = with_alpha(sample, data).convert("RGBA" if in_colour else "LA")
            small.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.BOX)
    except Refusal:
        raise
    except (*PILLOW_ERRORS, Image.DecompressionBombError) as error:
        raise Refusal(f"the image is damaged or cut short ({error})") from error
    upright = _upright(small)
    lightness, opacity = np.moveaxis(np.asarray(upright.convert("LA")) / 255, 2, 0)
    return Photo(lightness, opacity, np.asarray(upright) if in_colour else None)


def _begins(data: bytes, signature: bytes) -> bool:
    return bool(re.match(signature, data[:1000], re.DOTALL))


def _opener_of(data: bytes) -> type[ImageFile]:
    for signature, opener in _OPENERS.items():
        if _begins(data, signature):
            return opener
    for signature, name in _UNREAD.items():
        if _begins(data, signature):
            raise Refusal(f"this is {name}, which is not read: save it as a JPEG or a PNG")
    raise Refusal(f"the file is not a {FORMATS} image" if data else "the file is empty")


def _within(image: Image.Image, side: int) -> tuple[int, int]:
    scale = side / max(image.size)
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _check_size(image: ImageFile, data: bytes) -> None:
    """Refuse what would take too much memory to decode."""
    most, kind = _MEGAPIXELS.get(image.format or "", MOST_MEGAPIXELS), "its format"
    if isinstance(image, JpegImageFile) and has_several_scans(data):
        shares = [across * down for _, across, down, _ in image.layer]
        most = min(most, MOST_SCANNED_BYTES * max(shares) // (2_000_000 * sum(shares) or 1))
        kind = "a progressive JPEG of its kind"
    over = f"the image is {image.width}x{image.height}, over the limit of"
    if image.width * image.height > most * 1_000_000:
        raise Refusal(f"{over} {most} megapixels for {kind}")
    if max(image.size) > MOST_SIDE:
        raise Refusal(f"{over} {MOST_SIDE:,} pixels a side")


def _upright(image: Image.Image) -> Image.Image:
    """Turned as its camera says. A damaged note of that is no reason to refuse the picture."""
    image.info = {"exif": image.info.get("exif", b"")[:EXIF_BYTES]}
    try:
        return ImageOps.exif_transpose(image) or image
    except (*PILLOW_ERRORS, TypeError):
        return image
