"""No test can run Safari 16.4, so the site's files are read for what it lacks."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
LACKS = {
    "css": r"light-dark\(|:popover-open|@starting-style|@scope|\b(?:rgb|hsl|oklch)\(from",
    "js": r"Popover\(|\.groupBy\(|withResolvers|ariaDescription|checkVisibility|URL\.canParse",
    "html": r"\spopover(?:target)?[\s=>]",
}


def sources(suffix):
    folders = (ROOT / name for name in ("gallery", "puzzles", "templates"))
    found = {path: path.read_text() for one in folders for path in one.rglob(f"*.{suffix}")}
    assert found
    return found


def nests(css):
    """Whether a rule lies within another that is no at-rule."""
    within = []
    for head, brace in re.findall(r"([^{}]*)([{}])", re.sub(r"(?s)/\*.*?\*/", "", css)):
        if brace == "}":
            within.pop()
        elif all(within):
            within.append(head.strip().startswith("@"))
        else:
            return True
    return False


@pytest.mark.parametrize("suffix", LACKS)
def test_nothing_that_it_lacks_is_used(suffix):
    found = {path: re.findall(LACKS[suffix], text) for path, text in sources(suffix).items()}
    assert {path: uses for path, uses in found.items() if uses} == {}


def test_no_stylesheet_nests_its_rules():
    assert nests("a { b { color: red } }")
    assert [path for path, text in sources("css").items() if nests(text)] == []
