"""Writing and reading ledgers."""

import uuid
from collections.abc import Sequence

import numpy as np

from gallery.progress.models import Ledger, Sheet
from puzzles.index.populations import Numbers

SHEET_LENGTH = 2048
PACKED = np.dtype("<u4")


def locked_ledger(series_id: int, player_id: int | None) -> Ledger:
    """Hold a ledger until the transaction ends. Take the crowd's before a player's."""
    ledgers = Ledger.objects.select_for_update()
    return ledgers.get_or_create(series_id=series_id, player_id=player_id)[0]  # type: ignore[misc]


def append(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    """Add numbers that a locked ledger does not have yet."""
    position = ledger.count // SHEET_LENGTH
    tail = np.concatenate([read(ledger, position * SHEET_LENGTH), numbers]).astype(PACKED)
    sheets = [
        Sheet(ledger=ledger, position=place, numbers=tail[first : first + SHEET_LENGTH].tobytes())
        for place, first in enumerate(range(0, len(tail), SHEET_LENGTH), position)
    ]
    Sheet.objects.bulk_create(
        sheets,
        batch_size=200,
        update_conflicts=True,
        unique_fields=["ledger", "position"],
        update_fields=["numbers"],
    )
    ledger.count += len(numbers)
    ledger.save(update_fields=["count"])


def rewrite(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    ledger.sheets.all().delete()
    ledger.count, ledger.edition = 0, uuid.uuid4()
    ledger.save()
    append(ledger, numbers)


def read(ledger: Ledger, start: int = 0) -> Numbers:
    """The numbers from a place up to the count that this ledger was loaded with."""
    if start >= ledger.count:
        return np.empty(0, np.int64)
    position, skipped = divmod(start, SHEET_LENGTH)
    sheets = ledger.sheets.filter(position__gte=position).order_by("position")
    packed = np.frombuffer(b"".join(sheets.values_list("numbers", flat=True)), PACKED)
    return packed[skipped : skipped + ledger.count - start].astype(np.int64)
