"""Generated puzzles as JSON lines, made a shard at a time and where the shard is run."""

import json
from binascii import hexlify
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import Any
from zlib import crc32

import numpy as np

from solver.core.certification import Record
from solver.core.families import SPLITS, Families, families_of, splits_of
from solver.core.profile import Profile, bits_of
from solver.game import Game
from solver.games import game_named
from solver.generation.recipe import Generated, Recipe, Table
from solver.generation.streams import VETTED_AT_ONCE, Made, distinct, drawn, vetted
from solver.generation.vetting import Vetted, graded
from solver.runtime.batches import batched
from solver.runtime.runners import Runner

SPLIT_FIELDS = np.array([f'","split":"{split}",'.encode() for split in SPLITS], object)


def lines(
    game: Game[Any], recipe: Recipe, seed: int, count: int, budget: int, runner: Runner
) -> Iterator[list[bytes]]:
    """In batches, the lines of the first so many puzzles of `drawn`, or fewer and a Refusal."""
    for batch in distinct(game, recipe, seed, budget, runner, _written_shard):
        yield batch[:count]
        if (count := count - len(batch)) <= 0:
            return


def checked_lines(
    game: Game[Any], recipe: Recipe, seed: int, count: int, budget: int, runner: Runner
) -> Iterator[list[bytes]]:
    """The same, of puzzles that the checker has accepted."""
    puzzles = vetted(drawn(game, recipe, seed, budget, runner), count, runner)
    for batch in batched(puzzles, VETTED_AT_ONCE):
        table = table_of(game, batch)
        yield _lines(game.slug, table, families_of(game, table.least_copies))


def table_of(game: Game[Any], puzzles: Sequence[Generated | Vetted]) -> Table:
    return Table(
        [_json(puzzle.record)[:-1] for puzzle in puzzles],
        [game.least_copy(game.read(puzzle.record)).encode() for puzzle in puzzles],
        [puzzle.profile.code for puzzle in puzzles],
        [puzzle.difficulty for puzzle in puzzles],
        [puzzle.patterns for puzzle in puzzles],
    )


def _written_shard(slug: str, recipe: Recipe, seed: int) -> Made[bytes]:
    game = game_named(slug)
    if game.generator.tabulate:
        table = game.generator.tabulate(recipe, seed)
    else:
        shard = game.generator.generate(recipe, seed)
        table = table_of(game, shard.puzzles)._replace(attempts=shard.attempts, nodes=shard.nodes)
    families = families_of(game, table.least_copies)
    # A family is a digest already, so a checksum need only tell its few members apart.
    digests = families.view(np.int64) ^ np.fromiter(map(crc32, table.records), np.int64)
    return Made(_lines(slug, table, families), digests, table.attempts, table.nodes)


def _lines(slug: str, table: Table, families: Families) -> list[bytes]:
    gradings = {code: _grading(slug, code) for code in set(table.codes)}
    patterns = {mask: _patterns(slug, mask) for mask in set(table.patterns)}
    difficulties = {each: b',"difficulty":%d' % each for each in set(table.difficulties)}
    pieces = zip(
        table.records,
        repeat(b',"family":"'),
        hexlify(families.astype(">u8").tobytes(), " ", families.itemsize).split(),
        SPLIT_FIELDS[splits_of(families)].tolist(),
        map(gradings.__getitem__, table.codes),
        map(difficulties.__getitem__, table.difficulties),
        map(patterns.__getitem__, table.patterns),
        repeat(b"}\n"),
    )
    return [*map(b"".join, pieces)]


def _json(value: Record | str) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


@lru_cache(maxsize=1 << 14)
def _grading(slug: str, code: int) -> bytes:
    return _json(graded(game_named(slug), Profile.from_code(code)))[1:-1]


@lru_cache(maxsize=1 << 14)
def _patterns(slug: str, mask: int) -> bytes:
    names = _pattern_names(slug)
    listed = b",".join([name for bit, name in names if mask & bit])
    return b',"patterns":[%s]' % listed if names else b""


@cache
def _pattern_names(slug: str) -> list[tuple[int, bytes]]:
    tags = game_named(slug).patterns
    return [(1 << bit, _json(tag.slug)) for bit, tag in zip(bits_of(tags), tags, strict=True)]
