import gzip
import io
import json
import os
import threading

import pytest
from django.core.management import CommandError, call_command

import solver
from puzzles.catalogue import Shelf
from puzzles.export import lines, writing
from puzzles.export.dialects import DIALECTS
from puzzles.export.lines import Export
from puzzles.formats import Credit, read_puzzles
from puzzles.index.order import Order
from puzzles.models import Curation
from puzzles.publishing import census_series, publish
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, OutOfBudget
from solver.core.play import Move, Outcome
from solver.generation.vetting import vet
from solver.runtime.runners import on_cores
from tests.exporting import exported, numbers, records, table
from tests.games import WITH_CENSUS
from tests.pictures import picture_series
from tests.playing import entry_of, stocked


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
@pytest.mark.parametrize("size", [Size(3, 4), Size(7, 2), Size(5, 5)], ids=str)
@pytest.mark.parametrize("game", WITH_CENSUS.values(), ids=WITH_CENSUS)
def test_the_bulk_path_writes_what_the_plain_path_does(db, monkeypatch, game, size, dialect):
    monkeypatch.setattr(lines, "BULK_BATCH", 70)
    series = census_series(game, size)
    Curation.objects.create(series=series, number=2, title='A "title", with ü')
    shelf = Shelf(series)
    export, selection = Export(shelf, dialect), shelf.select()
    _, *bulk = export.texts(selection, lambda done: None, 300)
    assert bulk
    assert "".join(bulk) == "".join(map(export.line, shelf.entries(selection[:300])))


def test_a_sparse_selection_keeps_its_order_and_credit_across_blocks(every_minesweeper):
    shelf = Shelf(every_minesweeper)
    wanted = shelf.select(order=Order.HARDEST)[:1000]
    Curation.objects.create(series=shelf.series, number=wanted[500], title="Deep")
    found = records(shelf.series, "--sort", "hardest", "--limit", "1000")
    assert [record["number"] for record in found] == wanted
    assert [place for place, record in enumerate(found) if "title" in record] == [500]


def test_a_whole_series_has_each_puzzle_once_in_order(series):
    assert numbers(series) == list(range(1, series.count + 1))


def test_the_filters_and_the_order_are_the_gallerys(client, mines):
    found = numbers(mines, "--grade", "hard,evil", "--without", "one-one", "--sort", "hardest")
    wall = client.get(f"/{mines.slug}/?grade=hard&grade=evil&without=one-one&sort=hardest")
    stretch = wall.context["stretch"]
    assert len(found) == stretch.total > 0
    assert found[:30] == [card.entry.number for card in stretch.cards]


