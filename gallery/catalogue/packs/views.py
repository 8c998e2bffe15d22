"""A pack's tiles, and its pictures played one after another."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from gallery.catalogue.packs.packs import Pack, Tile, credits_of, packs_of
from gallery.catalogue.walls.browse import Trail
from gallery.catalogue.walls.views import puzzle_page, run_length, run_page
from gallery.catalogue.walls.ways import Next, with_query
from gallery.players.identity import player_of
from gallery.site.errors import Problem, valid
from gallery.site.request import Request
from puzzles.catalogue import picture_series
from puzzles.models import Theme
from solver.games import GAMES


class PlaceForm(forms.Form):
    after = forms.IntegerField(label="Puzzle number", required=False)


@require_safe
def pack(request: Request, kind: str, theme: str) -> HttpResponse:
    if not (found := _find(request, kind, theme)):
        return render(request, "catalogue/packs/empty.html", {"game": GAMES[kind]})
    tiles = found.tiles(found.numbers)
    context = {
        "series": found.shelf.series,
        "pack": found,
        "following": next((tile for tile in tiles if not tile.solved), None),
        "tiles": tiles,
        "credits": credits_of(tiles),
    }
    return render(request, "catalogue/packs/pack.html", context)


@require_safe
def puzzle(request: Request, kind: str, theme: str, number: int) -> HttpResponse:
    found = _find(request, kind, theme)
    if not (found and number in found.numbers):
        return _to_the_pack(request, kind, theme)
    [tile] = found.tiles([number])
    return puzzle_page(request, tile.entry, _trail(found, tile))


@require_safe
def next_unsolved(request: Request, kind: str, theme: str) -> HttpResponse:
    """The next larger picture that is unsolved, and after the largest the smallest."""
    after, length = valid(PlaceForm(request.GET)).cleaned_data["after"], run_length(request)
    if not (found := _find(request, kind, theme)):
        return _to_the_pack(request, kind, theme)
    tiles = found.tiles(found.numbers)
    place = next((at for at, tile in enumerate(tiles, 1) if tile.entry.number == after), 0)
    in_turn = tiles[place:] + tiles[: max(0, place - 1)]
    unsolved = [tile for tile in in_turn if not tile.solved]
    if length:
        return run_page(request, ((tile.entry, _trail(found, tile)) for tile in unsolved[:length]))
    return redirect(unsolved[0]) if unsolved else _to_the_pack(request, kind, theme)


def _find(request: Request, kind: str, theme: str) -> Pack | None:
    if theme not in Theme.values:
        raise Problem("There is no such pack of pictures here.", 404)
    series = picture_series(GAMES[kind])
    packs = packs_of(series, player_of(request)) if series else []
    return next((pack for pack in packs if pack.theme == theme), None)


def _trail(pack: Pack, tile: Tile) -> Trail:
    onward = reverse("pack-next", args=[tile.entry.series.kind, pack.theme.value])
    following = Next({"order": with_query(onward, after=tile.entry.number)})
    return Trail(tile.get_absolute_url(), pack.title, pack.get_absolute_url(), following)


def _to_the_pack(request: Request, kind: str, theme: str) -> HttpResponse:
    url = reverse("pack", args=[kind, theme])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
