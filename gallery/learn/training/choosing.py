"""Finding a drill of about some difficulty, and perhaps on some topic, in the catalogue."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gallery.learn.ratings.level import Level
from gallery.learn.ratings.topics import PATTERN, TECHNIQUE, Topic
from gallery.learn.training.drill import Drill
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.core.drills import hardest
from solver.core.limits import WEB_BUDGET
from solver.core.play import Outcome
from solver.core.profile import mask_of
from solver.game import Game

SMALL = 100
"""A board of up to so many cells fits a phone whole, and is taken in at a glance."""
CELLS_COMPARED = 400
LEAST_COMPARED, MOST_COMPARED = 2, 8
SERIES_COMPARED = 2
NEAR_ENOUGH = 4
PLENTY = 200
"""More puzzles than a player will use up."""
BEYOND_THE_CRUX = 3
"""About how much a puzzle's other rounds add to the difficulty of its hardest."""


def choose_at(level: Level, player: Player | None) -> Drill | None:
    """A drill on what the player has shown, or on the next technique if that is due."""
    game = level.rating.game
    for series in Series.objects.filter(kind=game.slug).in_order()[:1]:
        if stretch := level.offer(Shelf(series).visible(), Filters()).stretch:
            topic = Topic(TECHNIQUE, stretch.technique)
            if found := choose(game, stretch.difficulty - BEYOND_THE_CRUX, topic, player):
                return found
    return choose(game, level.difficulty, None, player, without=level.unshown)


def choose_again(level: Level, topic: Topic, player: Player | None) -> Drill | None:
    """A drill on a topic that was missed, unless that is still beyond the player."""
    drill = choose(level.rating.game, level.difficulty, topic, player)
    is_apt = drill and level.is_within_reach(_techniques_of(drill), drill.round.difficulty)
    return drill if is_apt else None


def choose(
    game: Game[Any], difficulty: int, topic: Topic | None, player: Player | None, without: int = 0
) -> Drill | None:
    """A drill from a puzzle that the player has neither begun nor had help with.

    With no topic, it is the puzzle's hardest that needs no technique of the mask `without`.
    """

    def miss(drill: Drill) -> float:
        # A position that offers something else as well can be answered without the topic.
        dilution = 1 - drill.share_showing(topic) if topic else 0
        return abs(drill.round.difficulty - difficulty) + 100 * dilution

    found: list[Drill] = []
    for drills in islice(_by_series(game, difficulty, topic, player, without), SERIES_COMPARED):
        found += drills
        if min(map(miss, found)) <= NEAR_ENOUGH:
            break
    return min(found, key=miss, default=None)


def _by_series(
    game: Game[Any], difficulty: int, topic: Topic | None, player: Player | None, without: int
) -> Iterator[list[Drill]]:
    """Some drills from each small series in turn, or from the first larger one that has any."""
    catalogue = Series.objects.filter(kind=game.slug).in_order()
    small = [series for series in catalogue if series.form.size.area <= SMALL]
    any_yet = False
    # A topic is easiest to see on the smallest board.
    first = small if topic else random.sample(small, len(small))
    for series in [*first, *catalogue[len(small) :]]:
        if any_yet and series not in small:
            return
        bands = Shelf(series).by_size()
        found = (list(_drills_in(shelf, difficulty, topic, player, without)) for shelf in bands)
        if drills := next(filter(None, found), None):
            any_yet = True
            yield drills


def _drills_in(
    shelf: Shelf, difficulty: int, topic: Topic | None, player: Player | None, without: int
) -> Iterator[Drill]:
    series = shelf.series
    count = max(LEAST_COMPARED, min(MOST_COMPARED, CELLS_COMPARED // series.form.size.area))
    filters = _filters_for(series.game, topic)
    # Where few puzzles keep to what the player knows, the simpler rounds of the others will do.
    if without and len(shelf.select(within := Filters(without_techniques=without))) >= PLENTY:
        filters = within
    filters = _around(shelf, filters, difficulty + BEYOND_THE_CRUX)
    numbers = _unmet(player, series, shelf.select(filters).some(4 * count))
    for entry in shelf.entries(random.sample(numbers, min(count, len(numbers)))):
        drills = Drill.all_of(entry, WEB_BUDGET // count)
        # A picture that lacks only crosses is already won.
        while drills and entry.game.rules.outcome(entry.puzzle, drills[-1].view) == Outcome.WON:
            drills.pop()
        if topic:
            yield from (drill for drill in drills if drill.share_showing(topic))
        elif rounds := [each.round for each in drills if not _techniques_of(each) & without]:
            yield drills[hardest(rounds).number - 1]


def _techniques_of(drill: Drill) -> int:
    return mask_of((step["technique"] for step in drill.round.steps), drill.entry.game.techniques)


def _filters_for(game: Game[Any], topic: Topic | None) -> Filters:
    if topic is None:
        return Filters()
    if topic.family == PATTERN:
        return Filters(patterns=mask_of([topic.slug], game.patterns))
    return Filters(techniques=mask_of([topic.slug], game.techniques))


def _around(shelf: Shelf, filters: Filters, difficulty: int) -> Filters:
    """The filters, narrowed to the nearest difficulties that hold plenty."""
    counts = filters.spread(shelf.visible(), "difficulty")
    taken: list[int] = []
    for each in sorted(counts, key=lambda each: abs(each - difficulty)):
        taken.append(each)
        if len(taken) >= BEYOND_THE_CRUX and sum(map(counts.__getitem__, taken)) >= PLENTY:
            break
    return replace(filters, difficulty=(min(taken), max(taken))) if taken else filters


def _unmet(player: Player | None, series: Series, numbers: list[int]) -> list[int]:
    """A drill would give away part of a game that is open, and one seen before teaches little."""
    if player is None or not numbers:
        return numbers
    subjects = [f"{series.slug}/{number}" for number in numbers]
    begun = set(player.attempts.filter(subject__in=subjects).values_list("number", flat=True))
    return unhelped(player, series, [number for number in numbers if number not in begun])


def unhelped(player: Player | None, series: Series, numbers: list[int]) -> list[int]:
    """Those of some puzzles with which the player has had no help, not even a drill."""
    if player is None or not numbers:
        return numbers
    by_address = {f"{series.slug}/{number}": number for number in numbers}
    helped = set(player.help.filter(puzzle__in=by_address).values_list("puzzle", flat=True))
    return [number for address, number in by_address.items() if address not in helped]
