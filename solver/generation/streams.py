"""Streams of new puzzles. A seed gives the same stream wherever its shards are run."""

import hashlib
import itertools
import json
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.core.certification import Record
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.game import Game
from solver.games import game_named
from solver.generation.recipe import Generated, Recipe
from solver.generation.vetting import Vetted, vet
from solver.runtime.batches import batched
from solver.runtime.runners import Runner, here

NODES_A_REPEAT = 300
"""What it costs to write a puzzle out and know it again: on a tiny grid, most of the work."""
DIGESTS_IN_MEMORY = 1 << 18
VETTED_AT_ONCE = 25
MOST_FAILURES_IN_A_ROW = 20

_NO_DIGESTS = np.array([2**63 - 1])
"""Sorted digests end with the greatest, so that a search never runs past them."""

Item = TypeVar("Item")


class Made(NamedTuple, Generic[Item]):
    """A shard, with a digest by which to know each of its puzzles again."""

    puzzles: list[Item]
    digests: NDArray[np.int64]
    attempts: int
    nodes: int


def generated(
    game: Game[Any],
    recipe: Recipe,
    seed: int,
    count: int,
    budget: int = COMMAND_BUDGET,
    runner: Runner = here,
) -> Iterator[Vetted]:
    """So many distinct puzzles that the checker has accepted, or fewer and then a Refusal."""
    return vetted(drawn(game, recipe, seed, budget, runner), count, runner)


def check_recipe(game: Game[Any], recipe: Recipe) -> None:
    """Refuse a recipe that the game can never meet."""
    slugs = [tag.slug for tag in game.patterns]
    if recipe.pattern is not None and recipe.pattern not in slugs:
        advice = f"choose from {', '.join(slugs)}" if slugs else "this game has none"
        raise Refusal(f"{recipe.pattern!r} is not a {game.name} pattern: {advice}")
    game.generator.check_recipe(recipe)


def drawn(
    game: Game[Any], recipe: Recipe, seed: int, budget: int = COMMAND_BUDGET, runner: Runner = here
) -> Generator[Generated, None, None]:
    """Distinct puzzles that the engine has solved and graded.

    The stream ends only with a Refusal, when a budget of work passes without a new puzzle.
    """
    with closing(distinct(game, recipe, seed, budget, runner, _drawn_shard)) as shards:
        for puzzles in shards:
            yield from puzzles


def distinct(
    game: Game[Any],
    recipe: Recipe,
    seed: int,
    budget: int,
    runner: Runner,
    make: Callable[[str, Recipe, int], Made[Item]],
) -> Generator[list[Item], None, None]:
    """The new puzzles of each shard, in the form that `make` gives them. It ends as `drawn` does.

    `make` takes the game's slug, the recipe and a shard's seed.
    """
    check_recipe(game, recipe)
    seeds = (_digest(f"{seed}/{index}") % 2**63 for index in itertools.count())
    found = nodes = attempts = repeats = 0
    with closing(_Seen()) as seen:
        for shard in runner(partial(make, game.slug, recipe), seeds):
            nodes, attempts = nodes + shard.nodes, attempts + shard.attempts
            repeats += len(shard.puzzles)
            if places := seen.places_of_new(shard.digests):
                found, nodes, attempts = found + len(places), 0, 0
                repeats = len(shard.puzzles) - 1 - places[-1]
                yield [shard.puzzles[place] for place in places]
            if nodes + NODES_A_REPEAT * repeats >= budget:
                raise Refusal(_cause(game, recipe, found, attempts, repeats))


