"""The game IDs of Mines, from Simon Tatham's collection: `4x3:1,2,m983`."""

import hashlib
import re
from math import ceil

from puzzles.formats.cells import layout_in, layout_of_bits, layout_record
from puzzles.formats.results import Credit
from puzzles.formats.streams import encoded
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.records import size_of
from solver.minesweeper.puzzle import MINE

PATTERN = re.compile(
    r"(?:[^\s#]*#)?(?P<size>[0-9]{1,9}x[0-9]{1,9})(?:n[0-9]+)?a?(?::(?P<board>[^/\s]*)|#[0-9]+)"
)
_BOARD = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([um]?)([0-9a-f]*)")


def record_of(match: re.Match[str]) -> Record:
    size = Size.parse(match["size"])
    if match["board"] is None or match["board"].startswith("r"):
        raise Refusal("the ID holds only a random seed: copy the game ID after the first click")
    if not (board := _BOARD.fullmatch(match["board"])):
        raise Refusal("a Mines ID goes on with x,y, then u, m or neither, then hex digits")
    x, y, masking, digits = board.groups()
    if len(digits) != ceil(size.area / 4):
        raise Refusal(f"a {size} board takes {ceil(size.area / 4)} hex digits, not {len(digits)}")
    if x and not size.holds(int(y), int(x)):
        raise Refusal(f"the start, {x},{y}, is outside the {size} board")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masking == "m":
        data = _unmasked(data, size.area)
    layout = layout_of_bits(size, "".join(f"{byte:08b}" for byte in data))
    return layout_record(size, layout, (int(y), int(x)) if x else None)


def _mixed(half: bytes, seed: bytes) -> bytes:
    """One half, XORed with the SHA-1 stream that the other half seeds."""
    blocks = (
        hashlib.sha1(b"%b%d" % (seed, block), usedforsecurity=False).digest()
        for block in range(len(half) // 20 + 1)
    )
    return bytes(byte ^ mask for byte, mask in zip(half, b"".join(blocks), strict=False))


def _unmasked(data: bytes, bits: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _mixed(second, first)
    padding = -bits % 8
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _mixed(first, second) + second


def write(record: Record, solution: str, credit: Credit) -> bytes:
    size = size_of(record)
    bits = "".join("01"[cell == MINE] for cell in layout_in(record)) + "0" * (-size.area % 4)
    row, column = record["start"]
    return encoded(f"{size}:{column},{row},u{int(bits, 2):0{len(bits) // 4}x}", *credit.comments())
