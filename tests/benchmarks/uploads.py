"""How much memory the costliest uploads take, each in a process of its own. Linux only."""

import gzip
import io
import re
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path

from PIL import Image

from puzzles.converting import Options
from puzzles.drawings import open_drawing
from puzzles.formats import MAX_FILE_BYTES, read_puzzles
from solver.core.limits import WEB_BUDGET, Refusal

MOST_MB = 200
WIDE = "😀"
"""One such character makes Python spend four bytes on each of a text's."""


def image(style, mode, size, **options):
    picture = Image.new(mode, size)
    picture.paste("white", (0, 0, size[0] // 2, size[1] // 2))
    picture.save(file := io.BytesIO(), style, **options)
    return file.getvalue().ljust(MAX_FILE_BYTES, b"\0")


def with_notes(png):
    def chunk(number):
        body = b"iTXt%d\0\1\0\0\0" % number + packed
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    packed = zlib.compress(WIDE.encode().ljust(1_000_000))
    return (png[:33] + b"".join(map(chunk, range(60))) + png[33:])[:MAX_FILE_BYTES]


def text(head, piece, tail="", most=MAX_FILE_BYTES):
    count = min(most, (MAX_FILE_BYTES - 200) // len(piece.encode()))
    return (head + piece * count + tail).encode()


UPLOADS = {
    "PNG, 1x16,000,000": lambda: image("PNG", "1", (1, 16_000_000)),
    "PNG, 16 MP with alpha": lambda: image("PNG", "RGBA", (4000, 4000), compress_level=1),
    "PNG, packed notes": lambda: with_notes(image("PNG", "L", (200, 200))),
    "JPEG, 50 MP": lambda: image("JPEG", "RGB", (8160, 6144)),
    "JPEG, 50 MP progressive": lambda: image("JPEG", "RGB", (8160, 6120), progressive=True),
    "JPEG, 18 MP progressive CMYK": lambda: image("JPEG", "CMYK", (4240, 4240), progressive=True),
    "JPEG, 52 MP progressive CMYK": lambda: image("JPEG", "CMYK", (7200, 7200), progressive=True),
    "JPEG, CMYK panorama": lambda: image("JPEG", "CMYK", (20_000, 1599)),
    "WebP, 8.4 MP lossless": lambda: image("WEBP", "RGBA", (2900, 2900), lossless=True, method=0),
    "GIF, 16 MP": lambda: image("GIF", "L", (4000, 4000), transparency=255, disposal=2),
    "BMP, 16 MP": lambda: image("BMP", "1", (4000, 4000)),
    "gzip, 1 GB": lambda: gzip.compress(b" " * 2**20) * 1000,
    "JSON, empty lists": lambda: text(f'{{"{WIDE}":[', "[],", "1]}"),
    "JSON, at the limit": lambda: text(
        f'{{"{WIDE}":[', '{"ab":{"cd":"' + "x" * 30 + '"}},', "1]}", 120_000
    ),
    "JSON, words": lambda: text(f'{{"rows":[[]],"columns":[[]],"title":"{WIDE}', "ab ", '"}'),
    "CSV, cells": lambda: text(f"kind,a\n{WIDE}", "abcdefghij,"),
    "CSV, cells on many lines": lambda: text("kind,a\n", "ab," * 100 + '"\n",'),
    "XML, elements": lambda: text("<puzzle>猫", "<a>" + "x" * 100, most=99_000),
    "XML, words": lambda: text("<puzzle><title>猫", "ab ", "</title></puzzle>"),
    ".non, lines": lambda: text("rows\n1\ncolumns\n", "猫" + "ab" * 49 + " \n", most=99_000),
    "grid, lines": lambda: text("#\t.\n", "#" * 99 + "猫 \r\n", most=99_000),
    "grid, emoji": lambda: text("#\t.\n", "#" * 48 + WIDE + " \r\n", most=99_000),
}


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def measure(path):
    """As the editor opens a file, and as a curator's upload reads one."""
    with suppress(Refusal):
        open_drawing(io.BytesIO(b"P1 2 2 1 0 1 1"), "small", None, Options(), WEB_BUDGET)
    before, began, outcome = megabytes("VmRSS"), time.process_time(), "opened"
    with Path(path).open("rb") as file:
        try:
            open_drawing(file, "file", None, Options(), WEB_BUDGET)
        except Refusal as refusal:
            outcome = str(refusal)
        seconds = time.process_time() - began
        file.seek(0)
        list(islice(read_puzzles(file, "file"), 200))
    print(f"{megabytes('VmHWM') - before:4.0f} MB {seconds:4.1f} s  {outcome[:90]}")


def main():
    worst = 0
    for name, make in UPLOADS.items():
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(make())
            line = subprocess.check_output(
                [sys.executable, "-m", __spec__.name, file.name], text=True
            )
        print(f"{name:30}{line}", end="", flush=True)
        worst = max(worst, int(line.split()[0]))
    sys.exit(worst > MOST_MB)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
