import gzip
import io
import json
import os
import tracemalloc
from itertools import islice
from pathlib import Path

import pytest

from puzzles.formats import MAX_FILE_BYTES, Credit, Fault, Found, read_positions, read_puzzles
from tests.puzzles.formats.samples import LAYOUT, NONOGRAM, STARTED, fault_in, read

CASES = Path(__file__).parents[2] / "cases"
LINE = json.dumps(NONOGRAM) + "\n"


def test_unknown_keys_are_dropped_and_the_credit_and_method_are_kept():
    extras = {"grade": "easy", "method": "repair", "title": "A\ncat\0", "license": "CC0"}
    [found] = read(json.dumps(STARTED | extras))
    credit = Credit(title="A cat", licence="CC0")
    assert found == Found(STARTED | {"method": "repair"}, credit, "file, line 1")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"kind": ', "not valid JSON at column 9"),
        ("words", "not valid JSON at column 1"),
        ("7", "must be a JSON object"),
        ("[1, 2]", "must be a JSON object"),
        ("{}", 'no "kind"'),
        ('{"kind": ["sudoku"]}', "choose minesweeper or nonogram"),
        (json.dumps(LAYOUT | {"rows": ["..*."]}), '"rows" has 1 entries'),
        (json.dumps(STARTED | {"title": []}), '"title" must be text'),
        (json.dumps(STARTED | {"width": 101}), "over the size limit"),
        (LINE.strip() * 2, "more after the record"),
        pytest.param('{"a":' + "[" * 100_000, "nested too deep", id="deep"),
        pytest.param('{"a":' + "9" * 5000 + "}", "number too long", id="long"),
    ],
)
def test_a_bad_line_is_named_and_the_others_are_still_read(bad, cause):
    first, good, third, last = read(f"{bad}\n{LINE}\n{bad}\n{LINE}")
    assert (first.place, third.place) == ("file, line 1", "file, line 4")
    assert cause in first.cause
    assert good.record == last.record == NONOGRAM


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_an_array_is_read_entry_by_entry(indent):
    first, second, third = read(json.dumps([STARTED, {"kind": "go"}, NONOGRAM], indent=indent))
    assert (first.record, type(second), third.record) == (STARTED, Fault, NONOGRAM)


def test_a_whole_number_may_be_written_with_a_point():
    [found] = read(json.dumps(STARTED | {"width": 4.0, "start": [2.0, 1.0]}))
    assert json.dumps(found.record) == json.dumps(STARTED)
    assert "whole numbers" in fault_in(json.dumps(STARTED | {"width": 4.5}))


def test_an_entry_of_an_array_is_placed_on_its_own_line():
    results = read(f"[\n{LINE.strip()},\n\n{LINE}]")
    assert [found.place for found in results] == ["file, line 2", "file, line 4"]


def test_an_array_that_is_cut_short_says_so_after_its_entries():
    found, fault = read(f"[\n{LINE}")
    assert found.record == NONOGRAM
    assert "cut short" in fault.cause


def test_a_slip_in_a_pretty_printed_record_names_its_line():
    text = json.dumps(STARTED, indent=2).replace('"height":', '"height"')
    assert fault_in(text).startswith("file, line 4: not valid JSON")


@pytest.mark.parametrize("content", ["", " \n\n", "\ufeff", "[]", gzip.compress(b"", mtime=0)])
def test_a_file_with_nothing_in_it_is_a_fault(content):
    assert fault_in(content) == "file: the file is empty"


def test_a_record_is_read_from_a_pipe_that_is_still_open():
    reading_end, writing_end = os.pipe()
    with os.fdopen(reading_end, "rb") as pipe, os.fdopen(writing_end, "wb", 0) as writer:
        writer.write(LINE.encode())
        assert next(read_puzzles(pipe, "-")).record == NONOGRAM


def test_the_stream_is_left_open():
    stream = io.BytesIO(LINE.encode())
    list(read_puzzles(stream, "file"))
    assert not stream.closed


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_lines_past_the_file_limit_stream_in_flat_memory(pack):
    line = json.dumps(NONOGRAM | {"note": os.urandom(10_000).hex()}).encode() + b"\n"
    count = 2 * MAX_FILE_BYTES // len(line)
    stream = io.BytesIO(pack(line * count))
    tracemalloc.start()
    try:
        found = sum(isinstance(result, Found) for result in read_puzzles(stream, "file"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == count
    assert peak < MAX_FILE_BYTES / 10


@pytest.mark.parametrize("opening", ["", "[", "{\n", LINE])
def test_a_gzip_bomb_is_refused_long_before_its_end(opening):
    stream = io.BytesIO(gzip.compress(opening.encode()) + gzip.compress(b" " * 2**20) * 2000)
    *_, fault = islice(read_puzzles(stream, "file"), 3)
    assert "over the limit of 10 MB" in fault.cause
    assert stream.tell() < len(stream.getvalue()) / 10


def test_a_gzip_file_that_is_cut_short_keeps_the_records_before_the_cut():
    *found, fault = read(gzip.compress(LINE.encode() * 50)[:-4])
    assert len(found) == 50
    assert "damaged or cut short" in fault.cause


def test_other_formats_are_limited_in_bytes_and_in_lines():
    assert "only JSON Lines and CSV may be longer" in fault_in(b"." * (MAX_FILE_BYTES + 1))
    assert "100,000 lines" in fault_in(b"*\n" * 100_001)


def test_a_stream_that_fails_is_a_fault(tmp_path):
    with (tmp_path / "file").open("wb") as unreadable:
        [fault] = read_puzzles(unreadable, "file")
    assert "cannot be read" in fault.cause


def test_a_fault_is_one_line_whatever_the_file_is_called():
    assert str(Fault("a\nb\x1b", "bad")) == "a b : bad"


def test_the_positions_of_the_cases_are_read():
    data = (CASES / "positions.jsonl").read_bytes()
    views = ["".join(json.loads(line)["view"]) for line in data.splitlines()]
    assert [found.position.view for found in read(data, read_positions)] == views
