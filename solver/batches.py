from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Lists of a given size, the last of which may be shorter. Python 3.12 has its own."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