def test_a_filter_on_marks_takes_the_games_own_word(nonograms):
    found = records(nonograms, "--filled", "3")
    assert {"".join(record["solution"]).count("#") for record in found} == {3}
    assert len(records(nonograms, "--filled", "0")) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--grade", "tough"], "“tough” is not one of easy"),
        (["--technique", "glue"], "“glue” is not one of counting"),
        (["--filled", "3"], "--filled does not apply to minesweeper/4x4"),
        (["--theme", "food"], "--theme does not apply to minesweeper/4x4"),
        (["--split", "dev"], "invalid choice: 'dev'"),
        (["--balanced", "mines"], "invalid choice: 'mines'"),
        (["--seed", "1"], "--seed draws a sample: give --limit"),
        (["--output", "all.parquet.gz"], "Parquet is compressed already"),
        (["--output", "all.csv", "--folder", "all"], "not allowed with"),
        (["--mines", "few"], "mines: Enter a whole number"),
        (["--output", "no/such/folder.jsonl"], "folder.jsonl: cannot be written"),
        (["--output", "."], "cannot be written"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(mines, options, cause):
    with pytest.raises(CommandError, match=cause):
        exported(mines, *options)


@pytest.mark.parametrize("options", [[], ["--certificates"]])
def test_a_hidden_puzzle_is_left_out(mines, options):
    Curation.objects.create(series=mines, number=2, hidden=True)
    assert numbers(mines, "--limit", "3", *options) == [1, 3, 4]


def test_a_puzzle_that_is_hidden_during_an_export_is_left_out(mines):
    shelf = Shelf(mines)
    texts = Export(shelf, DIALECTS["jsonl"]).texts(shelf.select(), lambda done: None, 3)
    next(texts)
    Curation.objects.create(series=mines, number=2, hidden=True)
    assert [json.loads(line)["number"] for line in "".join(texts).splitlines()] == [1, 3]


@pytest.mark.parametrize("slug", ["minesweeper/9x9-10", "nonogram/10x10"])
def test_an_export_reads_back_as_the_same_puzzles_with_their_credit(db, tmp_path, slug):
    series = stocked(slug)
    Curation.objects.create(series=series, number=2, title="Kätzchen", licence="CC-BY-4.0")
    exported(series, "--certificates", "--output", path := tmp_path / "all.jsonl.gz")
    with path.open("rb") as file:
        found = list(read_puzzles(file, path.name))
    assert found[1].credit == Credit(title="Kätzchen", licence="CC-BY-4.0")
    again = publish([vet(each.record, COMMAND_BUDGET) for each in found])
    assert again == [(series, number, False) for number in (1, 2, 3)]


def test_certify_reads_an_export_and_agrees_with_it(series, tmp_path):
    options = "--sort", "hardest", "--limit", "20", "--certificates"
    exported(series, *options, "--output", path := tmp_path / "hardest.jsonl")
    call_command("certify", str(path), stdout=(out := io.StringIO()))
    certified = map(json.loads, out.getvalue().splitlines())
    for ours, theirs in zip(records(series, *options), certified, strict=True):
        assert {"verdict", "grade", "techniques", "certificate"} <= theirs.keys()
        assert theirs.items() <= ours.items()


def test_the_checker_accepts_exported_certificates(series):
    found = records(series, "--certificates", "--sort", "hardest", "--limit", "5")
    assert len(found) == 5
    for record in found:
        series.game.engine.check(record, record["certificate"])
        assert {step["technique"] for step in record["certificate"]} == set(record["techniques"])


def test_csv_holds_the_same_values_as_json_lines(series):
    options = "--limit", "20", "--certificates", "--steps"
    for row, record in zip(table(series, *options), records(series, *options), strict=True):
        cells = {key: cell for key, cell in row.items() if cell}
        assert cells.keys() == record.keys()
        for key, value in record.items():
            assert (cells[key] if isinstance(value, str) else json.loads(cells[key])) == value


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t\r\n@SUM(A1)", "'@SUM(A1)"),
        ("+44", "'+44"),
        ("-x", "'-x"),
        ("＝1", "'＝1"),
        ("007", "'007"),
        ("'tis", "''tis"),
        ('Cat, "sitting"\nstill', 'Cat, "sitting" still'),
    ],
)
def test_peoples_text_stays_text_in_a_spreadsheet(mines, title, cell):
    Curation.objects.create(series=mines, number=1, title=title, author=title)
    [row] = table(mines, "--limit", "1")
    assert (row["title"], row["author"]) == (cell, cell)


def test_an_empty_selection_is_a_header_alone(mines):
    assert exported(mines, "--mines", "16") == ""
    assert exported(mines, "--mines", "16", "--format", "csv").count("\n") == 1


def test_a_files_name_chooses_its_format_and_gzip(mines, tmp_path):
    exported(mines, "--output", path := tmp_path / "all.CSV.gz")
    assert gzip.decompress(path.read_bytes()).decode() == exported(mines, "--format", "csv")


def test_gzip_goes_to_standard_output(mines, capsysbinary):
    call_command("export_puzzles", mines.slug, "--gzip", "--limit", "1")
    record = json.loads(gzip.decompress(capsysbinary.readouterr().out))
    assert record.items() >= entry_of(mines).puzzle.record().items()


def test_an_interrupted_export_leaves_the_old_file_and_nothing_else(mines, tmp_path, monkeypatch):
    def interrupted(*arguments):
        yield "half"
        raise KeyboardInterrupt

    monkeypatch.setattr(Export, "texts", interrupted)
    (path := tmp_path / "all.jsonl").write_text("old")
    with pytest.raises(SystemExit):
        exported(mines, "--output", path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"all.jsonl": "old"}


