import pytest

from gallery.catalogue.packs.emblems import emblem
from puzzles.formats import Credit
from puzzles.importing import store
from puzzles.models import Curation, Theme
from tests.pictures import picture_series
from tests.playing import entry_of, generated, win

ANIMALS = "/nonogram/packs/animals/"


@pytest.fixture
def pictures(db):
    return picture_series()


def tiles(client):
    return [(tile.entry.number, tile.solved) for tile in client.get(ANIMALS).context["tiles"]]


def test_a_pack_runs_from_its_smallest_picture_and_a_win_uncovers_one(client, pictures):
    store([(generated("nonogram/6x6", 1)[0], Credit(title="Dingo"))], "animals")
    assert tiles(client) == [(4, False), (1, False), (3, False)]
    win(client, entry_of(pictures, 4))
    page = client.get(ANIMALS)
    assert tiles(client) == [(4, True), (1, False), (3, False)]
    assert page.context["following"].entry.number == 1
    assert ("Dingo" in page.text, "Aardvark" in page.text) == (True, False)
    assert "1 of 3" in client.get("/nonogram/").text


def test_next_goes_on_by_size_and_round_again_and_ends_at_the_pack(client, pictures):
    store([(generated("nonogram/6x6", 1)[0], Credit(title="Dingo"))], "animals")

    def after(number):
        return client.get(client.get(f"{ANIMALS}{number}/").context["trail"].next.url).url

    assert [after(number) for number in (4, 1, 3)] == [f"{ANIMALS}{n}/" for n in (1, 3, 4)]
    assert client.get(f"{ANIMALS}next/?after=4&ahead=5").text.count("<foothold-play") == 2
    for number in (1, 3):
        win(client, entry_of(pictures, number))
    assert after(4) == client.get(f"{ANIMALS}2/").url == ANIMALS


def test_a_hidden_picture_leaves_its_pack_and_an_emptied_pack_is_not_listed(client, pictures):
    Curation.objects.filter(number__in=[1, 2]).update(hidden=True)
    assert tiles(client) == [(3, False)]
    assert client.get(f"{ANIMALS}1/").url == ANIMALS
    assert [pack.theme for pack in client.get("/nonogram/").context["packs"]] == ["animals"]
    assert "This pack is empty" in client.get("/nonogram/packs/food/").text
    assert client.get("/nonogram/packs/nonsense/").status_code == 404


def test_every_theme_has_an_emblem_of_its_own():
    emblems = {emblem(theme, in_colour=each) for theme in Theme for each in (False, True)}
    assert len(emblems) == 2 * len(Theme)
