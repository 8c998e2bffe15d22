"""A puzzle's family and split. People's results rest on both, so neither may ever change.

A family is named after its *least copy*: the text of that one of a puzzle's turned and mirrored
copies which sorts first. docs/researcher/dataset.md gives the rule in full.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.core.certification import Record
from solver.game import Game

SPLITS = ("train", "validation", "test")
SPLIT_BY_DIGIT = np.array([0, 0, 0, 0, 0, 0, 0, 0, 1, 2])
"""The place in SPLITS for each last decimal digit of a family."""

Families = NDArray[np.uint64]


def family_fields(game: Game[Any], puzzle: Any) -> Record:
    """The keys `family` and `split` of a puzzle's record."""
    family = family_of(game, puzzle)
    return {"family": f"{family:016x}", "split": SPLITS[SPLIT_BY_DIGIT[family % 10]]}


def family_of(game: Game[Any], puzzle: Any) -> int:
    """The first 64 bits of the SHA-256 of the game's name and the puzzle's least copy."""
    return int.from_bytes(sha256(f"{game.slug} {game.least_copy(puzzle)}".encode()).digest()[:8])


def families_of(game: Game[Any], least_copies: Iterable[bytes]) -> Families:
    """`family_of` for many puzzles, from their least copies."""
    name = f"{game.slug} ".encode()
    digests = b"".join([sha256(name + copy).digest() for copy in least_copies])
    return np.frombuffer(digests, ">u8")[::4].astype(np.uint64)


def splits_of(families: Families) -> NDArray[np.int64]:
    """Each family's place in SPLITS."""
    return np.take(SPLIT_BY_DIGIT, (families % np.uint64(10)).astype(np.int64))
