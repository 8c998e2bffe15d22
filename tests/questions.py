"""Two puzzles that are small enough to judge by eye, for tests of scoring."""

from solver.benchmark.questions import questions_of
from solver.benchmark.tasks import Task
from solver.core.limits import COMMAND_BUDGET

# It starts as 01HH / 012H / 001H. C1 is a mine and D1 is safe, and D2 is known only after D1.
MINES = {
    "kind": "minesweeper",
    "width": 4,
    "height": 3,
    "rows": ["..*.", "....", "...*"],
    "start": [0, 0],
}
BY_LOGIC = ["reveal D1", "reveal D2"]
BY_GUESSING = ["reveal D2", "reveal D1"]

# No line says anything of C2 until others have been done.
STAIRS = {
    "kind": "nonogram",
    "width": 3,
    "height": 3,
    "row_clues": [[1], [2], [3]],
    "column_clues": [[3], [2], [1]],
}
PICTURE = ["#..", "##.", "###"]


def question_of(record, task):
    [question] = questions_of(record, Task(task), False, COMMAND_BUDGET)
    return question


def rounds_of(record):
    return questions_of(record, Task.MOVE, True, COMMAND_BUDGET)
