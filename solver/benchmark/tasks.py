"""What can be asked, and what can come of an answer."""

from enum import StrEnum


class Task(StrEnum):
    SOLVE = "solve"
    MOVE = "move"
    PLAY = "play"


class Result(StrEnum):
    SOLVED = "solved"
    PROVED = "proved"
    LUCKY = "lucky"
    WRONG = "wrong"
    WON_BY_LOGIC = "won-by-logic"
    WON_BY_GUESSING = "won-by-guessing"
    LOST = "lost"
    UNFINISHED = "unfinished"
    UNDECIDED = "undecided"
    """The judge's work budget ran out."""
    MALFORMED = "malformed"
    UNANSWERED = "unanswered"
    REPEATED = "repeated"
    """A later answer to a question that has one."""
    STRAY = "stray"
    """An answer to a question that was not asked."""


RESULTS = {
    Task.SOLVE: (Result.SOLVED, Result.WRONG),
    Task.MOVE: (Result.PROVED, Result.LUCKY, Result.WRONG),
    Task.PLAY: (Result.WON_BY_LOGIC, Result.WON_BY_GUESSING, Result.LOST, Result.UNFINISHED),
}
"""What a well-formed answer can earn. Only the first is a success."""

WHOLE_PUZZLE = {"minesweeper": Task.PLAY, "nonogram": Task.SOLVE, "colour-nonogram": Task.SOLVE}
"""The task of doing a whole puzzle, by game. Any game that has drills can be asked for a move."""
