"""Saved games of Tatham's Mines and Pattern: lines of `KEY:length:value` that hold a game's ID."""

import re
from collections.abc import Iterator, Sequence

from puzzles.formats import tatham_mines, tatham_pattern
from puzzles.formats.document import Document
from puzzles.formats.one_liners import OneLiner
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, blaming, quoted
from puzzles.formats.streams import Line
from solver.core.limits import Refusal

_ENTRY = re.compile(r"([a-z]{1,8}) *:([0-9]{1,9}):(.*)", re.IGNORECASE)
_GAMES: dict[str, OneLiner] = {"mines": tatham_mines, "pattern": tatham_pattern}


def recognises(document: Document) -> bool:
    return any(line.text.upper().startswith("SAVEFILE:") for line in document.lines[:20])


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.lines[0].number, _puzzle, document.lines)


def _value(lines: Sequence[Line], key: str) -> Line:
    matches = ((line.number, _ENTRY.fullmatch(line.text)) for line in lines)
    entries = [(number, entry) for number, entry in matches if entry and entry[1].upper() == key]
    if not entries:
        raise Refusal(f"the saved game has no {key}")
    number, entry = entries[-1]
    if len(entries) > 1:
        raise BadLine(number, f"{key} comes twice: a save file holds one game")
    if len(entry[3]) != int(entry[2]):
        raise BadLine(number, f"{key} should have {entry[2]} characters, and has {len(entry[3])}")
    return Line(number, entry[3])


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    game = _value(lines, "GAME")
    if not (reader := _GAMES.get(game.text.lower())):
        raise BadLine(game.number, f"the saved game is of another puzzle, {quoted(game.text)}")
    description = _value(lines, "DESC")
    game_id = f"{_value(lines, 'PARAMS').text}:{description.text}".lower()
    with blaming(description.number):
        if not (match := reader.PATTERN.fullmatch(game_id)):
            raise Refusal(f"{quoted(game_id)} is not an ID of {game.text}")
        return Found(reader.record_of(match), Credit(), place)
