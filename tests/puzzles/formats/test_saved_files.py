import gzip
import json

import pytest

from puzzles.formats import read_positions
from tests.puzzles.formats.samples import MINE, NONOGRAM, STARTED, TEXTS, read, record_in

SAVINGS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "blank lines around": lambda text: f"\n \n{text}\n\n",
    "a stray blank line": lambda text: text.replace("\n", "\n\n", 1),
    "double-spaced": lambda text: text.replace("\n", "\r\r\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
    "comment": lambda text: "# a small one\n" + text,
    "markdown fence": lambda text: f"```text\n{text}```\n",
    "upper case": str.upper,
    "dos end mark": lambda text: text + "\x1a",
    "gzipped": lambda text: gzip.compress(text.encode()),
}
TITLES = {
    "title": lambda text: "Cats\n" + text,
    "title and gap": lambda text: "Puzzle 12, from 2024\nby Ann\n\n" + text,
    "underlined title": lambda text: "My puzzle\n=========\n" + text,
    "windows-1252 title": lambda text: ("Café “noir”\n" + text).encode("windows-1252"),
}


@pytest.mark.parametrize("saving", SAVINGS | TITLES)
@pytest.mark.parametrize("sample", TEXTS)
def test_a_file_reads_the_same_however_it_was_saved(sample, saving):
    text, record = TEXTS[sample]
    if (sample, saving) == ("bare clues", "a stray blank line"):
        pytest.skip("blank lines are this format's only structure")
    assert record_in((SAVINGS | TITLES)[saving](text)) == record


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("indent", [None, 2])
def test_records_read_the_same_however_they_were_saved(indent, saving):
    text = "".join(json.dumps(record, indent=indent) + "\n" for record in (STARTED, NONOGRAM))
    assert [found.record for found in read(SAVINGS[saving](text))] == [STARTED, NONOGRAM]


@pytest.mark.parametrize("saving", SAVINGS | TITLES)
def test_a_position_reads_the_same_however_it_was_saved(saving):
    [found] = read((SAVINGS | TITLES)[saving](MINE), read_positions)
    assert (found.position.size, found.position.mines) == ((4, 3), 2)
    assert found.position.view == "01HH012H001F"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        'title "Café €5"\n' + TEXTS["non"][0],
        TEXTS["xml"][0].replace("<clues", "<title>Café €5</title><clues", 1),
        json.dumps(NONOGRAM | {"title": "Café €5"}, ensure_ascii=False),
    ],
    ids=["non", "xml", "json"],
)
def test_a_title_keeps_its_letters_in_any_encoding(text, encoding):
    [found] = read(text.encode(encoding))
    assert found.credit.title == "Café €5"
