import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Refusal, certify, score
from tests.questions import BY_GUESSING, BY_LOGIC, MINES, PICTURE, STAIRS, question_of, rounds_of
from tests.records import AMBIGUOUS, BOARD, FRAME

ADDRESS = {"series": "minesweeper/4x3", "number": 7}


def totals(report):
    """The results that occur, for each table."""
    return [
        {result: count for result, count in scores["total"]["results"].items() if count}
        for scores in report["scores"]
    ]


def test_a_puzzle_is_reported_under_its_true_grade_difficulty_and_techniques():
    claimed = {"grade": "evil", "difficulty": 99, "techniques": ["chain"]}
    [scores] = score([MINES | claimed | {"answer": BY_LOGIC}])["scores"]
    [band] = scores["by_difficulty"]
    low, high = map(int, band.split("-"))
    assert low <= certify(MINES)["difficulty"] <= high == low + 9
    assert scores["by_grade"] == {"medium": scores["total"]}
    assert list(scores["by_technique"]) == ["counting", "one-one"]
    assert (scores["total"]["count"], scores["total"]["score"]) == (1, 1)


def test_a_move_is_reported_under_the_technique_of_its_position():
    answers = [{"question": each.id, "answer": "reveal D1"} for each in rounds_of(MINES)[1:2]]
    [scores] = score(answers, [MINES], every_round=True)["scores"]
    assert {name: (row["count"], row["score"]) for name, row in scores["by_technique"].items()} == {
        "counting": (2, 0),
        "one-one": (1, 1),
    }


def test_each_game_and_task_has_its_own_table():
    move = {"kind": "Minesweeper ", "task": "MOVE", "answer": "reveal D2"}
    report = score([STAIRS | {"answer": PICTURE}, MINES | move, MINES | {"answer": BY_LOGIC}])
    assert [each["task"] for each in report["scores"]] == ["solve", "move", "play"]
    assert totals(report) == [{"solved": 1}, {"lucky": 1}, {"won-by-logic": 1}]


@pytest.mark.parametrize(
    "name",
    [ADDRESS, MINES, {"question": question_of(MINES, "play").id}],
    ids=["address", "record", "question"],
)
def test_a_puzzle_that_is_left_out_counts_against_the_score(name):
    report = score([name | {"answer": BY_LOGIC}], [MINES | ADDRESS, BOARD])
    assert totals(report) == [{"won-by-logic": 1, "unanswered": 1}]
    assert report["scores"][0]["total"]["score"] == 0.5


@pytest.mark.parametrize("puzzles", [None, [MINES, MINES]], ids=["alone", "against a set"])
@pytest.mark.parametrize(
    ("first", "result"), [(BY_GUESSING, "won-by-guessing"), (7, "malformed"), (None, "unanswered")]
)
def test_only_the_first_answer_counts_however_the_puzzle_is_written(puzzles, first, result):
    again = MINES | {"start": [2, 0], "number": 8, "answer": BY_LOGIC}
    report = score([MINES | {"answer": first}, again, again], puzzles)
    assert (totals(report), report["ignored"]) == ([{result: 1}], {"repeated": 2})
    assert "which is at answer 1" in report["faults"][-1]["cause"]


def test_answers_to_other_puzzles_add_nothing():
    answers = [STAIRS | {"answer": PICTURE}, ADDRESS, {"question": "?"}, {"answer": PICTURE}]
    report = score(answers, [FRAME])
    assert totals(report) == [{"unanswered": 1}]
    assert report["ignored"] == {"stray": 3, "malformed": 1}


def test_an_address_and_a_view_name_one_of_a_puzzles_positions():
    answer = ADDRESS | {"answer": "reveal D2"}
    views = (["01F1", "012H", "001H"], None, ["01H1", "012H", "001H"])
    answers = [answer | {"view": view} for view in views]
    report = score(answers, [MINES | ADDRESS], every_round=True)
    assert totals(report) == [{"proved": 1, "lucky": 1, "unanswered": 1}]
    assert report["ignored"] == {"stray": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("text", "a record is a dict"),
        (ADDRESS, "needs the file of puzzles too"),
        (AMBIGUOUS, "it is ambiguous"),
        (STAIRS | {"task": "play"}, "the task play does not apply to a nonogram"),
        (STAIRS | {"task": "paint"}, "'paint' is not a task"),
        (STAIRS | {"task": "move", "view": ["??#", "???", "???"]}, "C1 of the view is '#'"),
        (STAIRS | {"task": "move", "view": ["#??", "##?", "###"]}, "no step on offer"),
    ],
)
def test_a_bad_line_is_named_and_lowers_the_score(line, cause):
    report = score([line, STAIRS | {"answer": PICTURE}])
    assert totals(report) == [{"solved": 1, "malformed": 1}]
    [fault] = report["faults"]
    assert (fault["place"], cause in fault["cause"]) == ("answer 1", True)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | st.text("#.xHF0 D1", max_size=4),
    lambda inner: (
        st.lists(inner | st.sampled_from(["reveal", "fill"]), max_size=4)
        | st.dictionaries(st.sampled_from(["action", "row", "column"]), inner)
    ),
    max_leaves=8,
)
KEYS = ["answer", "view", "task", "question", "series", "number", "kind", "start", "rows"]


@given(
    st.sampled_from([MINES, STAIRS]),
    st.sampled_from([None, "move"]),
    st.dictionaries(st.sampled_from(KEYS), JSON, max_size=2),
    JSON,
)
def test_no_line_crashes_it_or_changes_how_many_questions_count(puzzle, task, noise, answer):
    line = puzzle | ADDRESS | {"answer": answer} | noise
    [scores] = score([line], [puzzle | ADDRESS], task=task)["scores"]
    assert scores["total"]["count"] == 1
    alone = score([line], task=task)
    assert sum(each["total"]["count"] for each in alone["scores"]) + len(alone["ignored"]) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: score(MINES), "the answers are a list of records, not a dict"),
        (lambda: score([], [MINES, AMBIGUOUS]), "puzzle 2: it is ambiguous"),
        (lambda: score([], [MINES], task="solve"), "solve does not apply to a minesweeper"),
        (lambda: score([], [MINES], task="play", every_round=True), "only a move"),
        (lambda: score([], every_round=True), "none was given"),
    ],
)
def test_a_bad_set_of_questions_is_refused(call, cause):
    with pytest.raises(Refusal, match=cause):
        call()
