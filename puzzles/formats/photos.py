"""Photos and drawings of any size, decoded for the converter: upright, small, and in greys."""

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
from puzzles.formats.streams import FILE_LIMIT, MAX_FILE_BYTES
from solver.core.limits import Refusal

Shades = NDArray[np.float64]
"""A grid of values from 0 to 1."""

MOST_MEGAPIXELS = 16
MOST_JPEG_MEGAPIXELS = 52
"""A JPEG is decoded at a fraction of its size, so a phone's largest costs little."""
KEPT_SIDE = 800
FORMATS = "PNG, JPEG, GIF, WebP, BMP or PBM"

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


class FoundPhoto(NamedTuple):
    photo: Photo
    place: str


def is_image(data: bytes) -> bool:
    """Whether a file is an image of a known kind, read or not."""
    return any(_begins(data, signature) for signature in (*_OPENERS, *_UNREAD))


def read_photo(data: bytes) -> Photo:
    """Raises Refusal, before any decoding where a limit is the cause."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"the image is over {FILE_LIMIT}")
    try:
        with _opener_of(data)(io.BytesIO(data)) as image:
            _check_size(image)
            image.draft("L", (KEPT_SIDE, KEPT_SIDE))
            small = with_alpha(image, data).convert("LA")
            small.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.BOX)
    except Refusal:
        raise
    except (*PILLOW_ERRORS, Image.DecompressionBombError) as error:
        raise Refusal(f"the image is damaged or cut short ({error})") from error
    lightness, opacity = np.moveaxis(np.asarray(_upright(small)) / 255, 2, 0)
    return Photo(lightness, opacity)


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


def _check_size(image: ImageFile) -> None:
    most = MOST_JPEG_MEGAPIXELS if image.format == "JPEG" else MOST_MEGAPIXELS
    if image.width * image.height > most * 1_000_000:
        size = f"{image.width}x{image.height}"
        raise Refusal(f"the image is {size}, over the limit of {most} megapixels for its format")


def _upright(image: Image.Image) -> Image.Image:
    """Turned as its camera says. A damaged note of that is no reason to refuse the picture."""
    try:
        return ImageOps.exif_transpose(image) or image
    except (*PILLOW_ERRORS, TypeError):
        return image
