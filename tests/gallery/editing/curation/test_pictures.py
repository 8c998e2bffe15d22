"""Curators adding to the pictures, and looking after them."""

import pytest

from gallery.editing.curation.models import Draft
from puzzles.catalogue import entry_at
from puzzles.models import Series
from puzzles.publishing import publish
from tests.commands import file_of, run
from tests.curating import DRAFTS, PUZZLES, act, collection_of, json_lines, numbers_in, upload
from tests.pictures import picture_series
from tests.playing import entry_of, generated, stocked
from tests.records import BOARD


@pytest.fixture
def pictures(db):
    return picture_series()


@pytest.fixture(scope="module")
def kite():
    return generated("nonogram/7x11", 2)[1].record | {"title": "Kite", "author": "Ada"}


def published(curator, record, **fields):
    upload(curator, new=json_lines(record))
    return act(curator, DRAFTS, "publish", [Draft.objects.get().pk], **fields)


def test_a_drawing_of_an_odd_size_joins_the_pictures_and_makes_no_series(curator, pictures, kite):
    assert "nonogram/pictures/4" in published(curator, kite)
    entry = entry_at("nonogram/pictures/4")
    assert (entry.title, entry.revealed_title, entry.theme) == ("", "Kite", "other")
    assert Series.objects.get() == pictures


@pytest.mark.parametrize(
    ("has_series", "title", "destination", "address"),
    [
        (True, "Kite", "", "nonogram/7x11/2"),
        (True, "Kite", "play", "nonogram/pictures/4"),
        (False, "Kite", "size", "nonogram/7x11/1"),
        (False, "", "", "nonogram/7x11/1"),
    ],
)
def test_where_a_draft_goes(curator, pictures, kite, has_series, title, destination, address):
    if has_series:
        stocked("nonogram/7x11", 1)
    assert address in published(curator, kite | {"title": title}, destination=destination)


@pytest.mark.parametrize("title", ["", "Kite"])
def test_a_curator_is_told_of_a_picture_that_has_no_title(curator, pictures, kite, title):
    said = published(curator, kite | {"title": title}, destination="play")
    assert ("has no title" in said) == (not title)


def test_a_theme_is_chosen_on_the_drafts_own_page(curator, pictures, kite):
    upload(curator, new=json_lines(kite))
    url = f"{DRAFTS}{Draft.objects.get().pk}/change/"
    assert 'name="destination"' in curator.get(url).text
    curator.post(url, {"title": "Box kite", "destination": "play", "_publish": "1"})
    entry = entry_at("nonogram/pictures/4")
    assert (entry.revealed_title, entry.theme) == ("Box kite", "play")


def test_a_saved_series_and_collection_are_used_when_the_draft_is_published(
    curator, pictures, kite
):
    picks = collection_of(stocked("nonogram/7x11", 1), [])
    upload(curator, new=json_lines(kite))
    draft = Draft.objects.get().pk
    url = f"{DRAFTS}{draft}/change/"
    curator.post(url, {"title": "Kite", "destination": "play", "collection": picks.pk})
    assert '<option value="play" selected>' in curator.get(url).text
    act(curator, DRAFTS, "publish", [draft])
    entry = entry_at("nonogram/pictures/4")
    assert (entry.title, entry.revealed_title, entry.theme) == ("", "Kite", "play")
    assert numbers_in(picks) == [4]


def test_a_game_without_pictures_is_refused_a_theme(curator, pictures):
    record = generated("minesweeper/9x9-10", 1)[0].record
    assert "Minesweeper has no series of pictures" in published(curator, record, destination="play")
    assert Draft.objects.exists()


def test_a_picture_is_a_duplicate_wherever_it_is_offered(curator, pictures):
    [again] = generated("nonogram/9x6", 1)
    [receipt] = upload(curator, new=json_lines(again.record)).context["receipts"]
    assert receipt.address == publish([again])[0].address == "nonogram/pictures/2"
    assert Series.objects.get() == pictures


def test_a_curator_renames_a_picture_and_the_title_stays_secret(curator, pictures):
    url = f"{PUZZLES}nonogram/pictures/1/change/"
    assert 'value="Aardvark"' in curator.get(url).text
    curator.post(url, {"secret_title": "Anteater", "theme": "nature", "title": "Anteater"})
    entry = entry_of(pictures)
    assert (entry.title, entry.revealed_title, entry.theme) == ("", "Anteater", "nature")
    assert "Anteater" in curator.get(f"{PUZZLES}?q=anteater&o=3").text


def test_the_curators_list_is_filtered_by_theme(curator, pictures):
    page = curator.get(f"{PUZZLES}browse/nonogram/pictures/?theme=food").text
    assert "Baguette" in page
    assert "Aardvark" not in page


def test_the_command_imports_pictures(pictures, kite, tmp_path):
    result = run("import_puzzles --pictures play", file_of(tmp_path / "new", kite, BOARD))
    assert "added as nonogram/pictures/4" in result.out
    assert "the catalogue has no minesweeper/pictures" in result.err
    entry = entry_at("nonogram/pictures/4")
    assert (entry.title, entry.revealed_title, entry.theme) == ("", "Kite", "play")
