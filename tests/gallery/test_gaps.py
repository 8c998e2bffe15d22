"""A series that has a gap in its numbers, and one that begins after a gap, work like any other."""

import json
import re

import pytest

from gallery.editing.curation.admin.collections import addresses_from
from gallery.learn.patterns import counting
from puzzles.catalogue import Shelf
from puzzles.models import Curation, Gap
from solver.core.limits import Refusal
from tests.commands import run
from tests.playing import HTMX, entry_of, stocked, win

SERIES = "minesweeper/9x9-10"


@pytest.fixture(params=[0, 2], ids=["gap first", "gap within"])
def numbers(request, db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    if request.param:
        Shelf(stocked(SERIES, request.param))
    Gap.objects.create(length=100_000)
    stocked(SERIES, 4)
    return [place + 100_000 * (place > request.param) for place in range(1, 5)]


def test_lists_counts_and_exports_pass_over_it(client, numbers):
    listed = client.get(f"/api/{SERIES}/").json()
    assert (listed["count"], [one["number"] for one in listed["results"]]) == (4, numbers)
    for options in ("", "--distinct --limit 4 --seed 1"):
        exported = run(f"export_puzzles {SERIES} {options}").out.splitlines()
        assert [json.loads(line)["number"] for line in exported] == numbers
    assert run(f"verify {SERIES} --jobs 1").out == f"{SERIES}: 4 checked, 0 failed\n"
    mapped = re.findall(rf"{SERIES}/(\d+)/", client.get("/sitemap.xml").text)
    assert [*map(int, mapped)] == numbers


def test_a_number_in_it_is_no_address(client, numbers):
    for page in (f"/{SERIES}/3/", f"/api/{SERIES}/100000/"):
        assert client.get(page).status_code == 404
    with pytest.raises(Refusal, match="1 to 100,004 with gaps, and no 100,000"):
        addresses_from(f"{SERIES}/100000-100004")
    assert [number for _, number in addresses_from(f"{SERIES}/100003-100004")] == numbers[2:]


def test_play_goes_on_across_it(client, numbers):
    series = stocked(SERIES, 4)
    Curation.objects.create(series=series, number=numbers[0], hidden=True)
    win(client, entry_of(series, numbers[1]))
    win(client, entry_of(series, numbers[3]))
    counting.refresh()
    unsolved = client.get(f"/{SERIES}/?status=nobody", headers=HTMX).context
    assert [card.entry.number for card in unsolved["cards"]] == [numbers[2]]
    assert "Section 1,001" in client.get(f"/{SERIES}/").text
    places = (f"/{SERIES}/?at={number}" for number in (50, numbers[3]))
    for page in ("/", "/me/", "/dataset/", "/patterns/", "/train/minesweeper/", *places):
        assert client.get(page).status_code == 200, page
