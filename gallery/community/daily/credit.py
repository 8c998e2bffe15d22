"""Keeping a daily's credit the same as that of its draft, or of its entry once it is published."""

from typing import Any

from gallery.community.daily.models import Daily
from gallery.editing.curation.models import Draft
from puzzles.formats import Credit
from puzzles.models import Curation, Puzzle


def credit_dailies(instance: Draft | Curation, **kwargs: Any) -> None:
    """Before a draft or a curation is saved, pass on what changes in its credit."""
    if isinstance(instance, Draft):
        dailies = Daily.objects.filter(fingerprint=instance.fingerprint)
    else:
        published = Puzzle.objects.filter(series=instance.series_id, number=instance.number)
        dailies = Daily.objects.filter(fingerprint__in=published.values("fingerprint"))
    if changes := _changes(instance, **kwargs):
        dailies.update(**changes)


def credit_draft(instance: Daily, **kwargs: Any) -> None:
    """The other way too, or publishing the draft would lose a correction made on its day."""
    if instance.pk and (changes := _changes(instance, **kwargs)):
        Draft.objects.filter(fingerprint=instance.fingerprint).update(**changes)


def _changes(
    row: Draft | Curation | Daily, raw: bool, update_fields: frozenset[str] | None, **kwargs: object
) -> dict[str, str]:
    names = [name for name in Credit._fields if update_fields is None or name in update_fields]
    if raw or not names:
        return {}
    stored = type(row)._default_manager.filter(pk=row.pk).values(*names).first() or {}
    return {name: now for name in names if (now := getattr(row, name)) != stored.get(name, "")}
