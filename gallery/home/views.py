from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import cards_for
from gallery.browsing.featured import featured_on_home
from gallery.home.shelves import being_rebuilt, sampler, series_tiles
from gallery.home.ways import Ways
from gallery.players.identity import player_of
from gallery.web.request import Request


@require_safe
def home(request: Request) -> HttpResponse:
    """htmx asks again after a game, and gets only the parts that play changes."""
    player, tiles = player_of(request), list(series_tiles())
    left_out = being_rebuilt(tile.series for tile in tiles)
    ways = Ways.of(player, left_out)
    if request.htmx:
        return render(request, "home/_played.html", {"ways": ways})
    ready = [tile for tile in tiles if tile.series not in left_out]
    featured, featured_total = featured_on_home()
    context = {
        "ways": ways,
        "total": sum(tile.total for tile in tiles),
        "cards": sampler(ready, player, ways.new_to),
        "featured": cards_for((row for row in featured if row.series not in left_out), player),
        "featured_total": featured_total,
        "games": [(game, list(group)) for game, group in groupby(tiles, lambda s: s.series.game)],
    }
    return render(request, "home/home.html", context)