def test_a_named_pipe_is_written_to_and_not_replaced(mines, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    read = []
    reader = threading.Thread(target=lambda: read.append(path.read_text()), daemon=True)
    reader.start()
    exported(mines, "--limit", "2", "--output", path)
    reader.join(10)
    assert read == [exported(mines, "--limit", "2")]


@pytest.mark.parametrize("more", [[], ["--certificates"]])
def test_released_columns_keep_their_places_and_new_ones_follow(mines, more):
    released = (
        "series number kind width height rows start verdict grade techniques needs_counter traits "
        "symmetry depth mines method title author copyright licence"
    )
    [row] = table(mines, "--limit", "1", *more)
    added = ["difficulty", "patterns", "family", "split", "view"]
    assert list(row) == released.split() + ["certificate"] * len(more) + added


def test_an_export_is_filtered_and_sorted_by_difficulty_and_patterns(mines):
    options = (
        "--difficulty=30-50",
        "--pattern=triangle",
        "--without-pattern=hole",
        "--sort=-difficulty",
    )
    found = records(mines, *options)
    values = [record["difficulty"] for record in found]
    assert values == sorted(values, reverse=True)
    assert 30 <= values[-1] < values[0] <= 50
    assert all({"triangle", "hole"} & {*record["patterns"]} == {"triangle"} for record in found)


def test_the_view_is_what_the_player_first_sees(mines, nonograms):
    [board], [picture] = records(mines, "--limit", 1), records(nonograms, "--limit", 1)
    assert board["view"] == mines.game.unspoiled(entry_of(mines).puzzle)["view"]
    assert "H" in "".join(board["view"])
    assert picture["view"] == ["????"] * 4


def test_each_step_has_its_words_and_starts_where_the_last_one_ended(series):
    game = series.game
    found = records(series, "--steps", "--sort", "hardest", "--limit", 5)
    assert len(found) == 5
    for record in found:
        puzzle, view = game.read(record), "".join(record["view"])
        for step, told in zip(record["steps"], solver.explain(record), strict=True):
            assert "".join(step["view"]) == view
            assert step["reason"] == told["reason"] != []
            for move in step["moves"]:
                view = game.rules.apply(puzzle, view, Move(**move))
        assert game.rules.outcome(puzzle, view) == Outcome.WON


def test_steps_that_pass_the_budget_stop_the_export_and_name_the_puzzle(mines, monkeypatch):
    def too_long(record, budget):
        raise OutOfBudget

    monkeypatch.setattr(writing, "explain", too_long)
    with pytest.raises(CommandError, match=f"{mines.slug}/1: its steps pass the work budget"):
        records(mines, "--steps", "--limit", 2)


@pytest.mark.parametrize("family", ["0123456789012345", "12e4567890123456"])
def test_a_family_that_looks_like_a_number_stays_text_in_csv(family):
    assert DIALECTS["csv"].fields({"family": family}, ["family"]) == f"'{family}"
    assert DIALECTS["csv"].families([family, "12e45f"]) == [f"'{family}", "12e45f"]
    assert DIALECTS["jsonl"].families([family]) == [family]


@pytest.mark.slow
def test_several_cores_write_what_one_does(mines, monkeypatch):
    monkeypatch.setattr(lines, "PLAIN_BATCH", 3)
    shelf, written = Shelf(mines), []
    for jobs in (1, 2):
        with on_cores(jobs) as run:
            export = Export(shelf, DIALECTS["jsonl"], certificates=True, steps=True, run=run)
            written.append(
                "".join(export.texts(shelf.select(order=Order.HARDEST), lambda done: None, 60))
            )
    assert written[0] == written[1]
    assert written[0].count("\n") == 60


def test_pictures_have_their_own_sizes_titles_themes_and_credit(db):
    series = picture_series()
    rows = table(series, "--theme", "animals")
    assert [(row["title"], row["width"], row["licence"]) for row in rows] == [
        ("Aardvark", "6", "CC-BY-4.0"),
        ("Crocodile", "16", "CC-BY-4.0"),
    ]
    assert list(rows[0].items())[-1] == ("theme", "animals")
    assert numbers(series, "--size", "medium") == [3]
