"""Each predicate, on an example and a near miss. Brute force finds the step in every drawing."""

import re
from pathlib import Path

import pytest

from solver.minesweeper.patterns.named import BY_SLUG, PATTERNS, patterns_of
from solver.minesweeper.patterns.shapes import Sighting, StepShape
from tests.drawings import claimed, numbers_of, patterns_in, proved, turned_and_mirrored

# By name: an example, and a step that differs from it in one respect. A pair has its mines left.
CASES = {
    "B1": ("mm/2.", "ss/0."),
    "B2": ("Fs/1s", "Fm/2."),
    "1-1": ("1H/1H/.s", "HHs/11s"),
    "1-1+": (".1H/.1H/sss", "HHs/11s/.Hs"),
    "1-2": ("1H/2H/.m", ".s/1H/2H/.m"),
    "1-2+": (".1H/.4H/mmm", "HHm/12."),
    "1-2C": (".s/1H/2H/.m", "mH.s/.21s/.H.s"),
    "1-2C+": ("..s/.1H/.4H/mmm", ".1H/.4H/mmm"),
    "1-1R": ("HHs/22./F..", "HHs/11."),
    "1-2R": ("HHm/13./..F", "HHm/12."),
    "1-2-1": (".s/1m/2s/1m/.s", "sHHmH/.122."),
    "1-2-1R": ("smsms/.122./....F", "smsms/.121."),
    "1-2-2-1": (".s/1s/2m/2m/1s/.s", "sHHmHH/.1222."),
    "Hole": ("H.s/11s/.Hs", "1H/H1/.s"),
    "H1": (".Hs/11s/.Hs", "H.s/11s/.Hs"),
    "H2": ("H.s/11s/H.s", ".Hs/11s/.Hs"),
    "H3": (".Hss/1H1s/...s", ".Hss/1H1s/.H.s"),
    "Triangle": ("HHs/22s/.Hs", ".Hs/1H1/.Hs"),
    "T1": ("HHs/11s/.Hs", "HHs/11s/HHs"),
    "T2": ("mHHs/.21s/..Hs", "mHHs/m31s/..Hs"),
    "T3": ("mHHs/.32s/..Hs", "mHHs/.32s/.HHs"),
    "T4": ("sss/H2H/H4./m.m", "sss/H2H/H5./mmm"),
    "T5": ("mH.s/.21s/.H.s", ".Hm/1H2"),
    "1-3-1 corner": ("...s/..1H/.13H/sHHm", "...s/..1H/.12H/sHH."),
    "2-2-2 corner": ("...m/..2H/.22H/mHHs", "m.HHHm/.2H22."),
    "1>2<1": (".1H21./ssHHHs", "..1H/.12H/.HHs"),
    "Dependency chain": ("1H2H2H1s/.H.H.H..", "1H2H1s/.H.H.."),
    "T-pattern": (".H.m/.13H/1H2H/.Hss", ".H../.12H/1H2H/.Hss"),
    "Mine counting": (("1Hs/.Hs", 1), ("s1m1s", 1)),
    "Combinations": (("s1m1s", 1), ("1Hs/.Hs", 1)),
}
RELEASED_BITS = (
    "b1 b2 one-one one-one-plus one-two one-two-plus one-two-c one-two-c-plus one-one-r one-two-r "
    "one-two-one one-two-one-r one-two-two-one hole h1 h2 h3 triangle t1 t2 t3 t4 t5 "
    "one-three-one-corner two-two-two-corner two-between-ones dependency-chain t-pattern "
    "mine-counting combinations"
)


def in_every_orientation(case):
    drawing, mines_left = (case, None) if isinstance(case, str) else case
    assert proved(drawing, numbers_of(drawing), mines_left) == claimed(drawing)
    for rows in turned_and_mirrored(drawing.split("/")):
        yield patterns_in("/".join(rows), mines_left)


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.slug)
def test_a_pattern_holds_of_its_example_and_not_of_its_near_miss(pattern):
    example, near_miss = CASES[pattern.name]
    assert all(pattern.slug in found for found in in_every_orientation(example))
    assert not any(pattern.slug in found for found in in_every_orientation(near_miss))


def test_every_name_is_a_pattern_and_keeps_its_stored_bit():
    assert {pattern.name for pattern in PATTERNS} == CASES.keys()
    slugs = RELEASED_BITS.split()
    assert [BY_SLUG[slug].bit for slug in slugs] == list(range(len(slugs)))
    assert len({pattern.bit for pattern in PATTERNS}) == len(PATTERNS)


@pytest.mark.parametrize("name", ["1-1+", "H1", "H3", "T2", "T5", "2-2-2 corner", "T-pattern"])
def test_a_step_goes_by_its_most_particular_name(name):
    shape = StepShape.from_drawing(CASES[name][0])
    assert patterns_of(Sighting(len(shape.numbers), shape))[-1].name == name


def test_the_manual_publishes_each_definition_word_for_word():
    manual = (Path(__file__).parents[4] / "docs/researcher/patterns.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z0-9-]+)` \| (.+) \| (.+) \|$", manual, re.MULTILINE)
    assert rows == [(pattern.slug, pattern.name, pattern.idea) for pattern in PATTERNS]
