"""Writing and reading ledgers."""

import uuid
from collections.abc import Sequence

import numpy as np

from gallery.progress.models import Ledger, Sheet
from puzzles.index.kernels import Numbers

SHEET_LENGTH = 2048
PACKED = np.dtype("<u4")


def crowd_ledger(series_id: int) -> Ledger:
    """The crowd's ledger of a series, locked.

    Held until the transaction ends. Lock any player before it.
    """
    return Ledger.objects.select_for_update().get_or_create(series_id=series_id, player=None)[0]


def find(series_id: int, player_id: int | None) -> Ledger | None:
    """A player's ledger of a series or, with no player, the crowd's."""
    return Ledger.objects.filter(series=series_id, player=player_id).first()


def append(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    """Count in numbers that a ledger lacks, and save it. The caller holds its lock."""
    position, size = ledger.count // SHEET_LENGTH, SHEET_LENGTH * PACKED.itemsize
    packed = bytes(ledger.tail) + np.asarray(numbers, PACKED).tobytes()
    *full, ledger.tail = (packed[start : start + size] for start in range(0, len(packed) + 1, size))
    ledger.count += len(numbers)
    ledger.save(update_fields=None if ledger.player_id else ["count", "tail", "edition"])
    Sheet.objects.bulk_create(
        Sheet(ledger=ledger, position=place, numbers=sheet)
        for place, sheet in enumerate(full, position)
    )


def rewrite(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    ledger.sheets.all().delete()
    ledger.count, ledger.tail, ledger.edition = 0, b"", uuid.uuid4()
    append(ledger, numbers)


def read(ledger: Ledger, start: int = 0) -> Numbers:
    """The numbers from a place up to the count that this ledger was loaded with."""
    if start >= ledger.count:
        return np.empty(0, np.int64)
    (position, skipped), full = divmod(start, SHEET_LENGTH), ledger.count // SHEET_LENGTH
    parts = [ledger.tail]
    if position < full:
        sheets = ledger.sheets.filter(position__gte=position, position__lt=full)
        parts[:0] = sheets.order_by("position").values_list("numbers", flat=True)
    return np.frombuffer(b"".join(parts), PACKED)[skipped:].astype(np.int64)
