import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.addresses import Run, address_in, runs_in
from solver.core.limits import Refusal

SERIES = "nonogram/15x15"


@pytest.mark.parametrize(
    "text",
    [
        "nonogram/15x15/2001",
        "nonogram/15x15/2,001",
        "nonogram/15x15/#2,001",
        " Nonogram/15×15/2,001/ ",
        "(see nonogram/15x15/2,001).",
        "https://example.com:8000/nonogram/15x15/2001/?grade=easy&at=7#main",
        "/collections/top-10/nonogram/15x15/2001/",
        "/admin/puzzles/curation/nonogram/15x15/2001/change/",
        "/nonogram/15x15/2001/preview.png",
    ],
)
def test_an_address_is_read_as_the_site_prints_or_links_it(text):
    assert address_in(text) == Run(SERIES, 2001, 2001)


@pytest.mark.parametrize("series", ["colour-nonogram/5x5", "minesweeper/30x16-99"])
@pytest.mark.parametrize("before", ["", "https://example.com/"])
def test_hyphens_belong_to_the_series(series, before):
    assert address_in(f"{before}{series}/7") == Run(series, 7, 7)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,2,3", [1, 2, 3]),
        ("1, 200, 3", [1, 200, 3]),
        ("1,200", [1200]),
        ("1001,200", [1001, 200]),
        ("1 2;3\n#4", [1, 2, 3, 4]),
        ("4-6", [4, 5, 6]),
        ("4 – 6, 9", [4, 5, 6, 9]),
        ("4..5,8-9", [4, 5, 8, 9]),
        ("999-1,001", [999, 1000, 1001]),
        (f"1,{SERIES}/2/,{SERIES}/3", [1, 2, 3]),
    ],
)
def test_lists_and_ranges_keep_their_tail(text, numbers):
    assert [number for run in runs_in(f"{SERIES}/{text}") for number in run.numbers] == numbers


def test_a_bare_number_is_of_the_series_before_it():
    assert [run.series for run in runs_in("a/5x5/1 2 b/6x6/3 4")] == ["a/5x5"] * 2 + ["b/6x6"] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("998,999,1000", "could group thousands or part a list"),
        ("9-4", "runs backwards"),
        ("2.001", "not an address"),
        ("2 001", "not an address"),
        ("1/2", "not an address"),
        ("1-", "not an address"),
        ("1 to 9", "not an address"),
        ("12abc", "not an address"),
        (f"1+{SERIES}/2", "not an address"),
        (f"1/{SERIES}/2", "not an address"),
        ("", "not an address"),
    ],
)
def test_what_cannot_be_understood_whole_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        runs_in(f"{SERIES}/{text}")


@pytest.mark.parametrize("text", ["1,2", "1-2", "1 and 2"])
def test_several_puzzles_are_refused_where_one_is_needed(text):
    with pytest.raises(Refusal, match="names 2 puzzles"):
        address_in(f"{SERIES}/{text}")


@given(st.lists(st.integers(1, 999_999_999), min_size=1), st.sampled_from(["{}", "{:,}", "#{:,}"]))
def test_any_list_reads_back_as_it_was_printed(numbers, style):
    text = f"{SERIES}/" + ", ".join(map(style.format, numbers))
    assert runs_in(text) == [Run(SERIES, number, number) for number in numbers]
