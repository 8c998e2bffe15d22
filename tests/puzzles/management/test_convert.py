import pytest

from tests.commands import run
from tests.images import BOOT, SWITCH, phone_photo, saved, shades_of


def test_each_image_gives_a_record_that_certify_agrees_with(tmp_path):
    (photo := tmp_path / "boot.jpg").write_bytes(phone_photo(BOOT, scale=100))
    result = run("convert --size 6", photo)
    [record] = result.records
    assert (result.status, record["solution"], record["changed"]) == (0, BOOT, [])
    (records := tmp_path / "boot.jsonl").write_text(result.out)
    [certified] = run("certify", records).records
    for key in ("verdict", "grade", "difficulty", "row_clues", "family"):
        assert certified[key] == record[key]


def test_the_changed_cells_are_listed_and_shown(tmp_path):
    (image := tmp_path / "switch.png").write_bytes(saved(shades_of(SWITCH, scale=1, margin=0)))
    result = run("convert --show", image)
    [record] = result.records
    [(row, column)] = record["changed"]
    assert record["solution"][row][column] != SWITCH[row][column]
    assert result.err.splitlines()[row][2 * column] in "+-"
    assert result.last_message == f"{image}: cells changed: {'ABCD'[column]}{row + 1}"


def test_a_bad_file_is_named_and_stops_no_other(tmp_path):
    (good := tmp_path / "good.png").write_bytes(saved(shades_of(BOOT)))
    (bad := tmp_path / "bad.png").write_text("a cat")
    result = run("convert --size 12x12", bad, good)
    assert (result.status, [record["height"] for record in result.records]) == (1, [12])
    assert result.err.startswith(f"{bad}: the file is not a PNG")


@pytest.mark.parametrize("size", ["0", "101", "5x", "big"])
def test_a_bad_size_is_refused(size):
    result = run(f"convert --size {size} any.png")
    assert result.status
    assert "--size" in result.err
