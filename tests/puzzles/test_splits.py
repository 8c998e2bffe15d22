"""Exports by split, by family and as samples."""

import hashlib
import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import solver
from puzzles.catalogue import Shelf
from puzzles.export import choosing, sampling
from puzzles.models import Curation
from puzzles.publishing import publish
from solver.core.families import SPLITS, families_of
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from tests.commands import run
from tests.exporting import exported, numbers, orbit, records
from tests.playing import stocked


def score(path, baseline):
    result = run("score", path, "--baseline", baseline, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)["scores"][0]["total"]["score"]


def firsts(found):
    """The number of the first record of each orbit."""
    first = {}
    for record in found:
        first.setdefault(orbit(record), record["number"])
    return list(first.values())


@pytest.mark.slow
def test_the_three_splits_share_no_family_and_the_baselines_rank_by_their_logic(
    every_minesweeper, tmp_path
):
    orbits, puzzles = {}, {}
    for split in SPLITS:
        lines = exported(every_minesweeper, "--split", split).splitlines()
        layouts = {tuple(json.loads(line)["rows"]) for line in lines}
        orbits[split], puzzles[split] = set(), len(lines)
        while layouts:
            copies = orbit({"rows": layouts.pop()})
            orbits[split].add(copies)
            layouts -= copies
    assert all(one.isdisjoint(other) for one, other in combinations(orbits.values(), 2))
    assert sum(map(len, orbits.values())) == 43_881
    assert sum(puzzles.values()) == 386_329
    assert [round(puzzles[split] / 386_329, 2) for split in SPLITS] == [0.8, 0.1, 0.1]

    sample = "--split", "test", "--distinct", "--balanced", "--limit", 80
    exported(every_minesweeper, *sample, "--output", path := tmp_path / "test.jsonl")
    random, counting, pairs, full = (
        score(path, baseline) for baseline in ("random", "counting", "pairs", "solver")
    )
    assert random < counting < pairs < full == 1


@pytest.mark.parametrize(
    ("census", "digest"),
    [("every_minesweeper", "a88750dac7ca9bee"), ("every_nonogram", "c6c5fa6c2c043ea4")],
)
def test_the_families_of_the_censuses_never_change(request, census, digest):
    shelf = Shelf(request.getfixturevalue(census))
    game, keys = shelf.series.game, shelf.store.keys(np.arange(1, 50_001))
    families = families_of(game, game.exporting.least_copies(shelf.series.form.size, keys).texts())
    assert hashlib.sha256(families.astype(">u8").tobytes()).hexdigest()[:16] == digest


def test_the_command_the_library_the_api_and_an_export_agree(client, series, tmp_path):
    [record] = records(series, "--limit", 1)
    bare = series.game.read(record).record()
    (path := tmp_path / "one.jsonl").write_text(json.dumps(bare | {"family": "0", "split": "old"}))
    for told in (
        *run("certify", path).records,
        solver.certify(bare),
        client.get(f"/api/{series.slug}/1/").json(),
        client.get(f"/api/{series.slug}/").json()["results"][0],
    ):
        assert (told["family"], told["split"]) == (record["family"], record["split"])


def test_the_splits_share_out_a_series_and_keep_its_order(mines):
    whole = records(mines, "--sort", "hardest")
    for split in SPLITS:
        found = records(mines, "--sort", "hardest", "--split", split)
        assert found == [record for record in whole if record["split"] == split] != []


def test_rows_are_split_and_made_distinct_too(db):
    series = stocked("nonogram/10x10")
    first = records(series)[0]
    turned = first | {"row_clues": first["column_clues"], "column_clues": first["row_clues"]}
    publish([vet(turned, COMMAND_BUDGET)])
    assert numbers(series) == [1, 2, 3, 4]
    assert numbers(series, "--distinct") == [1, 2, 3]
    assert {1, 4} <= {*numbers(series, "--split", first["split"])}


@pytest.mark.parametrize("options", [[], ["--grade", "hard"], ["--sort", "hardest"]], ids=str)
def test_distinct_keeps_the_first_of_each_family_that_is_asked_for(mines, monkeypatch, options):
    monkeypatch.setattr(choosing, "BATCH", 100)
    monkeypatch.setattr(choosing, "SIFTED_AT_ONCE", 150)
    monkeypatch.setattr(choosing, "PIECE", 64)
    Curation.objects.create(series=mines, number=numbers(mines, *options)[0], hidden=True)
    assert numbers(mines, "--distinct", *options) == firsts(records(mines, *options))


