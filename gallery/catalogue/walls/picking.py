"""Which puzzles each way of choosing leads to, on a wall with its filters."""

from collections.abc import Callable

from gallery.catalogue.walls.browse import Browse
from gallery.learn.ratings.level import Level
from gallery.learn.tutorial.newcomers import GENTLE, is_new_to
from gallery.play.presence import scatter
from gallery.progress.sections import crowded_sections, current_section, first_of, section_of
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Listed, Population, Without

STRETCH_EVERY = 4
"""In a run, one puzzle in so many tries a new technique that is due."""


def in_order(browse: Browse, length: int) -> list[int]:
    """The unsolved puzzles after the place, going round at the end.

    Those who want what nobody has solved are scattered, so that they keep out of each other's way.
    """
    after = browse.form.cleaned_data["after"]
    if browse.status == "nobody":
        selection = browse.selection
        number = scatter(browse.series, selection, after, browse.form.order is not Order.NUMBER)
    else:
        selection = browse.select("unsolved")
        number = selection.after(after)
    if length == 1 or not number:
        return [number] if number else []
    onward = selection[(place := selection.rank(number)) : place + length]
    return onward + selection[: length - len(onward)]


def at_my_level(browse: Browse, length: int) -> list[int]:
    """Unsolved puzzles that the player should win 3 times in 4."""
    shelf, filters = browse.shelf, browse.form.filters
    among = shelf.narrowed(_unsolved(browse), filters)
    level = Level(browse.player, shelf.series.kind, shelf.series.slug)
    # A second try is not rated, so it could never bring the level down.
    fresh = Without(among, Listed(shelf.index, level.rating.lost_in(shelf.series.slug)))
    usual, stretch = level.offer(shelf.visible(fresh), filters)
    numbers = shelf.select(usual, fresh).some(length)
    # Where few are at that level, the easiest others make up a run for playing offline.
    numbers += shelf.select(filters, among, order=Order.RISING)[: length - len(numbers)]
    if stretch:
        places = range(0, length, STRETCH_EVERY)
        for place, number in zip(
            places, shelf.select(stretch.filters, fresh).some(len(places)), strict=False
        ):
            numbers.insert(place, number)
    return numbers[:length]


def at_random(browse: Browse, length: int) -> list[int]:
    """Unsolved puzzles, unless the filters ask for solved ones or leave no others."""
    unsolved = browse.shelf.select(browse.form.filters, _unsolved(browse))
    return (unsolved if unsolved and browse.status != "solved" else browse.selection).some(length)


def gentle_start(browse: Browse) -> int | None:
    """A puzzle for a newcomer who leaves the choice to the site, and has set no filter."""
    if browse.form.choices.keys() - {"status"} or browse.form.cleaned_data["after"]:
        return None
    if not is_new_to(browse.series.game, browse.player):
        return None
    return browse.shelf.select(Filters(grades=GENTLE), browse.standing.among(browse.status)).any()


def _unsolved(browse: Browse) -> Population:
    among = browse.standing.among("nobody" if browse.status == "nobody" else "unsolved")
    leaving = browse.form.cleaned_data["after"]
    return Without(among, Listed(browse.shelf.index, [leaving])) if leaving else among


def _unsolved_next(browse: Browse) -> int | None:
    return browse.select("unsolved").after(browse.form.cleaned_data["after"])


def _nobodys_next(browse: Browse) -> int | None:
    """On the whole wall, a player who would run into a crowd goes to the current section."""
    unsolved = browse.select("nobody")
    number = unsolved.after(browse.form.cleaned_data["after"])
    if number and not browse.query and section_of(number) in crowded_sections(browse.standing):
        return unsolved.after(first_of(current_section(browse.standing)) - 1)
    return number


PICKS: dict[str, Callable[[Browse], int | None]] = {
    "unsolved": _unsolved_next,
    "nobody": _nobodys_next,
    "level": lambda browse: next(iter(at_my_level(browse, 1)), None),
    "random": lambda browse: next(iter(at_random(browse, 1)), None),
}
"""Where a wall that is played in place may be asked to go on."""
