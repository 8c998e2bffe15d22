"""What the pages of a series are told, as server-sent events that are each rendered once.

A page's place in the news is the id of a solve. Ids in general may commit out of order, but those
of one series cannot, since each is drawn under the lock of that series's crowd ledger.
"""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from sse_starlette import ServerSentEvent

from gallery.catalogue.walls.browse import is_secret
from gallery.play.presence import Present
from gallery.play.templatetags.boards import thumbnail
from gallery.players.models import public_name
from gallery.progress.models import Solve
from gallery.progress.sections import is_crowded, progress_of, section_of
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.models import Series

MOST_BEHIND = 1000
"""A page that has missed more solves than this is told to load its cards again."""
FEW = 20
"""Past so many solves, or boards in play, a page hears only of those near its cards."""


class Place(NamedTuple):
    section: int
    after: int | None
    """The last solve that the page knows of. With none, it begins with the next."""
    reach: int = 1
    """How many sections away its furthest card lies."""


class Bulletin(NamedTuple):
    solves: bytes
    scene: bytes
    """The sections nearby, and the boards in play. A page is sent it only when it changes."""


class _Win(NamedTuple):
    pk: int
    number: int
    first: bool
    by: str | None


def bulletins(
    series: Series, places: Collection[Place], present: Present
) -> tuple[int, dict[Place, Bulletin]]:
    """The latest solve, and for each place what brings a page up to it.

    All is read afresh, so what has been hidden or withheld since a solve is not told.
    """
    latest = Solve.objects.filter(series=series).values_list("pk", flat=True).last() or 0
    shelf = Shelf(series)
    afters = {place.after for place in places if place.after is not None}
    oldest, wins = _wins_between(shelf, min(afters, default=latest), latest)
    by_number = sorted(wins, key=_section_of_win)

    told: dict[Place, list[_Win] | None] = {}
    for place in places:
        after = latest if place.after is None else place.after
        if not oldest <= after <= latest:
            told[place] = None
        elif len(wins) > FEW and wins[-FEW - 1].pk > after:
            start = bisect_left(by_number, place.section - place.reach, key=_section_of_win)
            stop = bisect_right(by_number, place.section + place.reach, key=_section_of_win)
            told[place] = sorted(win for win in by_number[start:stop] if win.pk > after)
        else:
            told[place] = [win for win in wins[-FEW:] if win.pk > after]

    solved = _solved_events(shelf, {win for some in told.values() for win in some or ()})
    scenes = _scenes(shelf, {place.section for place in places}, present)
    moved_on = _event("heard", latest, id=str(latest))
    stale = _event("stale", {"series": series.slug})
    return latest, {
        place: Bulletin(
            (stale if some is None else b"".join(solved[win] for win in some))
            + (moved_on if place.after != latest else b""),
            scenes[place.section],
        )
        for place, some in told.items()
    }


def _section_of_win(win: _Win) -> int:
    return section_of(win.number)


def _around(section: int) -> range:
    return range(max(1, section - 1), section + 2)


def _wins_between(shelf: Shelf, after: int, latest: int) -> tuple[int, list[_Win]]:
    """The place from which a page can still catch up, and the wins on show since then."""
    if after >= latest:
        return latest, []
    solves = Solve.objects.filter(series=shelf.series, pk__gt=after, pk__lte=latest)
    rows = solves.order_by("-pk").values_list("pk", "number", "first", public_name())
    wins = [_Win(*row) for row in rows[: MOST_BEHIND + 1]]
    if len(wins) > MOST_BEHIND:
        after = wins.pop().pk
    shown = _on_show(shelf, {win.number for win in wins})
    return after, [win for win in reversed(wins) if win.number in shown]


def _on_show(shelf: Shelf, numbers: Collection[int]) -> set[int]:
    given = np.fromiter(numbers, np.int64)
    return set(given[shelf.visible().holds(given)].tolist())


def _solved_events(shelf: Shelf, wins: set[_Win]) -> dict[_Win, bytes]:
    pictures = {
        entry.number: "" if is_secret(entry) else thumbnail(entry.game, entry.puzzle, solved=True)
        for entry in (shelf.entries(list({win.number for win in wins})) if wins else ())
    }
    return {
        win: _event(
            "solved",
            {"series": shelf.series.slug, "number": win.number, "first": win.first}
            | {"by": win.by or "", "picture": pictures[win.number]},
        )
        for win in wins
    }


def _scenes(shelf: Shelf, sections: set[int], present: Present) -> dict[int, bytes]:
    slug, nearby = shelf.series.slug, {near for one in sections for near in _around(one)}
    events = {
        section: _event(
            "section",
            {"series": slug, "section": section, "solved": solved, "total": total}
            | {"present": present.sections[section], "finished": solved == total}
            | {"crowded": is_crowded(total - solved, present.sections[section])},
        )
        for section, (solved, total) in progress_of(Standing(shelf, None), nearby).items()
        if total
    }
    in_play = defaultdict[int, list[int]](list)
    for number in sorted(_on_show(shelf, present.numbers)):
        # Twice is enough for a page to tell that somebody else is at its own board.
        in_play[section_of(number)] += [number] * min(2, present.numbers[number])
    scenes = {}
    for section in sections:
        heard = _around(section) if len(present.numbers) > FEW else list(in_play)
        numbers = [number for near in heard for number in in_play.get(near, ())]
        scenes[section] = b"".join(events.get(near, b"") for near in _around(section))
        scenes[section] += _event("playing", {"series": slug, "numbers": numbers})
    return scenes


def _event(name: str, detail: object, id: str | None = None) -> bytes:
    return ServerSentEvent(json.dumps(detail, separators=(",", ":")), event=name, id=id).encode()
