from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.catalogue.packs.packs import credits_of, packs_of
from gallery.players.identity import player_of
from gallery.site.errors import Problem
from gallery.site.request import Request
from puzzles.catalogue import picture_series
from puzzles.models import Theme
from solver.games import GAMES


@require_safe
def pack(request: Request, kind: str, theme: str) -> HttpResponse:
    if theme not in Theme.values:
        raise Problem("There is no such pack of pictures here.", 404)
    series = picture_series(GAMES[kind])
    packs = packs_of(series, player_of(request)) if series else []
    found = next((pack for pack in packs if pack.theme == theme), None)
    if found is None:
        return render(request, "catalogue/packs/empty.html", {"game": GAMES[kind]})
    tiles = found.tiles(found.numbers)
    context = {
        "series": series,
        "pack": found,
        "following": next((tile for tile in tiles if not tile.solved), None),
        "tiles": tiles,
        "credits": credits_of(tiles),
    }
    return render(request, "catalogue/packs/pack.html", context)
