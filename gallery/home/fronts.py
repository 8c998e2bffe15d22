"""A game's front page, which leads to all that the site has of it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.catalogue.packs.packs import packs_of
from gallery.home.tiles import series_tiles
from gallery.learn.tutorial.newcomers import has_finished, is_new_to
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.players.identity import player_of
from gallery.site.request import Request
from solver.games import GAMES


@require_safe
def front(request: Request, kind: str) -> HttpResponse:
    game, player, tutorial = GAMES[kind], player_of(request), TUTORIALS.get(kind)
    tiles = [tile for tile in series_tiles() if tile.series.game is game]
    pictures = next((tile for tile in tiles if tile.series.is_pictures), None)
    context = {
        "game": game,
        "tutorial": tutorial,
        "is_new": tutorial and is_new_to(game, player) and not has_finished(tutorial, player),
        "first": next(iter(tiles), None),
        "tiles": [tile for tile in tiles if tile is not pictures],
        "pictures": pictures,
        "packs": packs_of(pictures.series, player) if pictures else [],
        "parent": GAMES.get(game.variant_of),
        "variants": [other for other in GAMES.values() if other.variant_of == kind],
    }
    return render(request, "home/front.html", context)
