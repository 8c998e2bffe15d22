"""Grading stored puzzles again by today's rules. Migrations call it with their own models."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from puzzles.progress_bar import counted
from solver.certification import Record
from solver.games import game_of
from solver.limits import COMMAND_BUDGET, Refusal
from solver.profile import BY_GRADE, Profile

AT_ONCE = 200


def regrade(rows: QuerySet[Any], fields: Sequence[str]) -> None:
    """Rewrite some of `code`, `difficulty` and `patterns` in rows that have a `record`."""
    if not (count := rows.count()):
        return
    label = f"Regrading {rows.model._meta.verbose_name_plural}"
    for _ in counted(_regraded(rows, fields), label, count):
        pass


def _regraded(rows: QuerySet[Any], fields: Sequence[str]) -> Iterator[Any]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").only("record", "code")[:AT_ONCE]):
        for row in batch:
            values = _grading_of(row.record, row.code)
            for field in fields:
                setattr(row, field, values[field])
        rows.model._base_manager.using(rows.db).bulk_update(batch, fields)
        last = batch[-1].pk
        yield from batch


def _grading_of(record: Record, code: int) -> dict[str, int]:
    """A damaged row must not stop an upgrade. It keeps its code, and `verify` will name it."""
    with suppress(Refusal):
        game = game_of(record if isinstance(record, dict) else {})
        found = (game.grade or game.certify)(game.read(record), COMMAND_BUDGET)
        if found.profile:
            return {
                "code": found.profile.code,
                "difficulty": found.difficulty,
                "patterns": found.patterns,
            }
    return {"code": code, "difficulty": BY_GRADE[Profile.from_code(code).grade], "patterns": 0}
