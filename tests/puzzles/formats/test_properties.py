import gzip
import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzles.formats import WRITERS, Credit, Fault, read_positions
from solver.core.grid import Size
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import Nonogram
from tests.puzzles.formats.samples import MBF, MINE, NONOGRAM, PICTURE, STARTED, TEXTS, read

NONOGRAM_WRITERS = {writer.slug: writer for writer in WRITERS["nonogram"]}
GOOD_FILES = [
    *(text.encode() for text, _ in TEXTS.values()),
    MBF,
    MINE.encode(),
    b"P4\n4 3\n\xd0\x00\x70",
    NONOGRAM_WRITERS["png"].write(NONOGRAM, PICTURE, Credit()),
    json.dumps(STARTED).encode(),
    json.dumps([STARTED, NONOGRAM], indent=1).encode(),
    gzip.compress(json.dumps(NONOGRAM).encode(), mtime=0),
]
SCRAPS = [*'\n\r\0 ,./-:#*x019{}[]"<>&²٣İ\u2028', "====\n", "9" * 5000, "&#0;", "null", "rows\n"]

sides = st.integers(1, 6) | st.integers(1, 100)
credits = st.builds(Credit, *[st.text() | st.sampled_from(['"\n====\n', "</title>&copy;"])] * 4)


@st.composite
def grids(draw, symbols):
    """A size and its cells, with both symbols among them."""
    size, random = Size(draw(sides), draw(sides)), draw(st.randoms(use_true_random=True))
    density = draw(st.sampled_from([0.1, 0.5, 0.95]))
    cells = "".join(symbols[random.random() < density] for _ in range(size.area))
    assume(len(set(cells)) == 2)
    return size, cells


@st.composite
def damaged_files(draw):
    data = bytearray(draw(st.sampled_from(GOOD_FILES)))
    scraps = st.binary(max_size=3) | st.sampled_from(SCRAPS).map(str.encode)
    for _ in range(draw(st.integers(1, 4))):
        first = draw(st.integers(0, len(data)))
        data[first : first + draw(st.sampled_from([0, 1, 1, 5, 500]))] = draw(scraps)
    return bytes(data)


@pytest.mark.parametrize("writer", WRITERS["minesweeper"], ids=lambda writer: writer.slug)
@settings(max_examples=50)
@given(grids(".*"))
def test_a_written_board_reads_back(writer, grid):
    size, layout = grid
    record = Minefield(size, layout, divmod(layout.rindex("."), size.width)).record()
    [found] = read(writer.write(record, "", Credit()))
    if writer.slug in ("mbf", "grid"):
        del record["start"]
    assert found.record == record


@pytest.mark.parametrize("slug", NONOGRAM_WRITERS)
@settings(max_examples=50)
@given(grids("x#"))
def test_a_written_nonogram_reads_back(slug, grid):
    size, picture = grid
    record = Nonogram.from_picture(size, picture).record()
    [found] = read(NONOGRAM_WRITERS[slug].write(record, picture, Credit()))
    assert found.record == record


@pytest.mark.parametrize("slug", ["json", "non", "xml"])
@given(credits)
def test_peoples_text_stays_text(slug, credit):
    [found] = read(NONOGRAM_WRITERS[slug].write(NONOGRAM, PICTURE, credit))
    assert (found.record, found.credit.fields()) == (NONOGRAM, credit.fields())


@pytest.mark.parametrize("slug", NONOGRAM_WRITERS)
def test_a_nonogram_writer_spoils_exactly_when_it_shows_the_answer(slug):
    writer, record = NONOGRAM_WRITERS[slug], Nonogram.from_picture(Size(2, 2), "#xx#").record()
    files = {writer.write(record, answer, Credit()) for answer in ("#xx#", "x##x")}
    assert writer.spoils == (len(files) == 2)


@settings(max_examples=1500)
@given(damaged_files() | st.binary() | st.lists(st.sampled_from(SCRAPS)).map("".join))
def test_any_input_gives_valid_puzzles_or_one_line_faults(content):
    puzzles, positions = read(content), read(content, read_positions)
    assert puzzles
    assert positions
    for result in puzzles:
        if isinstance(result, Fault):
            assert len(str(result).splitlines()) == 1
        elif result.record["kind"] == "nonogram":
            assert Nonogram.from_record(result.record).record() == result.record
        else:
            start = divmod("".join(result.record["rows"]).index("."), result.record["width"])
            Minefield.from_record({"start": list(start)} | result.record)


@pytest.mark.parametrize("slug", NONOGRAM_WRITERS)
def test_every_download_of_a_picture_carries_its_credit_and_reads_back(slug):
    credit = Credit("Cat, 1", "Font Awesome (adapted)", "2024 Fonticons, Inc.", "CC-BY-4.0")
    data = NONOGRAM_WRITERS[slug].write(NONOGRAM, PICTURE, credit)
    assert all(text.encode() in data for text in credit)
    assert [found.record for found in read(data)] == [NONOGRAM]
