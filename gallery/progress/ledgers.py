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
    position = ledger.count // SHEET_LENGTH
    tail = np.concatenate([read(ledger, position * SHEET_LENGTH), numbers]).astype(PACKED)
    ledger.count += len(numbers)
    ledger.save(update_fields=None if ledger.player_id else ["count", "edition"])
    sheets = [
        Sheet(ledger=ledger, position=place, numbers=tail[first : first + SHEET_LENGTH].tobytes())
        for place, first in enumerate(range(0, len(tail), SHEET_LENGTH), position)
    ]
    Sheet.objects.bulk_create(
        sheets,
        update_conflicts=True,
        unique_fields=["ledger", "position"],
        update_fields=["numbers"],
    )


def rewrite(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    ledger.sheets.all().delete()
    ledger.count, ledger.edition = 0, uuid.uuid4()
    append(ledger, numbers)


def read(ledger: Ledger, start: int = 0) -> Numbers:
    """The numbers from a place up to the count that this ledger was loaded with."""
    if start >= ledger.count:
        return np.empty(0, np.int64)
    position, skipped = divmod(start, SHEET_LENGTH)
    sheets = ledger.sheets.filter(position__gte=position).order_by("position")
    packed = np.frombuffer(b"".join(sheets.values_list("numbers", flat=True)), PACKED)
    return packed[skipped : skipped + ledger.count - start].astype(np.int64)
