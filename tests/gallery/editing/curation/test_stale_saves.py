"""Two curators with the same page open."""

from html.parser import HTMLParser

import pytest

from gallery.editing.curation import collecting
from gallery.editing.curation.models import Collection, Draft, Report
from puzzles.models import Curation
from tests.curating import (
    DRAFTS,
    PUZZLES,
    act,
    collection_of,
    json_lines,
    numbers_in,
    said,
    upload,
)
from tests.playing import generated

SEVEN = f"{PUZZLES}minesweeper/4x4/7/change/"
COLLECTIONS = "/admin/curation/collection/"


class Filled(HTMLParser):
    """What a browser would send from a page's fields."""

    def __init__(self, response):
        super().__init__()
        self.data, self._name = {}, None
        self.feed(response.text.replace("\r\n", "\n").replace("\n", "\r\n"))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("textarea", "select"):
            self._name = given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self._name] = given["value"]
        elif tag == "input" and "name" in given and given["type"] != "submit":
            if given["type"] != "checkbox":
                self.data[given["name"]] = given.get("value", "")
            elif "checked" in given:
                self.data[given["name"]] = "on"

    def handle_data(self, data):
        if self._name and self.lasttag == "textarea":
            self.data[self._name] = data.removeprefix("\r\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._name = None


def opened(client, url):
    page = Filled(client.get(url)).data
    return lambda **changes: client.post(url, page | changes, follow=True)


@pytest.mark.parametrize("curated", [False, True])
def test_a_stale_page_neither_unhides_a_puzzle_nor_wipes_its_credit(curator, mines, curated):
    if curated:
        Curation.objects.create(series=mines, number=7, note="Two\nlines")
    save = opened(curator, SEVEN)
    act(curator, f"{PUZZLES}browse/minesweeper/4x4/", "hide", [7])
    opened(curator, SEVEN)(author="Ada")
    words = said(save(title="Kite"))
    row = Curation.objects.get()
    assert (row.hidden, row.author, row.title) == (True, "Ada", "Kite")
    assert "Someone changed Hidden and Author" in words


def test_a_field_that_both_changed_is_replaced_only_on_a_second_save(curator, mines):
    save = opened(curator, SEVEN)
    opened(curator, SEVEN)(author="Ada", hidden="on")
    asked = save(author="Bo", title="Kite")
    assert "Someone changed this to “Ada”" in asked.text
    assert Curation.objects.get().author == "Ada"
    curator.post(SEVEN, Filled(asked).data)
    row = Curation.objects.get()
    assert (row.hidden, row.author, row.title) == (True, "Bo", "Kite")


def test_a_fresh_page_can_unhide_and_clear(curator, mines):
    Curation.objects.create(series=mines, number=7, hidden=True, note="Two\nlines")
    opened(curator, SEVEN)(hidden="", note="")
    assert Curation.objects.values_list("hidden", "note").get() == (False, "")


def test_a_stale_draft_keeps_newer_credit(curator):
    upload(curator, new=json_lines(generated("nonogram/6x6", 1)[0].record))
    url = f"{DRAFTS}{Draft.objects.get().pk}/change/"
    save = opened(curator, url)
    opened(curator, url)(licence="CC BY 4.0")
    save(title="Kite", _publish="yes")
    assert Curation.objects.values_list("title", "licence").get() == ("Kite", "CC BY 4.0")


def test_a_stale_collection_stays_private_and_brings_back_no_removed_puzzle(curator, mines):
    picks = collection_of(mines, [1, 2, 3])
    save = opened(curator, f"{COLLECTIONS}{picks.pk}/change/")
    Collection.objects.update(public=False)
    collecting.arrange(picks, [(mines, 1), (mines, 3)])
    save(puzzles="minesweeper/4x4/3, 2, 1")
    assert (Collection.objects.get().public, numbers_in(picks)) == (False, [3, 1])


def test_a_stale_list_of_collections_publishes_none(curator, mines):
    collection_of(mines, [1])
    save = opened(curator, COLLECTIONS)
    Collection.objects.update(public=False)
    save(**{"form-0-position": 9, "_save": "Save"})
    assert Collection.objects.values_list("position", "public").get() == (9, False)


def test_a_stale_report_is_not_reopened(curator, mines):
    report = Report.objects.create(series=mines, number=1, reason="other")
    save = opened(curator, f"/admin/curation/report/{report.pk}/change/")
    Report.objects.update(status="resolved")
    save(status="open")
    assert Report.objects.get().status == "resolved"
