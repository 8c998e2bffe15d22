from itertools import product

import pytest

import solver
from solver.benchmark.judges import judge
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import Grade
from solver.minesweeper.position import Position
from tests.minefields import agreeing, graded
from tests.nonograms import settled
from tests.questions import BY_GUESSING, BY_LOGIC, MINES, PICTURE, STAIRS, question_of, rounds_of


def judged(record, task, answer, budget=COMMAND_BUDGET):
    return judge(question_of(record, task), answer, budget)


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (PICTURE, "solved"),
        ("#..\r\n##.\r\n###\n", "solved"),
        (["#xx", "##?", "###"], "solved"),
        ([[1, 0, 0], [1, 1, 0], [1, 1, 1]], "solved"),
        (["..#", ".##", "###"], "wrong"),
        (["#..", "#?.", "###"], "wrong"),
        (["###"] * 3, "wrong"),
    ],
)
def test_a_picture_is_solved_when_it_spells_every_clue(answer, result):
    assert judged(STAIRS, "solve", answer) == result


@pytest.mark.parametrize(
    ("record", "answer", "result"),
    [
        (MINES, ["reveal", 0, 3], "proved"),
        (MINES, " Reveal d1 ", "proved"),
        (MINES, {"action": "flag", "row": 0, "column": 2}, "proved"),
        (MINES, "reveal D2", "lucky"),
        (MINES, "flag D3", "lucky"),
        (MINES | {"view": ["01HH", "012H", "001F"]}, "reveal D2", "lucky"),
        (MINES | {"view": ["01H1", "012H", "001H"]}, "reveal D2", "proved"),
        (MINES, "reveal C1", "wrong"),
        (MINES, "flag D2", "wrong"),
        (STAIRS, "fill B2", "proved"),
        (STAIRS, "cross C2", "lucky"),
        (STAIRS | {"view": ["???", "#??", "???"]}, "cross C2", "proved"),
        (STAIRS, "fill C2", "wrong"),
    ],
)
def test_a_move_is_proved_lucky_or_wrong(record, answer, result):
    assert judged(record, "move", answer) == result


def open_cells(question, sign):
    return [cell for cell, shown in enumerate(question.view) if shown == sign]


@pytest.mark.parametrize("grade", [Grade.MEDIUM, Grade.HARD])
def test_every_minesweeper_move_is_judged_as_brute_force_would(grade):
    seen = set()
    for puzzle, _ in graded(Size(5, 4), 5, grade, 3):
        for question in rounds_of(puzzle.record()):
            layouts = agreeing(Position.of(puzzle, question.view))
            for cell, mine in product(open_cells(question, "H"), (False, True)):
                expected = "proved" if all((cell in each) == mine for each in layouts) else "lucky"
                expected = expected if (puzzle.layout[cell] == "*") == mine else "wrong"
                move = ["flag" if mine else "reveal", *divmod(cell, 5)]
                assert judge(question, move, COMMAND_BUDGET) == expected
                seen.add(expected)
    assert len(seen) == 3


def test_a_nonogram_move_is_proved_by_one_of_its_lines_or_else_by_a_contradiction():
    [record] = solver.generate("nonogram", "6x6", grade="evil", seed=0)
    seen = set()
    for question in rounds_of(record):
        puzzle, view = question.puzzle, question.view
        stuck = question.techniques == ("contradiction",)
        for cell in open_cells(question, "?"):
            row, column = divmod(cell, 6)
            across = settled(puzzle.row_clues[row], view[6 * row : 6 * row + 6])[column]
            down = settled(puzzle.column_clues[column], view[column::6])[row]
            action = "fill" if question.solution[cell] == "#" else "cross"
            result = judge(question, [action, row, column], COMMAND_BUDGET)
            assert stuck or result == ("lucky" if across == down == "?" else "proved")
            seen.add((stuck, result))
    assert seen >= {(False, "lucky"), (False, "proved"), (True, "proved")}


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (BY_LOGIC, "won-by-logic"),
        (["flag D1", "unflag D1", "reveal A1", *BY_LOGIC, "reveal C1"], "won-by-logic"),
        (["flag C1", "reveal D1", "chord D1"], "won-by-logic"),
        (BY_GUESSING, "won-by-guessing"),
        (["flag C1", "flag D3", "chord C2"], "won-by-guessing"),
        (["reveal D3", *BY_LOGIC], "lost"),
        (["reveal D1"], "unfinished"),
        ([], "unfinished"),
    ],
)
def test_a_win_by_logic_is_told_from_a_win_by_guessing(answer, result):
    assert judged(MINES, "play", answer) == result


@pytest.mark.parametrize(("task", "answer"), [("move", "reveal D1"), ("play", BY_LOGIC)])
def test_a_proof_beyond_the_budget_is_not_assumed(task, answer):
    assert judged(MINES, task, answer, budget=1) == "undecided"


@pytest.mark.parametrize(
    ("record", "task", "answer", "cause"),
    [
        (STAIRS, "solve", 7, "7 is not a picture"),
        (STAIRS, "solve", PICTURE[:2], "should have 3 rows, and has 2"),
        (STAIRS, "solve", ["#..", "##", "###"], "row 2 of the picture must have 3 cells"),
        (STAIRS, "solve", ["#..", "##o", "###"], "row 2 of the picture has 'o'"),
        (STAIRS, "move", "reveal A1", "'reveal' is not an action: choose fill, cross"),
        (MINES, "move", "I would open D1", "is not a move: write"),
        (MINES, "move", ["reveal", True, 3], "is not a move"),
        (MINES, "move", ["reveal", -1, 3], "is off the 4x3 board"),
        (MINES, "move", "reveal D0", "is off the 4x3 board"),
        (MINES, "move", "reveal A1", "A1 is already settled"),
        (MINES, "play", "reveal D1", "a game is a list of moves"),
        (MINES, "play", ["reveal D1", "reveal E1"], "move 2: 'reveal E1' is off"),
    ],
)
def test_a_malformed_answer_is_refused_with_its_cause(record, task, answer, cause):
    with pytest.raises(Refusal, match=cause):
        judged(record, task, answer)
