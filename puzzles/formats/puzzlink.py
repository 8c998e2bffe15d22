"""The nonogram URLs of puzz.link: `nonogram/W/H/body`."""

import re
from itertools import islice
from math import ceil

from puzzles.formats.clues import clue_from
from puzzles.formats.results import Credit, quoted
from puzzles.formats.streams import encoded
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.nonogram.puzzle import Nonogram

PATTERN = re.compile(
    r"(?:[^\s?]*\?(?:[a-z]+=[a-z]*&)*|(?=nonogram))(?P<game>[a-z]+)(?:_edit|_play)?(?:/v:[^/\s]*)?"
    r"/(?P<width>[0-9]{1,9})/(?P<height>[0-9]{1,9})/(?P<body>\S*)"
)

_SKIPS = "ghijklmnopqrstuvwxyz"
_TOKEN = re.compile(r"(?P<length>[0-9a-f]|-[0-9a-f]{2})|(?P<skip>[g-z])|.")


def _slots_by_line(size: Size) -> list[int]:
    """Each column, and then each row, has a slot for the most blocks that it could hold."""
    return [ceil(size.height / 2)] * size.width + [ceil(size.width / 2)] * size.height


def _slots(body: str, count: int) -> list[int]:
    slots: list[int] = []
    for token in _TOKEN.finditer(body):
        if len(slots) >= count:
            raise Refusal(f"the URL goes on after the last clue: {quoted(body[token.start() :])}")
        if token["length"]:
            slots.append(int(token["length"].lstrip("-"), 16))
        elif token["skip"]:
            slots += [0] * (_SKIPS.index(token["skip"]) + 1)
        elif token[0] == ".":
            raise Refusal('the URL has an unknown clue ("."), which is not supported')
        else:
            raise Refusal(f"{token[0]!r} has no meaning among the URL's clues")
    if len(slots) < count:
        raise Refusal(f"the URL is cut short: it fills {len(slots)} of {count} clue slots")
    return slots


def record_of(match: re.Match[str]) -> Record:
    if match["game"] != "nonogram":
        raise Refusal(f"the URL is of another puzzle, {quoted(match['game'])}")
    size = Size.checked(int(match["width"]), int(match["height"]))
    counts = _slots_by_line(size)
    slots = iter(_slots(match["body"].rstrip("/"), sum(counts)))
    lines = tuple(
        clue_from([str(block) for block in islice(slots, count) if block][::-1]) for count in counts
    )
    return Nonogram(lines[size.width :], lines[: size.width]).record()


def write(record: Record, solution: str, credit: Credit) -> bytes:
    puzzle = Nonogram.from_record(record)
    size, body = puzzle.size, ""
    for clue, count in zip(
        puzzle.column_clues + puzzle.row_clues, _slots_by_line(size), strict=True
    ):
        body += "".join(f"{block:x}" if block < 16 else f"-{block:x}" for block in reversed(clue))
        body += " " * (count - len(clue))
    body = re.sub(f" {{1,{len(_SKIPS)}}}", lambda gap: _SKIPS[len(gap[0]) - 1], body)
    return encoded(
        f"https://puzz.link/p?nonogram/{size.width}/{size.height}/{body}", *credit.comments()
    )