def vetted(puzzles: Iterable[Generated], count: int, runner: Runner = here) -> Iterator[Vetted]:
    """The first so many puzzles that pass vetting. No more are taken than that needs."""
    ending = Refusal("there are no more puzzles to vet")

    def records() -> Iterator[Record]:
        # A runner reads ahead, so a refusal must wait for the puzzles that came before it.
        nonlocal ending
        try:
            for puzzle in puzzles:
                yield puzzle.record
        except Refusal as refusal:
            ending = refusal

    offered, failures = records(), 0
    while count:
        batches = batched(itertools.islice(offered, count), VETTED_AT_ONCE)
        result = None
        for result in itertools.chain.from_iterable(runner(_vet_each, batches)):
            if isinstance(result, Vetted):
                count, failures = count - 1, 0
                yield result
            elif (failures := failures + 1) == MOST_FAILURES_IN_A_ROW:
                raise Refusal(f"{failures} puzzles in a row failed vetting, the last as {result}")
        if result is None:
            raise ending


def _drawn_shard(slug: str, recipe: Recipe, seed: int) -> Made[Generated]:
    shard = game_named(slug).generator.generate(recipe, seed)
    digests = np.array([_digest(repr(puzzle.record)) for puzzle in shard.puzzles], np.int64)
    return Made(shard.puzzles, digests, shard.attempts, shard.nodes)


def _vet_each(records: list[Record]) -> list[Vetted | Refusal]:
    results: list[Vetted | Refusal] = []
    for record in records:
        try:
            results.append(vet(record, COMMAND_BUDGET))
        except Refusal as refusal:
            results.append(refusal)
    return results


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


class _Seen:
    """The digests of puzzles: the latest in memory, and the rest in a nameless temporary file.

    Two puzzles with one digest would cost the second its place, and never let a duplicate by.
    """

    def __init__(self) -> None:
        self._latest, self._has_filed = _NO_DIGESTS, False
        self._file = sqlite3.connect("", check_same_thread=False)
        self._file.executescript(
            "PRAGMA journal_mode = OFF; CREATE TABLE seen (digest INTEGER PRIMARY KEY)"
        )

    def places_of_new(self, digests: NDArray[np.int64]) -> list[int]:
        """Where each digest that has not been seen first occurs, in order. All are then seen."""
        unique, places = np.unique(digests, return_index=True)
        ranks = self._latest.searchsorted(unique)
        is_new = self._latest[ranks] != unique
        if self._has_filed:
            filed = self._run("SELECT key FROM json_each(?) WHERE value IN seen", unique)
            is_new[[key for (key,) in filed]] = False
        self._latest = np.insert(self._latest, ranks[is_new], unique[is_new])
        if len(self._latest) >= DIGESTS_IN_MEMORY:
            self._run("INSERT INTO seen SELECT value FROM json_each(?)", self._latest[:-1])
            self._latest, self._has_filed = _NO_DIGESTS, True
        return list(np.sort(places[is_new]).tolist())

    def _run(self, query: str, digests: NDArray[np.int64]) -> sqlite3.Cursor:
        return self._file.execute(query, [json.dumps(digests.tolist())])

    def close(self) -> None:
        self._file.close()


def _cause(game: Game[Any], recipe: Recipe, found: int, attempts: int, repeats: int) -> str:
    size, mines = recipe.shape
    grade = "no-guess" if recipe.grade is None else recipe.grade.slug
    wanted = f"{grade} {size} {game.name}"
    if mines is not None:
        wanted += f" with {mines} mine{'s' * (mines != 1)}"
    if recipe.technique:
        wanted += f" that uses {recipe.technique}"
    if recipe.pattern:
        wanted += f" with the pattern {recipe.pattern}"
    if repeats:
        cause = f"there may be only the {found:,} found, as all the rest were repeats"
    elif found:
        cause = f"they are too rare, and only {found:,} turned up"
    elif recipe.grade is not None or recipe.technique or recipe.pattern:
        cause = "this size gives them rarely or never"
    elif mines is not None:
        cause = f"too {'many' if 10 * mines > size.area else 'few'} mines for this size"
    else:
        cause = "logic rarely solves a picture of this size"
    return f"no new {wanted} within the work budget ({attempts:,} attempts): {cause}"
