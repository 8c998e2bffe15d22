import io
import re

import pytest
from PIL import Image

from gallery.community.crowd.mosaics import helped_by
from gallery.play.templatetags.boards import thumbnail
from puzzles.models import Curation
from tests.community import client_of, crowd_solves, guest, hide, member, solve
from tests.playing import entry_of, stocked


def test_a_finished_section_keeps_its_mosaic_and_its_names(client, db):
    series, ada = stocked("nonogram/6x6", 4), member("ada")
    for player, number in ((ada, 1), (ada, 2), (member("shy", opted_out=True), 3)):
        solve(player, series, number)
    assert "3 solved, 1 to go" in client.get("/nonogram/6x6/section/1/").text
    hide(series, 4)
    page = client.get("/nonogram/6x6/section/1/")
    assert "Finished by" in page.text
    assert "shy" not in page.text
    mosaic = page.context["mosaic"]
    assert (mosaic.named, mosaic.unnamed_boards, len(mosaic.tiles)) == ([("ada", 2)], 1, 3)
    image = client.get(re.search(r'og:image" content="(.+?)"', page.text)[1])
    assert Image.open(io.BytesIO(image.content)).size == (1200, 630)


def test_a_titled_picture_is_in_the_mosaic_only_for_its_solver(client, nonograms):
    entry, page = entry_of(nonograms, 1), "/nonogram/4x4/section/1/"
    solve(ada := member("ada"), nonograms, 1)
    picture, preview = thumbnail(entry.game, entry.puzzle, True), client.get(f"{page}preview.png")
    assert picture in client.get(page).text
    Curation.objects.create(series=nonograms, number=1, secret_title="Duck")
    assert picture not in client.get(page).text
    assert picture in client_of(ada).get(page).text
    assert client_of(ada).get(f"{page}preview.png").content != preview.content


@pytest.mark.parametrize("page", ["0/", "35/", "999999999/", "35/preview.png"])
def test_there_is_no_section_outside_the_series(client, mines, page):
    assert client.get(f"/minesweeper/4x4/section/{page}").status_code == 404


@pytest.mark.slow
def test_the_map_leads_down_to_one_finished_section_among_253_096(client, every_nonogram):
    crowd_solves(every_nonogram, range(12_345_601, 12_345_701))
    url = "/nonogram/5x5/map/"
    for length, kind in ((26, "starred"), (100, "done"), (100, "done")):
        tiles = client.get(url).context["map"].tiles
        [tile] = [tile for tile in tiles if tile.solved]
        assert (len(tiles), tile.finished, kind in dict(tile.paths)) == (length, 1, True)
        url = tile.url
    assert url == "/nonogram/5x5/section/123457/"


def test_the_map_covers_the_series_and_leaves_out_hidden_puzzles(mines):
    for number in (1, 101, 102, mines.count):
        solve(player := guest(), mines, number)
    hide(mines, 102, 103)
    tiles = client_of(player).get("/minesweeper/4x4/map/?section=99&zoom=9").context["map"].tiles
    counts = [(tile.solved, tile.total) for tile in tiles]
    assert (counts[:3], counts[33:]) == ([(1, 100), (1, 98), (0, 100)], [(1, 24)])
    assert [tile.first for tile in tiles if "mine" in dict(tile.paths)] == [34]


def test_a_player_sees_the_sections_in_which_they_were_first(mines, nonograms):
    ada = member("ada")
    solve(guest(), mines, 201)
    solve(guest(), mines, 2)
    for series, number in ((mines, 1), (mines, 100), (nonograms, 101), (mines, 201)):
        solve(ada, series, number)
    assert helped_by(ada) == [(nonograms, 2, 1, 1, 100), (mines, 1, 2, 3, 100)]
    assert 'href="/nonogram/4x4/section/2/"' in client_of(ada).get("/me/").text