def test_distinct_nonograms_are_one_of_each_picture(nonograms):
    options = "--filled", 5
    assert numbers(nonograms, "--distinct", *options) == firsts(records(nonograms, *options))


@pytest.mark.parametrize(
    ("options", "is_short"),
    [
        ("--seed 3 --limit 7", True),
        ("--split test --distinct --seed 1 --limit 5", True),
        ("--distinct --balanced --limit 12 --sort hardest", True),
        ("--distinct --balanced --limit 12 --sort=-difficulty --split train", True),
        ("--balanced --limit 13", False),
    ],
)
def test_a_shortlist_gives_the_sample_that_the_whole_selection_does(
    nonograms, monkeypatch, options, is_short
):
    for number in numbers(nonograms, *options.split())[:3]:
        Curation.objects.create(series=nonograms, number=number, hidden=True)
    monkeypatch.setattr(sampling, "TRIED_A_PUZZLE", 1)
    lists = []
    monkeypatch.setattr(
        choosing, "shortlist", lambda *given: lists.append(sampling.shortlist(*given)) or lists[0]
    )
    short = numbers(nonograms, *options.split())
    assert (lists[0] is not None) == is_short
    monkeypatch.setattr(sampling, "MOST_TRIED", 0)
    lists.clear()
    assert short == numbers(nonograms, *options.split())


def test_a_limit_counts_what_is_kept(mines):
    options = "--split", "test", "--distinct"
    assert numbers(mines, *options, "--limit", 7) == numbers(mines, *options)[:7]


def test_a_balanced_sample_has_as_many_of_each_grade(every_minesweeper):
    found = records(every_minesweeper, "--balanced", "--limit", 400)
    assert Counter(record["grade"] for record in found) == dict.fromkeys(sampling.GRADES, 100)


def test_without_a_size_every_grade_gives_as_many_as_the_rarest(mines):
    whole, found = (
        Counter(record["grade"] for record in records(mines, *options))
        for options in ([], ["--balanced"])
    )
    assert found == dict.fromkeys(whole, min(whole.values()))


def test_a_sample_is_balanced_by_tens_of_difficulty(mines):
    found = records(mines, "--difficulty", "11-40", "--balanced", "difficulty", "--limit", 30)
    assert Counter((record["difficulty"] - 1) // 10 for record in found) == {1: 10, 2: 10, 3: 10}


def test_an_uneven_sample_says_so(mines):
    even, uneven = (run("export_puzzles --balanced --limit", n, mines.slug) for n in (9, 3000))
    assert "uneven" not in even.err
    assert "uneven" in uneven.err
    assert (len(even.records), len(uneven.records)) == (9, 3000)


@pytest.mark.parametrize(
    ("counts", "size", "given"),
    [
        ([9, 9, 9], 7, [2, 2, 3]),
        ([9, 1, 0, 9], 7, [3, 1, 0, 3]),
        ([2, 1], 7, [2, 1]),
        ([5, 0, 3], None, [3, 0, 3]),
        ([0, 0], None, [0, 0]),
    ],
)
def test_shares_are_as_even_as_the_counts_allow(counts, size, given):
    assert sampling.shares(counts, size) == given


@pytest.mark.parametrize("bits", [1, 16])
def test_a_seed_gives_the_same_sample_for_ever(mines, monkeypatch, bits):
    monkeypatch.setattr(sampling, "BUCKET_BITS", bits)
    assert numbers(mines, "--seed", 7, "--limit", 5) == [21, 501, 886, 964, 2421]


def test_a_larger_sample_holds_a_smaller_one_and_another_seed_gives_another(mines):
    small, large, other = (
        {*numbers(mines, "--balanced", "--seed", seed, "--limit", size)}
        for seed, size in [(-1, 20), (-1, 40), (10**30, 20)]
    )
    assert small < large
    assert len(small & other) < 10


def test_a_sample_is_drawn_from_the_whole_series(mines):
    found = numbers(mines, "--seed", 1, "--limit", 1000)
    quarters = Counter((number - 1) * 4 // mines.count for number in found)
    assert all(200 < quarters[quarter] < 300 for quarter in range(4))


def test_nothing_chosen_is_an_empty_export(mines):
    assert exported(mines, "--mines", 16, "--distinct", "--split", "test", "--balanced") == ""
