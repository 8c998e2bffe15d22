import json
import os

import numpy as np
import pytest

from puzzles.index import files
from puzzles.index.files import CensusFiles
from puzzles.models import Series
from puzzles.stores import CensusStore
from solver.core.grid import Size
from solver.games import GAMES


@pytest.fixture
def census(settings, tmp_path):
    settings.INDEX_DIR = tmp_path
    census = CensusFiles(GAMES["nonogram"], Size(3, 3))
    census.ensure()
    return census


def truncate(path):
    path.write_bytes(path.read_bytes()[:-10])


def flip_a_bit(path):
    contents = bytearray(path.read_bytes())
    contents[-1] ^= 1
    path.write_bytes(contents)


@pytest.mark.parametrize("name", ["manifest.json", *(f"{name}.npy" for name in files.ARRAYS)])
@pytest.mark.parametrize("damage", [truncate, flip_a_bit, lambda path: path.unlink()])
def test_a_damaged_file_is_noticed_and_rebuilt(census, name, damage):
    whole = (census.folder / name).read_bytes()
    damage(census.folder / name)
    assert not census.is_sound(thorough=True)
    census.ensure(thorough=True)
    assert (census.folder / name).read_bytes() == whole


def test_files_of_another_version_are_rebuilt(census, monkeypatch):
    monkeypatch.setattr(files, "VERSION", files.VERSION + 1)
    census.open()
    assert json.loads((census.folder / "manifest.json").read_text())["version"] == files.VERSION


def test_an_interrupted_build_leaves_nothing_that_looks_whole(census, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    flip_a_bit(census.folder / "order.npy")
    with monkeypatch.context() as patch:
        patch.setattr(np, "save", interrupt)
        with pytest.raises(KeyboardInterrupt):
            census.ensure(thorough=True)
    assert not census.is_sound()
    assert len(census.open()[1]) == 384


def test_sound_files_are_left_alone(census):
    before = (census.folder / "order.npy").stat().st_mtime_ns
    census.ensure(thorough=True)
    assert (census.folder / "order.npy").stat().st_mtime_ns == before


def test_a_mapped_census_is_kept_until_it_is_truncated_and_then_mapped_anew(census):
    series = Series(kind="nonogram", shape="3x3")
    before = CensusStore(series)
    last = before.puzzles([384])
    assert CensusStore(series).index is before.index
    os.truncate(census.folder / "order.npy", 200)
    assert CensusStore(series).puzzles([384]) == last
    assert census.is_sound(thorough=True)


def test_files_with_other_difficulties_than_are_pinned_are_not_sound(census, monkeypatch):
    monkeypatch.setitem(files.pinned_digests("groups"), "nonogram/3x3", "another")
    assert not census.is_sound()


def test_files_are_still_sound_if_their_manifest_lists_a_retired_array(census):
    path = census.folder / "manifest.json"
    manifest = json.loads(path.read_text())
    path.write_text(json.dumps(manifest | {key: [*manifest[key], 1] for key in ("bytes", "crc32")}))
    assert census.is_sound(thorough=True)
