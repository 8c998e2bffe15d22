from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.browsing.browse import Card
from gallery.http import Request
from gallery.me.skills import skills_of
from gallery.players.identity import player_of
from puzzles.catalogue import entries_of


@require_safe
def me(request: Request) -> HttpResponse:
    player = player_of(request)
    solves = player.solves.newest()[:24] if player else []
    cards = [Card(entry, solved=True, fallen=True) for entry in entries_of(solves)]
    return render(request, "me/me.html", {"cards": cards, "skills": skills_of(player)})
