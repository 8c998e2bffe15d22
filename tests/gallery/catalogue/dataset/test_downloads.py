import gzip
import hashlib
import io
import json

import pytest
from django.core.management import CommandError, call_command

from gallery.catalogue.dataset import downloads, refreshing
from gallery.catalogue.dataset.downloads import downloads_of, public_folder
from puzzles.export import lines
from puzzles.models import Curation
from tests.pictures import picture_series
from tests.playing import stocked


def make():
    call_command("make_downloads", stdout=io.StringIO())


def ask(client, series, extension="jsonl"):
    return client.get(f"/dataset/{series.slug}.{extension}.gz")


def fetched(client, series, extension="jsonl"):
    """What `FileSender` would send."""
    name = ask(client, series, extension).url.removeprefix(f"{downloads.ROUTE}/")
    return (public_folder() / name).read_bytes()


def numbers(client, series):
    text = gzip.decompress(fetched(client, series))
    return [json.loads(line)["number"] for line in text.splitlines()]


def hide(series, number):
    Curation.objects.get_or_create(series=series, number=number, hidden=True)


def test_a_missing_file_is_being_prepared_and_no_request_makes_it(client, mines):
    assert "Being prepared" in client.get("/dataset/").text
    response = ask(client, mines)
    assert (response.status_code, response["Retry-After"]) == (503, "60")
    assert not any(public_folder().iterdir())


def test_a_huge_file_is_made_only_once_someone_has_asked(client, mines, monkeypatch):
    monkeypatch.setattr(downloads, "SPREADSHEET_ROWS", mines.count)
    refreshing.refresh(lambda *progress: None)
    assert "Ask for JSON Lines" in client.get("/dataset/").text
    assert ask(client, mines).status_code == 503
    refreshing.refresh(lambda *progress: None)
    assert len(numbers(client, mines)) == mines.count


@pytest.mark.parametrize("extension", ["jsonl", "csv"])
def test_a_file_is_the_whole_export_with_its_size_and_checksum(client, mines, extension):
    make()
    data = fetched(client, mines, extension)
    call_command("export_puzzles", mines.slug, format=extension, stdout=(out := io.StringIO()))
    assert gzip.decompress(data).decode() == out.getvalue()
    page = client.get("/dataset/").text
    assert hashlib.sha256(data).hexdigest() in page
    assert f"{len(data) / 1024:.1f}\N{NO-BREAK SPACE}KB" in page
    assert "prepared" not in page


def test_hiding_a_puzzle_ends_the_offer_at_once_and_then_the_file(client, mines):
    make()
    old = set(public_folder().iterdir())
    hide(mines, 2)
    assert ask(client, mines).status_code == 503
    assert downloads.ROUTE not in client.get("/dataset/").text
    make()
    assert old.isdisjoint(public_folder().iterdir())
    assert numbers(client, mines)[:2] == [1, 3]


def test_a_file_is_stale_exactly_when_its_contents_would_change(client, mines):
    make()
    Curation.objects.create(series=mines, number=1, featured=True, note="Lovely")
    assert ask(client, mines).status_code == 302
    Curation.objects.update(licence="CC-BY-4.0")
    assert ask(client, mines).status_code == 503


def test_the_lasting_address_never_joins_two_editions(client, mines):
    make()
    lasting, file_url = f"/dataset/{mines.slug}.jsonl.gz", ask(client, mines).url
    blind = client.get(lasting, headers={"Range": "bytes=1000-"})
    assert (blind.status_code, file_url in blind.text) == (409, True)
    for safe in ({"Range": "bytes=0-999"}, {"Range": "bytes=1000-", "If-Range": '"tag"'}):
        assert client.get(lasting, headers=safe).url == file_url


def test_new_puzzles_reach_the_file(client, db):
    series = stocked("minesweeper/9x9-10", 2)
    make()
    stocked(series.slug, 3)
    make()
    assert numbers(client, series) == [1, 2, 3]


def test_a_current_file_is_left_alone_and_a_lost_one_comes_back_the_same(mines):
    make()
    kept, lost = (download.path for download in downloads_of(mines))
    written, data = kept.stat().st_mtime_ns, lost.read_bytes()
    lost.unlink()
    make()
    assert (kept.stat().st_mtime_ns, lost.read_bytes()) == (written, data)


def test_a_puzzle_hidden_after_it_was_written_is_never_published(client, mines, monkeypatch):
    monkeypatch.setattr(lines, "BULK_BATCH", 1000)
    stale = downloads_of(mines)[0]

    def curate(download, done):
        assert not stale.path.exists()
        hide(mines, 1)

    refreshing.refresh(curate)
    assert numbers(client, mines)[0] == 2


def test_a_series_too_long_for_a_spreadsheet_has_no_csv(client, every_nonogram):
    assert ask(client, every_nonogram, "csv").status_code == 404


def test_a_series_too_long_for_a_disk_has_no_file(client, mines, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_PUZZLES", mines.count - 1)
    make()
    assert not any(public_folder().iterdir())
    assert "Too long for a file" in client.get("/dataset/").text
    assert "export_puzzles minesweeper/4x4" in ask(client, mines).text


def test_each_address_has_a_checksum_under_its_own_name(client, mines):
    lasting = f"/dataset/{mines.slug}.csv.gz"
    assert client.get(f"{lasting}.sha256").status_code == 503
    make()
    digest, file = hashlib.sha256(fetched(client, mines, "csv")).hexdigest(), downloads_of(mines)[1]
    assert client.get(f"{lasting}.sha256").text == f"{digest}  4x4.csv.gz\n"
    assert file.checksum_path.read_text() == f"{digest}  {file.name}\n"
    page = client.get("/dataset/").text
    assert f'href="{file.file_url}"' in page
    assert f'href="{file.file_url}.sha256"' in page


@pytest.mark.parametrize("change", [{"secret_title": "Anteater"}, {"theme": "tales"}], ids=str)
def test_a_file_of_pictures_is_stale_when_a_title_or_theme_changes(client, db, change):
    series = picture_series()
    make()
    assert ask(client, series).status_code == 302
    Curation.objects.filter(number=1).update(**change)
    assert ask(client, series).status_code == 503


def test_a_download_never_fills_the_disk_and_a_stale_one_still_goes(mines, monkeypatch):
    make()
    hide(mines, 1)
    monkeypatch.setattr(refreshing, "ROOM_FOR_PLAY", 1 << 60)
    with pytest.raises(CommandError, match="too little room"):
        make()
    assert not any(public_folder().iterdir())
    assert not (public_folder().parent / "partial").exists()
