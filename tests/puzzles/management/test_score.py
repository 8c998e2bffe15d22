import gzip
import json

import pytest

import solver
from tests.commands import file_of, run, run_python
from tests.questions import BY_GUESSING, BY_LOGIC, MINES, PICTURE, STAIRS
from tests.records import BOARD


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file_of(tmp_path / "puzzles", MINES, BOARD)
    return tmp_path


def test_it_prints_a_table_and_names_each_bad_line(folder):
    good = MINES | {"answer": BY_LOGIC}
    file_of(folder / "answers", good, '{"cut": ', BOARD | {"answer": ["dig A1"]}, good)
    result = run("score answers")
    assert result.status == 0
    assert [" ".join(line.split()) for line in result.out.splitlines()[:2]] == [
        "minesweeper: play count score won-by-logic won-by-guessing lost unfinished malformed",
        "submitted only 3 33.3% 1 0 0 0 2",
    ]
    assert all(f"by {name}" in result.out for name in ("grade", "difficulty", "technique"))
    assert "Lines that were ignored: 1 repeated" in result.out
    assert [line.split(": ")[:3] for line in result.err.splitlines()[:3]] == [
        ["answers, line 2", "malformed", "not valid JSON at column 8"],
        ["answers, line 3", "malformed", "move 1"],
        [
            "answers, line 4",
            "repeated",
            "only the first answer to a question counts, which is at answers, line 1",
        ],
    ]


def test_its_json_is_the_librarys_report(folder):
    answers = [MINES | {"answer": BY_GUESSING}]
    (folder / "answers").write_bytes(gzip.compress(json.dumps(answers, indent=2).encode()))
    printed = run("score answers --puzzles puzzles --json").records
    assert printed == [solver.score(answers, [MINES, BOARD])]


def test_questions_hold_no_layout_and_can_be_answered_as_they_are(folder):
    questions = run("score puzzles --questions --every-round").records
    told = {"question", "task", "kind", "width", "height", "start", "mines", "view"}
    assert all(question.keys() == told for question in questions)
    file_of(folder / "answers", questions[0] | {"answer": "flag C1"})
    [report] = run("score answers --puzzles puzzles --every-round --json").records
    total = report["scores"][0]["total"]
    assert (total["count"], total["results"]["proved"]) == (len(questions), 1)


def test_answers_to_another_task_get_a_few_lines_and_the_options_to_check(folder):
    questions = run("score puzzles --questions --every-round").records
    file_of(folder / "answers", *(each | {"answer": "flag C1"} for each in 5 * questions))
    *named, advice = run("score answers --puzzles puzzles").err.splitlines()
    assert len(named) == 3
    assert advice.startswith(f"{5 * len(questions)} answers are stray. Give the --task and")


@pytest.mark.parametrize("options", ["--json", "--json --every-round"])
def test_a_baselines_details_are_answers_that_earn_its_score(folder, options):
    file_of(folder / "puzzles", MINES, BOARD, STAIRS)
    baseline = run(f"score puzzles --baseline random --seed 4 --details answers {options}")
    assert run(f"score answers --puzzles puzzles {options}") == baseline._replace(err="")
    assert len(baseline.records[0]["scores"]) == 2


def test_a_run_that_fails_leaves_earlier_details_alone(folder):
    (folder / "details").write_text("earlier")
    assert run("score nowhere --details details").status == 1
    assert (folder / "details").read_text() == "earlier"


def test_it_reads_parquet(folder):
    pyarrow = pytest.importorskip("pyarrow")
    parquet = pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.Table.from_pylist([STAIRS | {"answer": PICTURE}]), "answers")
    assert run("score answers --json").records[0]["scores"][0]["total"]["score"] == 1
    parquet.write_table(pyarrow.Table.from_pylist([STAIRS | {"answer": b"#"}]), "bytes")
    assert "bytes, row 1: malformed" in run("score bytes --details details").err
    (folder / "cut").write_bytes((folder / "answers").read_bytes()[:50])
    assert "cut: the Parquet file cannot be read" in run("score cut").last_message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere --puzzles puzzles", "nowhere: the file cannot be opened"),
        ("text", "text: the file is not JSON Lines"),
        ("broken", "broken: no line could be scored"),
        ("puzzles --puzzles broken", 'broken, line 1: the record has no "kind"'),
        ("puzzles --every-round", "--every-round needs --puzzles"),
        ("puzzles --details ./puzzles", "would overwrite"),
        ("- --puzzles -", "cannot both be standard input"),
    ],
)
def test_what_cannot_be_scored_fails_with_its_cause(folder, arguments, cause):
    file_of(folder / "text", "Dear Ann")
    file_of(folder / "broken", {"answer": 1})
    result = run(f"score {arguments}")
    assert (result.status, result.out) == (1, "")
    assert cause in result.last_message


def test_it_reads_standard_input_and_needs_no_database(folder):
    nowhere = f"sqlite:///{folder}/no/such/folder/db"
    line = json.dumps(MINES | {"answer": BY_LOGIC})
    result = run_python(folder, "manage.py", "score", "-", stdin=line, DATABASE_URL=nowhere)
    assert (result.status, "100.0%" in result.out) == (0, True)


def test_the_report_itself_says_whether_omitted_questions_count(folder):
    file_of(folder / "answers", MINES | {"answer": BY_LOGIC})
    for options, counted in (("", False), ("--puzzles puzzles", True)):
        [figures] = run(f"score answers --json {options}").records
        assert figures["scores"][0]["counts_omitted"] is counted
        assert ("omitted questions are not" in run(f"score answers {options}").out) is not counted
