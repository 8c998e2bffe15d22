"""Writing and reading ledgers."""

import uuid
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import QuerySet

from gallery.progress.models import Ledger, Sheet
from puzzles.index.populations import Numbers
from puzzles.prepared import prepared
from puzzles.statements import upsert

SHEET_LENGTH = 2048
PACKED = np.dtype("<u4")


def crowd_ledger(series_id: int) -> Ledger:
    """The crowd's ledger of a series, locked.

    Held until the transaction ends. Lock any player before it.
    """
    for ledger in _held(series_id):
        return ledger
    return Ledger.objects.select_for_update().get_or_create(series_id=series_id, player=None)[0]


@prepared
def _held(series_id: int) -> QuerySet[Ledger]:
    return Ledger.objects.select_for_update().filter(series=series_id, player=None)


def find(series_id: int, player_id: int | None) -> Ledger | None:
    """A player's ledger of a series or, with no player, the crowd's."""
    return next(iter(_found(series_id, player_id)), None)


@prepared
def _found(series_id: int, player_id: int | None) -> QuerySet[Ledger]:
    return Ledger.objects.filter(series=series_id, player=player_id)


def extend(ledger: Ledger, numbers: Sequence[int] | Numbers) -> list[Sheet]:
    """Count in numbers that a ledger lacks. Save the ledger, and then `store` these sheets."""
    position = ledger.count // SHEET_LENGTH
    tail = np.concatenate([read(ledger, position * SHEET_LENGTH), numbers]).astype(PACKED)
    ledger.count += len(numbers)
    return [
        Sheet(ledger=ledger, position=place, numbers=tail[first : first + SHEET_LENGTH].tobytes())
        for place, first in enumerate(range(0, len(tail), SHEET_LENGTH), position)
    ]


def store(sheets: list[Sheet]) -> None:
    for sheet in sheets:
        # A new ledger had no id when the sheet was made.
        sheet.ledger_id = sheet.ledger.pk
        upsert(sheet, ["ledger", "position"], ["numbers"])


def append(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    """Count in numbers that a ledger lacks, and save it. The caller holds its lock."""
    sheets = extend(ledger, numbers)
    upsert(ledger)
    store(sheets)


def rewrite(ledger: Ledger, numbers: Sequence[int] | Numbers) -> None:
    ledger.sheets.all().delete()
    ledger.count, ledger.edition = 0, uuid.uuid4()
    append(ledger, numbers)


def read(ledger: Ledger, start: int = 0) -> Numbers:
    """The numbers from a place up to the count that this ledger was loaded with."""
    if start >= ledger.count:
        return np.empty(0, np.int64)
    position, skipped = divmod(start, SHEET_LENGTH)
    packed = np.frombuffer(b"".join(sheet for (sheet,) in _sheets(ledger.pk, position)), PACKED)
    return packed[skipped : skipped + ledger.count - start].astype(np.int64)


@prepared
def _sheets(ledger_id: int, first: int) -> QuerySet[Sheet, Any]:
    sheets = Sheet.objects.filter(ledger=ledger_id, position__gte=first)
    return sheets.order_by("position").values_list("numbers")
