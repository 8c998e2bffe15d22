"""What keys and profile codes mean must not hang on anything that a later release may change."""

import json
import shutil

import pytest

from solver.census import taking
from solver.core.grid import Size
from solver.core.profile import FIELD_BITS, Tag, bits_of, mask_after, mask_of, tags_in
from solver.games import GAMES
from tests.commands import ROOT, run_python

RELEASED_BITS = {
    "minesweeper": "counting one-one one-two one-two-one one-two-two-one subtraction chain "
    "mine-count",
    "nonogram": "full-line finished-line overlap punctuating glue gap-too-small joining splitting "
    "mercury out-of-reach line-analysis contradiction",
}


def in_a_changed_solver(tmp_path, file, changes, code):
    """What some code prints, as JSON, in a copy of the solver with one file changed, uncompiled."""
    shutil.copytree(ROOT / "solver", tmp_path / "solver", ignore=shutil.ignore_patterns("__pyc*"))
    source = tmp_path / "solver" / file
    for old, new in changes.items():
        assert old in source.read_text()
        source.write_text(source.read_text().replace(old, new))
    (tmp_path / "probe.py").write_text(f"import json\n{code}")
    result = run_python(tmp_path, tmp_path / "probe.py", NUMBA_DISABLE_JIT="1")
    assert result.status == 0, result.err
    return json.loads(result.out)


@pytest.mark.parametrize("slug", RELEASED_BITS)
def test_released_techniques_keep_their_bits_and_no_two_share_one(slug):
    techniques = GAMES[slug].techniques
    for bit, technique in enumerate(RELEASED_BITS[slug].split()):
        assert mask_of([technique], techniques) == 1 << bit
    assert len(set(bits_of(techniques))) == len(techniques)
    assert max(bits_of(techniques)) < FIELD_BITS["techniques"][1]


def test_a_technique_ranks_by_its_place_and_is_stored_by_its_bit():
    tags = first, added, last = [
        Tag(name, "", "", bit) for name, bit in zip("abc", (0, 2, 1), strict=True)
    ]
    assert tags_in(0b110, tags) == [added, last]
    assert [mask_after(tag, tags) for tag in (first, added, last)] == [0b110, 0b010, 0]


def test_a_new_easy_technique_is_not_graded_by_its_high_bit(tmp_path):
    anchor = '    Tag("overlap",'
    code = """
from solver.nonogram.engine.grading import grade_of
from solver.nonogram.techniques import TECHNIQUES
from solver.core.profile import mask_of
masks = [mask_of([slug], TECHNIQUES) for slug in ("new", "mercury", "contradiction")]
print(json.dumps([[mask, grade_of(mask, 1, 10)] for mask in masks]))
"""
    changes = {
        anchor: f'    Tag("new", "New", "", bit=12),\n{anchor}',
        '"overlap": 3,': '"overlap": 3, "new": 2,',
    }
    found = in_a_changed_solver(tmp_path, "nonogram/techniques.py", changes, code)
    assert found == [[1 << 12, 0], [1 << 8, 1], [1 << 11, 3]]


def test_larger_censuses_would_change_no_key_and_no_effort(tmp_path):
    code = """
from solver.games import GAMES
from solver.core.grid import Size
game = GAMES["minesweeper"]
start = game.surveyor.puzzle_of(Size(5, 5), 7 << 25 | 1 << 24).start
print(json.dumps([Size(6, 6).is_reserved, start, game.effort(Size(5, 5)), game.effort(Size(6, 6))]))
"""
    old, new = "MAX_CENSUS_CELLS = 25", "MAX_CENSUS_CELLS = 36"
    found = in_a_changed_solver(tmp_path, "core/limits.py", {old: new}, code)
    assert found == [True, [1, 2], "depth", "rounds"]


def test_each_census_has_its_profiles_pinned_beside_its_order(monkeypatch):
    assert taking.pinned_digests("profiles").keys() == taking.pinned_digests("orders").keys()
    monkeypatch.setitem(taking.pinned_digests("profiles"), "nonogram/3x3", "0" * 64)
    with pytest.raises(taking.WrongProfiles, match="nonogram/3x3"):
        taking.take_census(GAMES["nonogram"], Size(3, 3))
