import json
from hashlib import sha256
from itertools import chain, islice

import pytest

from solver.core.families import family_fields
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.games import game_named
from solver.generation import streams
from solver.generation.recipe import Recipe, Shape
from solver.generation.vetting import graded
from solver.generation.writing import lines
from solver.runtime.runners import here


def order_of(slug, **wanted):
    kind, shape = slug.split("/")
    return game_named(kind), Recipe(Shape.parse(shape), **wanted), 5


def written(order, count, budget=COMMAND_BUDGET):
    return chain.from_iterable(lines(*order, count, budget, here))


@pytest.mark.parametrize(
    ("slug", "wanted"),
    [
        ("minesweeper/4x4-3", {}),
        ("minesweeper/9x9-33", {}),
        ("minesweeper/12x7-14", {"pattern": "t1"}),
        ("minesweeper/3x11-5", {}),
        ("minesweeper/1x9-2", {}),
        ("nonogram/8x6", {}),
    ],
)
def test_lines_made_in_bulk_are_those_of_each_puzzle_by_itself(slug, wanted):
    order, count = order_of(slug, **wanted), 14 if "1x9" in slug else 200
    game = order[0]
    records = [
        each.record
        | family_fields(game, game.read(each.record))
        | graded(game, each.profile, each.difficulty, each.patterns)
        for each in islice(streams.drawn(*order), count)
    ]
    expected = [json.dumps(record, separators=(",", ":")) + "\n" for record in records]
    assert [line.decode() for line in written(order, count)] == expected


@pytest.mark.parametrize(
    ("slug", "count", "digest"),
    [
        ("minesweeper/9x9-10", 9000, "d3589f71c847"),
        ("minesweeper/30x16-99", 1500, "5aee7a4976bb"),
        ("minesweeper/9x9-33", 900, "61427dd13ecd"),
        ("nonogram/8x6", 300, "5784f5bed2fc"),
        ("colour-nonogram/8x8", 40, "1874ff1c7497"),
    ],
)
def test_a_seed_keeps_its_lines(slug, count, digest):
    text = b"".join(written(order_of(slug), count)).decode()
    assert sha256(repr(text).encode()).hexdigest().startswith(digest)


def test_a_shard_with_no_puzzle_gives_no_line():
    with pytest.raises(Refusal, match="rarely or never"):
        next(written(order_of("minesweeper/3x3-4", technique="one-two-two-one"), 1, 500_000))


def test_a_repeat_is_known_after_its_digest_has_left_memory(monkeypatch):
    order = order_of("minesweeper/5x5-3")
    expected = list(written(order, 1500))
    monkeypatch.setattr(streams, "DIGESTS_IN_MEMORY", 100)
    found = []
    with pytest.raises(Refusal, match="all the rest were repeats"):
        found.extend(written(order, 10**6, 2_000_000))
    assert found[:1500] == expected
    assert len(set(found)) == len(found)
