"""How an attempt's puzzle, review and moves are packed, since a site keeps millions of each.

Stored rows and a migration depend on every byte of these formats: never change one.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db import models

# A record is too short to repeat itself, so deflate is shown beforehand what is likely to come.
PHRASES = (
    b'"remark":"The mine at was not provable: the risk was %. No cell was provably safe, so you '
    b"had to guess. The safest was provably a mine. There was no need to guess: a cell was "
    b"provably safe. was a guess: it was not provable when you revealed it. You filled , which is "
    b"empty in the picture."
    b'","missed":{"look":"Look at the ","technique":"counting","reason":["'
    b'"],"clues":["counter"],"cells":[[,"moves":[["reveal",]],"patterns":[],"links":[]},'
    b'"help":{"hints":1,"walkthrough":false,"spoiled":false}}'
    b'{"pure":false,"figures":{"Mistakes":"0","Cells a minute":"'
    b'{"pure":true,"figures":{"3BV cleared":"","3BV/s":"0.","Efficiency":"100%"},'
    b'"remark":"","missed":null}{"pure":true,"figures":{"Mistakes":"0","Cells a minute":"'
    b'{"kind":"minesweeper","width":5,"height":5,"rows":["*....",".*...","..*..","...*.","....*",'
    b'"**...","*.*..","*..*.","*...*",".**..",".*.*.","..**.","....."],"start":[0,0]}'
    b'{"kind":"nonogram","width":5,"height":5,"row_clues":[[1,1,1],[2,2],[1,3],[3,1],[5],[4],[]],'
    b'"column_clues":[[1,2],[2,1],[3],[2],[1],[1,1]]}'
)
BARE = -zlib.MAX_WBITS
"""Deflate with no header and no checksum."""


class PackedJSONField(models.BinaryField):
    """JSON in a fraction of its bytes. The database cannot look inside it."""

    def from_db_value(self, value: bytes | None, *context: object) -> Any:
        if value is None:
            return None
        return json.loads(zlib.decompressobj(BARE, PHRASES).decompress(value))

    def get_prep_value(self, value: Any) -> bytes | None:
        if value is None:
            return None
        packer = zlib.compressobj(wbits=BARE, memLevel=4, zdict=PHRASES)
        return packer.compress(json.dumps(value, separators=(",", ":")).encode()) + packer.flush()

    def to_python(self, value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def value_to_string(self, obj: models.Model) -> str:
        return json.dumps(self.value_from_object(obj))


class Logged(NamedTuple):
    """One move in a game's log."""

    action: str
    row: int
    column: int
    at: int
    """Milliseconds on the game's clock."""


def pack_moves(moves: Sequence[Logged]) -> bytes:
    """A line of the actions that occur, then four numbers a move: its action's place in that line,
    its row, its column, and the time since the move before."""
    if not moves:
        return b""
    actions = list(dict.fromkeys(move.action for move in moves))
    packed, before = bytearray(" ".join(actions).encode() + b"\n"), 0
    for action, row, column, at in moves:
        # The server's clock may be set back, so the lowest bit of a gap is its sign.
        gap = abs(at - before) << 1 | (at < before)
        for number in (actions.index(action), row, column, gap):
            while number > 0x7F:
                packed.append(number & 0x7F | 0x80)
                number >>= 7
            packed.append(number)
        before = at
    return bytes(packed)


def unpack_moves(packed: bytes | memoryview) -> list[Logged]:
    names, _, body = bytes(packed).partition(b"\n")
    actions, moves, at = names.decode().split(" "), [], 0
    for action, row, column, gap in zip(*[_numbers(body)] * 4, strict=True):
        at += -(gap >> 1) if gap & 1 else gap >> 1
        moves.append(Logged(actions[action], row, column, at))
    return moves


def _numbers(body: bytes) -> Iterator[int]:
    """Seven bits a byte, lowest first. The top bit says that more follow."""
    number = shift = 0
    for byte in body:
        if byte > 0x7F:
            number |= (byte & 0x7F) << shift
            shift += 7
        else:
            yield number | byte << shift
            number = shift = 0
