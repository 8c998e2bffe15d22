from collections.abc import Iterable, Iterator
from typing import TypeVar

from solver.core.limits import Refusal

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Lists of a given size and then the rest, which a refusal does not take with it."""
    batch: list[Item] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except Refusal:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
