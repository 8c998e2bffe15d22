import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from PIL import Image, ImageColor

from puzzles.models import Curation
from puzzles.opengraph import INKS, preview
from solver.core.grid import Size
from solver.games import GAMES
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import Nonogram
from tests.playing import entry_of, win


def tag(response, name):
    return re.search(f'property="og:{name}" content="([^"]*)"', response.text)[1]


def drawn(slug, puzzle):
    game = GAMES[slug]
    return preview(game.looks.sketch(puzzle, game.rules.start(puzzle)), "Kicker", "Title", "hard")


def test_a_puzzles_page_names_a_picture_that_anyone_may_cache(client, series):
    page = client.get(entry_of(series, 7).get_absolute_url() + "?grade=easy")
    assert tag(page, "url") == f"http://testserver/{series.slug}/7/"
    assert tag(page, "title") == f"{series}, No. 7"
    response = client.get(tag(page, "image"))
    image = Image.open(io.BytesIO(response.content))
    assert image.format == "PNG"
    assert image.size == (int(tag(page, "image:width")), int(tag(page, "image:height")))
    assert "public" in response["Cache-Control"]
    assert "Cookie" not in response["Vary"]
    assert settings.SESSION_COOKIE_NAME not in client.cookies


def test_a_title_stays_text_in_the_tags(client, mines):
    Curation.objects.create(series=mines, number=1, title='"><b>')
    assert tag(client.get(f"/{mines.slug}/1/"), "title") == "&quot;&gt;&lt;b&gt;"


def test_the_picture_is_the_same_for_someone_who_has_solved_the_puzzle(client, nonograms):
    url = f"/{nonograms.slug}/1/preview.png"
    before = client.get(url).content
    win(client, entry_of(nonograms))
    assert client.get(url).content == before


def test_the_picture_shows_the_start_and_no_covered_mine():
    one = Minefield(Size(4, 3), "..*...*...**", (0, 0))
    assert drawn("minesweeper", one) == drawn("minesweeper", replace(one, layout="..**..*...*."))
    assert drawn("minesweeper", one) != drawn("minesweeper", replace(one, layout="..*.......**"))


def test_a_hidden_puzzle_has_no_picture_even_in_a_cache(client, mines):
    url = f"/{mines.slug}/1/preview.png"
    kept = client.get(url)
    assert kept["Cache-Control"] == "public, no-cache"
    asking = {"If-None-Match": kept["ETag"]}
    assert client.get(url, headers=asking).status_code == 304
    Curation.objects.create(series=mines, number=1, hidden=True)
    assert client.get(url, headers=asking).status_code == 404


@pytest.mark.parametrize("size", [Size(100, 100), Size(100, 1), Size(1, 100)], ids=str)
def test_the_largest_and_thinnest_boards_are_drawn(size):
    puzzle = Nonogram.from_picture(size, ("#x#" * size.area)[: size.area])
    image = Image.open(io.BytesIO(drawn("nonogram", puzzle)))
    colours = {colour for _, colour in image.getcolors(1 << 24)}
    assert ImageColor.getrgb(INKS["paper"]) in colours


def test_the_inks_are_those_of_the_light_theme():
    theme = Path(finders.find("gallery/css/theme.css")).read_text()
    light = dict(re.findall(r"--([\w-]+): var\(--light, (#\w+)", theme))
    assert INKS.items() <= light.items()
