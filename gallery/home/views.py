from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.catalogue.walls.featured import featured_on_home
from gallery.home.sampler import sampler
from gallery.home.tiles import series_tiles
from gallery.home.welcome import Welcome
from gallery.players.identity import player_of
from gallery.site.request import Request


@require_safe
def home(request: Request) -> HttpResponse:
    """htmx asks again after a game, and gets only the parts that play changes.

    A census whose index is being rebuilt is left out of each part, so that the page still opens.
    """
    player = player_of(request)
    welcome = Welcome.of(player)
    if request.htmx:
        return render(request, "home/_welcome.html", {"welcome": welcome})
    tiles = list(series_tiles())
    featured, featured_total = featured_on_home(player)
    context = {
        "welcome": welcome,
        "total": sum(tile.total for tile in tiles),
        "cards": sampler(tiles, player, welcome.new_to),
        "pictures": [tile.series.game for tile in tiles if tile.series.is_pictures],
        "featured": featured,
        "featured_total": featured_total,
    }
    return render(request, "home/home.html", context)
