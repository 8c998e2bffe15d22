"""Gather the copies of each puzzle's credit and visibility in its curation.

Where they disagree, what the public could see wins, and the other words are logged.
"""

import logging

from django.conf import settings
from django.db import migrations
from django.utils import timezone

from solver.games import GAMES

CREDIT = ("title", "author", "copyright", "licence")
SUBMISSION = "a player’s submission"

logger = logging.getLogger(__name__)


def gather(apps, schema_editor):
    names = (
        "puzzles.Puzzle",
        "puzzles.Curation",
        "daily.Daily",
        "curation.Draft",
        "making.SharedPuzzle",
    )
    puzzles, curations, dailies, drafts, links = (
        apps.get_model(name).objects.using(schema_editor.connection.alias) for name in names
    )

    def curation_of(mark):
        row = puzzles.filter(fingerprint=mark).first()
        key = {"series": row.series, "number": row.number} if row else {"fingerprint": mark}
        return curations.get_or_create(**key)

    for daily in dailies.all():
        daily.curation, _ = curation_of(daily.fingerprint)
        # The catalogue's corrections reached the daily, so a difference is the daily's correction.
        take(daily.curation, daily, CREDIT, overrule=True)
        if daily.withdrawn_at:
            daily.curation.hidden, daily.curation.hidden_at = True, daily.withdrawn_at
        daily.curation.save()
        daily.draft = drafts.filter(fingerprint=daily.fingerprint).first()
        daily.save()
        if daily.draft is None and daily.day > timezone.now().date():
            unschedule(daily, drafts)

    strangers = set()
    for draft in drafts.filter(curation=None):
        draft.curation, made = curation_of(draft.fingerprint)
        is_public = draft.curation.series_id or not made
        differs = any(getattr(draft, name) != getattr(draft.curation, name) for name in CREDIT)
        if is_public and differs and draft.source.startswith(SUBMISSION):
            # No curator has passed these words, which stay on their maker's link.
            strangers.add(draft.fingerprint)
            take(draft.curation, draft, ["note"])
        else:
            take(draft.curation, draft, [*CREDIT, "note"])
        draft.curation.save()
        draft.save()

    for link in links.exclude(submitted_at=None).order_by("-submitted_at"):
        mark = link.fingerprint
        if draft := drafts.filter(fingerprint=mark).first():
            was_taken = link.key in draft.source
        else:
            was_taken = any(rows.filter(fingerprint=mark).exists() for rows in (puzzles, dailies))
        if was_taken and mark not in strangers:
            strangers.add(mark)
            link.curation, _ = curation_of(mark)
            link.curation.licence = link.curation.licence or link.licence or settings.DATA_LICENCE
            link.curation.save()
            link.save()


def take(curation, row, names, overrule=False):
    """Fill a curation's blanks from a row. A picture's title stays secret, and as it is."""
    for name in names:
        is_secret = name == "title" and curation.series and curation.series.shape == "pictures"
        field = "secret_title" if is_secret else name
        words = [getattr(curation, field), getattr(row, name)]
        kept, other = reversed(words) if overrule and not is_secret else words
        setattr(curation, field, kept or other)
        if kept and other and kept != other:
            logger.warning(
                "Puzzle %s keeps the %s %r, and not %r.", row.fingerprint, name, kept, other
            )


def unschedule(daily, drafts):
    """Its draft was deleted, so it must not go live. It becomes a draft again, to lose nothing."""
    game = GAMES[daily.kind]
    drafts.create(
        **{
            name: getattr(daily, name)
            for name in ("kind", "record", "code", "fingerprint", "curation")
        },
        shape=str(game.shape(game.read(daily.record))),
        source=f"the daily of {daily.day}, whose draft was deleted",
    )
    daily.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0004_daily_curation"),
        ("making", "0002_link_curation"),
        ("progress", "0002_regrade"),
    ]

    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
