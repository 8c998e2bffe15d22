"""The board URLs of PTTACG and LlamaSweeper: `?b=43&m=408`."""

import re
from math import ceil

from puzzles.formats.cells import layout_of_bits, layout_record
from puzzles.formats.results import quoted
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal

PATTERN = re.compile(r"(?:[^\s?]*\?)?(?=(?:\S*&)?b=)(?P<query>[^\s?]*)")

_PRESETS = {"1": Size(9, 9), "2": Size(16, 16), "3": Size(30, 16)}
_CELLS_A_DIGIT = 5


def record_of(match: re.Match[str]) -> Record:
    fields = dict(re.findall(r"(?:^|[&;])([bm])=([^&#]*)", match["query"]))
    size, digits = _size(fields.get("b", "")), fields.get("m", "")
    if wrong := re.search("[^0-9a-v]", digits):
        raise Refusal(f'"m" has {wrong[0]!r}: its characters are 0 to 9 and a to v')
    if len(digits) != (length := ceil(size.area / _CELLS_A_DIGIT)):
        raise Refusal(f'"m" takes {length} characters for a {size} board, not {len(digits)}')
    bits = "".join(f"{int(digit, 32):0{_CELLS_A_DIGIT}b}" for digit in digits)
    return layout_record(size, layout_of_bits(size, bits))


def _size(text: str) -> Size:
    if text in _PRESETS:
        return _PRESETS[text]
    if not re.fullmatch("[0-9]{2,12}", text):
        raise Refusal(f'"b" is {quoted(text)}: write 1, 2, 3, or the width and then the height')
    middle = len(text) // 2
    return Size.checked(int(text[:middle]), int(text[middle:]))
