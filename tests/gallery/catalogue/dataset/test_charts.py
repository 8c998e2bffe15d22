import pytest

from gallery.catalogue.dataset.charts import Charts, share
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.models import Curation


def test_every_part_of_every_bar_counts_the_puzzles_that_its_link_finds(client, series):
    Curation.objects.create(series=series, number=1, hidden=True)
    charts = Charts(Shelf(series))

    def found(query):
        return client.get(f"/api/{series.slug}/?page_size=1&{query}").json()["count"]

    for bar in charts.by_grade():
        assert bar.puzzles == found(bar.query)
    for bar in charts.by_technique() + charts.by_difficulty() + charts.by_density():
        for part in bar.parts:
            assert part.puzzles == found(f"{bar.query}&grade={part.grade}")
    assert sum(bar.puzzles for bar in charts.by_density()) == charts.total == series.count - 1


def test_the_difficulty_is_charted_whole_and_called_a_model(client, mines):
    shelf = Shelf(mines)
    charts, each = Charts(shelf), sorted(shelf.index.field("difficulty")[shelf.index.group_of])
    assert sum(bar.puzzles for bar in charts.by_difficulty()) == mines.count
    assert charts.median_difficulty() == each[(mines.count - 1) // 2]
    assert "has not yet been checked against people" in client.get("/dataset/").text


def test_bars_are_to_scale(mines):
    bars = Charts(Shelf(mines)).by_density()
    most = max(bar.puzzles for bar in bars)
    for bar in bars:
        last = bar.parts[-1]
        assert last.start + last.length == pytest.approx(100 * bar.puzzles / most, abs=0.02)


@pytest.mark.parametrize(
    ("count", "text"), [(0, "0%"), (1, "<0.1%"), (2500, "25.0%"), (9999, ">99.9%"), (10**4, "100%")]
)
def test_a_share_never_rounds_to_none_or_all(count, text):
    assert share(count, 10**4) == text


def test_the_page_names_the_licence_and_charts_each_census(client, mines, nonograms, settings):
    settings.DATA_LICENCE = "ODbL-1.0"
    page = client.get("/dataset/").text
    assert "ODbL-1.0" in page
    assert page.count("By density") == 2
    assert not Player.objects.exists()


def test_an_empty_catalogue_has_a_page_too(client, db):
    assert "Nothing to download yet" in client.get("/dataset/").text
