from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from gallery.editing.curation import collecting
from gallery.editing.curation.collection_progress import public_collections
from gallery.editing.curation.models import Collection, Starter
from gallery.players.models import Player
from puzzles.catalogue import entries_of
from puzzles.models import Curation
from puzzles.stocking import stocked
from solver.core.profile import Grade
from tests.curating import PUZZLES, act, collection_of, history, numbers_in
from tests.playing import HTMX, entry_of, win

PICKS = "/collections/picks/"


@pytest.fixture
def picks(mines):
    return collection_of(mines, [30, 10, 20])


def shown(response):
    return [card.entry.number for card in response.context["cards"]]


def onward_from(client, number):
    trail = client.get(f"{PICKS}minesweeper/4x4/{number}/").context["trail"]
    return client.get(trail.next.url).url.removeprefix(PICKS)


def edit(curator, collection, puzzles):
    """Open the form, and return a function that saves it."""
    url = f"/admin/curation/collection/{collection.pk}/change/"
    fields = curator.get(url).context["adminform"].form.initial
    data = fields | {"puzzles": puzzles, "initial-puzzles": fields["puzzles"]}
    return lambda: curator.post(url, data)


def test_a_collection_shows_its_puzzles_in_order_across_games(client, picks, nonograms):
    collecting.extend(picks, [(nonograms, 10)])
    response = client.get(PICKS)
    assert shown(response) == [30, 10, 20, 10]
    assert f'href="{PICKS}nonogram/4x4/10/"' in response.text


def test_a_long_collection_comes_a_page_at_a_time(client, mines):
    collection_of(mines, range(1, 64))
    assert shown(client.get(PICKS, {"page": 2}, headers=HTMX)) == [61, 62, 63]
    assert client.get(PICKS, {"page": 3}).status_code == 404
    assert client.get(PICKS, {"page": "x"}).status_code == 400


def test_a_win_leads_to_the_next_unsolved_and_round_to_the_first(client, picks, mines):
    assert onward_from(client, 30) == "minesweeper/4x4/10/"
    win(client, entry_of(mines, 10))
    assert onward_from(client, 30) == "minesweeper/4x4/20/"
    win(client, entry_of(mines, 20))
    assert onward_from(client, 20) == "minesweeper/4x4/30/"
    win(client, entry_of(mines, 30))
    assert onward_from(client, 30) == ""
    assert "All solved" in client.get(PICKS).text


def test_a_hidden_puzzle_is_gone_from_a_collection_and_its_counts(client, picks, mines):
    for number in (10, 20):
        win(client, entry_of(mines, number))
    assert "2 of 3 solved" in client.get("/collections/").text
    Curation.objects.create(series=mines, number=10, hidden=True)
    for url in ("/collections/", "/minesweeper/", PICKS):
        assert "1 of 2 solved" in client.get(url).text
    assert shown(client.get(PICKS)) == [30, 20]
    assert client.get(f"{PICKS}minesweeper/4x4/10/").status_code == 404


def test_only_curators_see_a_collection_that_is_not_public(client, curator, mines):
    collection_of(mines, [1], public=False)
    assert "Picks" not in client.get("/collections/").text + client.get("/minesweeper/").text
    for path in ("", "next/", "progress/", "minesweeper/4x4/1/", "minesweeper/4x4/1/card/"):
        assert client.get(PICKS + path).status_code == 404
    assert curator.get(PICKS).status_code == 200


def test_progress_takes_three_queries_for_any_number(mines, django_assert_num_queries):
    for number in range(1, 9):
        collection_of(mines, [number], slug=f"set-{number}")
    player = Player.objects.create()
    with django_assert_num_queries(3):
        assert len(public_collections(player)) == 8


def test_a_curator_reorders_removes_and_adds_by_address(curator, picks):
    edit(
        curator, picks, "minesweeper/4x4/20\nhttp://localhost/minesweeper/4x4/5/ minesweeper/4x4/30"
    )()
    assert numbers_in(picks) == [20, 5, 30]
    assert history() == [("Picks", "Changed puzzles.")]


def test_what_was_added_from_another_tab_survives_a_save(curator, picks, mines):
    save = edit(curator, picks, "minesweeper/4x4/10")
    collecting.extend(picks, [(mines, 99)])
    save()
    assert numbers_in(picks) == [10, 99]


@pytest.mark.parametrize(
    ("puzzles", "cause"), [("kite", "not an address"), ("minesweeper/4x4/0", "1 to 3,324")]
)
def test_a_bad_address_changes_nothing(curator, picks, puzzles, cause):
    assert cause in edit(curator, picks, puzzles)().text
    assert numbers_in(picks) == [30, 10, 20]


def test_a_full_collection_takes_no_more(curator, picks, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_MEMBERS", 4)
    url = f"{PUZZLES}browse/minesweeper/4x4/"
    assert "at most 4" in act(curator, url, "add_to_collection", [1, 2], collection=picks.pk)
    assert numbers_in(picks) == [30, 10, 20]


def test_the_first_start_makes_collections_from_queries(every_minesweeper, every_nonogram):
    stocked.send(None)

    def entries(slug):
        return entries_of(Collection.objects.get(slug=slug).members.select_related("series"))

    assert [entry.profile.grade for entry in entries("first-steps")] == [Grade.EASY] * 12
    assert len(entries("the-deepest")) == 384
    assert len(entries("no-foothold")) == 1056
    assert Collection.objects.count() == 3


def test_an_upgrade_drops_only_the_technique_collections_that_no_curator_touched(curator, mines):
    made = {}
    for slug in ("counting", "one-one", "chain", "own"):
        fields = {"title": slug, "slug": f"minesweeper-{slug}", "group": "Minesweeper techniques"}
        made[slug] = Collection.objects.create(**fields)
        collecting.arrange(made[slug], [(mines, 1), (mines, 2)])
    Starter.objects.bulk_create(Starter(one.slug) for one in list(made.values())[:3])
    url = f"{PUZZLES}browse/minesweeper/4x4/"
    act(curator, url, "add_to_collection", [3], collection=made["one-one"].pk)
    Collection.objects.filter(title="chain").update(public=False)
    migration = import_module("gallery.editing.curation.migrations.0005_drop_technique_collections")
    migration.drop_untouched(apps, SimpleNamespace(connection=connection))
    kept = {one.title: numbers_in(one) for one in Collection.objects.all()}
    assert kept == {"one-one": [1, 2, 3], "chain": [1, 2], "own": [1, 2]}


def test_a_deleted_starter_stays_deleted(curator, every_minesweeper):
    stocked.send(None)
    doomed, before = Collection.objects.get(slug="the-deepest"), Collection.objects.count()
    curator.post(f"/admin/curation/collection/{doomed.pk}/delete/", {"post": "yes"})
    stocked.send(None)
    assert Collection.objects.count() == before - 1


def test_numbers_as_the_site_prints_them_lists_and_ranges_are_read_whole(curator, picks):
    edit(curator, picks, "minesweeper/4x4/2,001\nminesweeper/4x4/1,2, 7-9")()
    assert numbers_in(picks) == [2001, 1, 2, 7, 8, 9]


def test_a_range_is_measured_before_it_is_listed(curator, picks):
    page = edit(curator, picks, "minesweeper/4x4/1-999,999,999")()
    assert "at most 2,000 puzzles, not 999,999,999" in page.text
