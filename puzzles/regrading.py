"""Grading stored puzzles again by today's rules. Migrations call it with their own models."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from puzzles.progress_bar import counted, waiting
from solver.core.certification import Record
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import BY_GRADE, Profile
from solver.games import GAMES, game_of

AT_ONCE = 200


def regrade(rows: QuerySet[Any], fields: Sequence[str]) -> None:
    """Rewrite some of `code`, `difficulty` and `patterns` in rows that have a `record`."""
    if not (count := rows.count()):
        return
    if count > AT_ONCE:
        _compile(rows)
    label = f"Regrading {rows.model._meta.verbose_name_plural}"
    for _ in counted(_regraded(rows, fields), label, count):
        pass


def _compile(rows: QuerySet[Any]) -> None:
    """By grading a puzzle of each game. Behind the bar, this would make its estimate absurd."""
    for game in GAMES.values():
        for record, code in rows.filter(record__kind=game.slug).values_list("record", "code")[:1]:
            with waiting(f"Compiling the {game} grader, once only"):
                _grading_of(record, code)


def _regraded(rows: QuerySet[Any], fields: Sequence[str]) -> Iterator[object]:
    stored, last = rows.order_by("pk").values_list("pk", "record", "code"), 0
    table = rows.model._base_manager.using(rows.db)
    while batch := list(stored.filter(pk__gt=last)[:AT_ONCE]):
        gradings = {pk: _grading_of(record, code) for pk, record, code in batch}
        with transaction.atomic(rows.db):
            for pk, grading in gradings.items():
                table.filter(pk=pk).update(**{field: grading[field] for field in fields})
        last = max(gradings)
        yield from batch


def _grading_of(record: Record, code: int) -> dict[str, int]:
    """A damaged row must not stop an upgrade. It keeps its code, and `verify` will name it."""
    with suppress(Refusal):
        game = game_of(record if isinstance(record, dict) else {})
        found = (game.engine.grade or game.engine.certify)(game.read(record), COMMAND_BUDGET)
        if found.profile:
            return {
                "code": found.profile.code,
                "difficulty": found.difficulty,
                "patterns": found.patterns,
            }
    return {"code": code, "difficulty": BY_GRADE[Profile.from_code(code).grade], "patterns": 0}
