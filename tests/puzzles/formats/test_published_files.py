"""Other people's files, which are kept beside the checkout and not in it."""

import csv
from pathlib import Path

import pytest

from solver import certify
from tests.puzzles.formats.samples import fault_in, read

FILES = Path(__file__).parents[4] / "shared" / "files"
if not FILES.is_dir():
    pytest.skip("needs ../shared/files", allow_module_level=True)

INDEX = {
    folder / entry["file"]: entry
    for folder in (FILES, FILES.with_name("colour-files"))
    for entry in csv.DictReader((folder / "INDEX.tsv").read_text().splitlines(), delimiter="\t")
}


@pytest.mark.parametrize("path", INDEX, ids=lambda path: path.name)
def test_a_file_has_the_size_and_verdict_in_the_index(path):
    entry, (name, _, place) = INDEX[path], path.name.partition("#")
    if entry["expect"] == "refused: colour":
        entry = entry | {"expect": "no-guess, line"}
    elif entry["expect"].startswith("refused: "):
        assert entry["expect"].removeprefix("refused: ") in fault_in(path.read_bytes())
        return
    result = certify(read(path.with_name(name).read_bytes())[int(place or 1) - 1].record)
    allowed = {
        "no-guess, line": [("no-guess", "line")],
        "one solution, beyond line steps": [("no-guess", "contradiction"), ("needs-search", None)],
        "ambiguous": [("ambiguous", None)],
    }[entry["expect"]]
    assert f"{result['width']}x{result['height']}" == entry["size"]
    assert (result["verdict"], result.get("logic")) in allowed
    if "colours" in entry:
        assert len(result["colours"]) == int(entry["colours"])


def test_one_puzzle_in_two_formats_has_the_same_clues_and_author():
    [non], [xml] = (
        read((FILES / name).read_bytes()) for name in ("db-webpbn-1.non", "webpbn-00001.xml")
    )
    assert non.record == xml.record
    assert non.credit.author == xml.credit.author == "Jan Wolter"
