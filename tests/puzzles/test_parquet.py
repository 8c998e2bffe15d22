"""Parquet files and dataset folders, as other people's programs read them."""

import json
import shlex
import sys
from dataclasses import replace

import duckdb
import pyarrow.parquet
import pytest
import yaml
from django.core.management import CommandError, call_command

from puzzles.export import lines, parquet
from puzzles.models import Curation
from solver.core.families import SPLITS
from solver.games import GAMES
from tests.commands import run_python
from tests.exporting import exported, records
from tests.pictures import picture_series
from tests.playing import stocked

LOAD = """
import datasets, json, sys
loaded = datasets.load_dataset(sys.argv[1])
print(json.dumps({split: rows.to_list() for split, rows in loaded.items()}))
"""


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [*map(without_nulls, value)] if isinstance(value, list) else value


def read(path):
    rows = duckdb.read_parquet(str(path))
    return [without_nulls(dict(zip(rows.columns, row, strict=True))) for row in rows.fetchall()]


def metadata(folder):
    return yaml.safe_load((folder / "README.md").read_text("utf-8").split("---\n")[1])


def test_duckdb_reads_what_json_lines_hold(series, tmp_path):
    Curation.objects.create(series=series, number=1, title="2024-01-01", author='Zoë "Z"')
    for options in (
        ["--limit", 50],
        ["--sort", "hardest", "--limit", 9, "--certificates", "--steps"],
    ):
        exported(series, *options, "--output", path := tmp_path / "some.parquet")
        assert read(path) == records(series, *options)


@pytest.mark.parametrize("slug", ["minesweeper/9x9-10", "nonogram/10x10", "nonogram/pictures"])
def test_rows_are_written_too(db, tmp_path, slug):
    series = picture_series() if slug.endswith("pictures") else stocked(slug)
    exported(series, "--certificates", "--output", path := tmp_path / "all.parquet")
    assert read(path) == records(series, "--certificates")


def test_the_types_do_not_depend_on_what_is_exported(series, tmp_path):
    for name, options in {"some": ["--limit", 1], "none": ["--difficulty", "100-100"]}.items():
        exported(series, *options, "--certificates", "--steps", "-o", tmp_path / f"{name}.parquet")
    some, none = (duckdb.read_parquet(str(tmp_path / f"{n}.parquet")) for n in ("some", "none"))
    assert (len(some), len(none), some.types) == (1, 0, none.types)
    types = dict(zip(some.columns, map(str, some.types), strict=True))
    wanted = {"number": "INTEGER", "title": "VARCHAR", "traits": "VARCHAR[]", "view": "VARCHAR[]"}
    assert wanted.items() <= types.items()


def test_a_puzzle_that_does_not_fit_its_games_types_is_refused(mines, tmp_path, monkeypatch):
    options, game, path = ("--limit", 5), mines.game, tmp_path / "some.parquet"
    exporting = replace(game.exporting, types={**game.exporting.types, "rows": int})
    monkeypatch.setitem(GAMES, game.slug, replace(game, exporting=exporting))
    with pytest.raises(CommandError, match=r"does not fit its game's types.*rows"):
        exported(mines, *options, "--output", path)


def test_a_long_file_is_written_a_group_at_a_time_down_a_pipe(mines, monkeypatch, capsysbinary):
    monkeypatch.setattr(lines, "BULK_BATCH", 500)
    monkeypatch.setattr(parquet, "GROUP_BYTES", 1)
    call_command("export_puzzles", mines.slug, "--format", "parquet")
    file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(capsysbinary.readouterr().out))
    assert file.num_row_groups == 7
    assert file.read()["number"].to_pylist() == list(range(1, mines.count + 1))


def test_without_pyarrow_parquet_is_refused_and_the_rest_works(mines, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(CommandError, match=r"Parquet needs pyarrow.*pip install pyarrow"):
        exported(mines, "--folder", tmp_path / "all")
    assert not any(tmp_path.iterdir())
    assert len(records(mines, "--limit", 1)) == 1


@pytest.mark.slow
def test_datasets_loads_a_folder_with_its_card_and_splits(mines, tmp_path):
    options = "--distinct", "--limit", 6, "--certificates", "--steps"
    exported(mines, *options, "--folder", folder := tmp_path / "mines")
    # Only the card can tell which file is which, once their names do not.
    card = (folder / "README.md").read_text("utf-8")
    for place, split in enumerate(SPLITS):
        (folder / f"{split}.parquet").rename(folder / f"{place}.parquet")
        card = card.replace(f"{split}.parquet", f"{place}.parquet")
    (folder / "README.md").write_text(card, "utf-8")
    offline = {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    result = run_python(tmp_path, "-c", LOAD, folder, **offline)
    assert result.status == 0, result.err
    wanted = {split: records(mines, *options, "--split", split) for split in SPLITS}
    assert without_nulls(json.loads(result.out)) == wanted


def test_a_card_counts_its_splits_and_gives_a_command_that_writes_them_again(mines, tmp_path):
    options = "--grade", "easy,hard", "--sort=-difficulty", "--balanced", "--seed", 0, "--limit", 8
    exported(mines, *options, "--format", "csv", "--gzip", "--folder", first := tmp_path / "a")
    card = (first / "README.md").read_text("utf-8")
    assert "| test | 8 | `test.csv.gz` |" in card
    assert metadata(first)["license"] == ["cc0-1.0"]
    [command] = [line for line in card.splitlines() if line.startswith("foothold export")]
    call_command(*shlex.split(command)[1:-1], again := tmp_path / "b")
    one, other = ({f.name: f.read_bytes() for f in each.iterdir()} for each in (first, again))
    assert one == other
    assert len(one) == 4


def test_a_card_of_pictures_gives_their_licence_and_no_empty_split(db, tmp_path):
    series = picture_series()
    exported(series, "--theme", "food", "--folder", tmp_path)
    [record], told = records(series, "--theme", "food"), metadata(tmp_path)
    assert told["license"] == ["cc-by-4.0"]
    assert [file["split"] for file in told["configs"][0]["data_files"]] == [record["split"]]
    assert "CC0" not in (tmp_path / "README.md").read_text("utf-8")


def test_peoples_text_stays_text_in_a_card(mines, tmp_path, settings):
    settings.SITE_NAME = 'Mine: "field" #1'
    Curation.objects.create(series=mines, number=1, licence="`<b>\n---\nfree")
    exported(mines, "--limit", 1, "--folder", tmp_path)
    told = metadata(tmp_path)
    assert told["pretty_name"].startswith(settings.SITE_NAME)
    assert told["license"] == ["cc0-1.0", "other"]
    assert "`'<b> --- free`" in (tmp_path / "README.md").read_text("utf-8")


def test_a_folder_that_holds_anything_is_left_alone(mines, tmp_path):
    (mine := tmp_path / "README.md").write_text("mine")
    for place in (tmp_path, mine):
        with pytest.raises(CommandError, match="must be a new folder or an empty one"):
            exported(mines, "--folder", place)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"README.md": "mine"}


def test_a_folder_that_is_not_finished_is_not_left(mines, tmp_path, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    with pytest.raises(CommandError, match="no puzzle passes the filters"):
        exported(mines, "--mines", 16, "--folder", tmp_path / "all")
    monkeypatch.setattr("puzzles.export.card.card", interrupted)
    with pytest.raises(SystemExit):
        exported(mines, "--limit", 1, "--folder", tmp_path / "all")
    assert not any(tmp_path.iterdir())
