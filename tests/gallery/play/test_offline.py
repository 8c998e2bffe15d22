"""What a device is given to keep."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from gallery.community.daily.models import Daily, today
from gallery.editing.curation.models import Collection, Member
from gallery.play import offline
from gallery.players.models import Player
from puzzles.models import Curation
from tests.playing import HTMX, entry_of, generated, win
from tests.routes.world import puzzle_fields

STATIC = r'(?:href|src)="(/static/[^"#]+\.(?:js|css|svg))'


def source_of(url):
    return Path(finders.find(url.removeprefix("/static/")))


def numbers_in(client, url):
    page = client.get(url, headers=HTMX).text
    return [int(number) for number in re.findall(r'<foothold-play[^>]*subject=".*?/(\d+)"', page)]


def test_the_worker_keeps_every_file_that_the_offline_page_and_a_board_need(client, series):
    pages = client.get("/offline/").text + client.get(entry_of(series).get_absolute_url()).text
    needed = set(re.findall(STATIC, pages))
    for url in offline.files():
        imported = re.findall(r'^import .*?"(\..+?)";', source_of(url).read_text(), re.MULTILINE)
        needed |= {urljoin(url, path) for path in imported}
    assert needed - set(offline.files()) == set()
    assert f'"release": "{offline.release()}"' in client.get("/worker.js").text


def test_the_manifests_icons_are_of_the_sizes_that_it_gives(client, db):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    sizes = {icon["sizes"]: Image.open(source_of(icon["src"])).size for icon in icons}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


def test_a_run_is_what_following_its_link_again_and_again_would_give(client, mines):
    win(client, entry_of(mines, 2))
    Curation.objects.create(series=mines, number=3, hidden=True)
    assert numbers_in(client, "/minesweeper/4x4/next/?after=3322&ahead=5") == [3323, 3324, 1, 4, 5]
    run = numbers_in(client, "/minesweeper/4x4/next/?grade=hard&after=9&ahead=3")
    for after, number in zip([9, *run], run, strict=False):
        followed = client.get(f"/minesweeper/4x4/next/?grade=hard&after={after}")
        assert followed.url == f"/minesweeper/4x4/{number}/?grade=hard"


@pytest.mark.parametrize("way", ["next/?status=nobody&", "level/?"])
def test_every_way_on_has_a_run_and_asking_for_one_makes_no_player(client, mines, way):
    assert len(set(numbers_in(client, f"/minesweeper/4x4/{way}ahead=42"))) > 30
    assert not Player.objects.exists()


def test_a_collections_run_goes_round_and_leaves_out_what_is_solved(client, mines):
    collection = Collection.objects.create(slug="few", title="Few")
    for position, number in enumerate([7, 5, 9, 3], 1):
        Member.objects.create(collection=collection, series=mines, number=number, position=position)
    win(client, entry_of(mines, 9))
    assert numbers_in(client, "/collections/few/next/?after=2&ahead=9") == [3, 7]
    assert sorted(numbers_in(client, "/collections/few/level/?ahead=9")) == [3, 5, 7]


def test_a_device_keeps_the_dailies_that_are_left_to_win_and_no_race(client, db):
    for slug in ("nonogram/6x6", "minesweeper/9x9-10"):
        daily = Daily.objects.create(day=today(), **puzzle_fields(generated(slug, 1)[0]))
    assert client.get("/daily/offline/").text.count("data-start=") == 2
    win(client, daily)
    kept = re.findall('<foothold-play .*?data-subject="(.*?)"', client.get("/daily/offline/").text)
    assert kept == [f"daily/nonogram/{today()}"]
