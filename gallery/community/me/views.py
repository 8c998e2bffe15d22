from collections import Counter
from itertools import groupby

from allauth.account.forms import ReauthenticateForm
from django.conf import settings
from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from gallery.catalogue.packs.packs import Pack, credits_of, packs_of
from gallery.community.daily.streaks import streak_of
from gallery.community.me import activity, export, walls
from gallery.community.me.coach import coaching_of
from gallery.community.me.forms import ForgetGuestForm, HistoryForm, NamingForm, PlaceForm
from gallery.community.me.history import history_of
from gallery.community.me.skills import skills_of
from gallery.community.rankings.records import records_of
from gallery.community.rankings.tables import best_times
from gallery.editing.making.sharing import lately_published
from gallery.players import emails
from gallery.players.forms import RenameForm
from gallery.players.identity import ensure_player, hold, player_of, throttle_player
from gallery.players.models import Player
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.models import PICTURES, Series

A_ROW = 6
"""How many of each list the page starts with."""
PICTURES_SHOWN = 8
ALBUM_PAGE = 60


@require_safe
def me(request: Request) -> HttpResponse:
    player = player_of(request)
    skills, (dailies, free_play) = skills_of(player), activity.other_wins(player)
    solved, packs = sum(skill.solved for skill in skills), _packs(player) if player else []
    context = {
        "player": player,
        "solved": solved,
        "other_wins": dailies.total() + free_play.total(),
        "pure": sum(skill.pure for skill in skills),
        "streak": streak_of(player),
        "published": lately_published(player),
        "resumable": walls.resumable(player),
        "uncovered": sum(len(pack.solved) for pack in packs),
        "pictures": sum(len(pack.numbers) for pack in packs),
        "tiles": walls.latest_pictures(player, PICTURES_SHOWN),
        "bests": [best for skill in skills for best in skill.bests()],
        "times": best_times(player),
        "solves": walls.wall_of(player, "solves", length=A_ROW),
        "likes": walls.wall_of(player, "likes", length=A_ROW),
        "addresses": emails.in_force().filter(user=request.user.pk),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "community/me/me.html", context)


@require_safe
def analysis(request: Request) -> HttpResponse:
    player = player_of(request)
    dailies, free_play = activity.other_wins(player)
    days = Counter(activity.solves_by_day(player)) + dailies + free_play
    coachings = coaching_of(player, skills_of(player))
    context = {
        "coachings": [coaching for coaching in coachings if coaching.has_played],
        "calendar": activity.calendar(days, timezone.now().date()),
    }
    return render(request, "community/me/analysis.html", context)


@require_safe
def games(request: Request) -> HttpResponse:
    asked = valid(HistoryForm(request.GET)).cleaned_data
    player = player_of(request)
    context = {
        "history": history_of(player, **asked),
        "outcomes": HistoryForm.OUTCOMES,
        "dailies": walls.dailies_won(player),
    }
    return render(request, "community/me/games.html", context | asked)


@require_safe
def speed(request: Request) -> HttpResponse:
    return render(request, "community/me/speed.html", {"records": records_of(player_of(request))})


@require_safe
def wall(request: Request, name: str) -> HttpResponse:
    before = valid(PlaceForm(request.GET)).cleaned_data["before"]
    context = {"wall": walls.wall_of(player_of(request), name, before)}
    return render(
        request, "community/me/_wall.html" if request.htmx else "community/me/wall.html", context
    )


@require_safe
def album(request: Request) -> HttpResponse:
    packs = _packs(player_of(request))
    solved = [(pack, number) for pack in packs for number in pack.solved]
    page = Paginator(solved, ALBUM_PAGE).get_page(request.GET.get("page"))
    chapters = [
        (pack, pack.tiles([number for _, number in run]))
        for pack, run in groupby(page, lambda pair: pair[0])
    ]
    context = {
        "packs": packs,
        "total": sum(len(pack.numbers) for pack in packs),
        "page": page,
        "chapters": chapters,
        "credits": credits_of(tile for _, tiles in chapters for tile in tiles),
    }
    return render(request, "community/me/album.html", context)


def _packs(player: Player | None) -> list[Pack]:
    pictures = Series.objects.filter(shape=PICTURES).in_order()
    return [pack for series in pictures for pack in packs_of(series, player)]


def _signed_out(request: Request, undone: str) -> HttpResponse:
    """The answer to a button on a page that has outlived its session."""
    messages.warning(request, f"You are signed out, so {undone}. Sign in, and try again.")
    return redirect("account_login")


@require_POST
def naming(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return _signed_out(request, "nothing was changed")
    player = ensure_player(request)
    player.opted_out = valid(NamingForm(request.POST)).cleaned_data["opted_out"]
    player.save(update_fields=["opted_out"])
    now = "is now shown to nobody" if player.opted_out else "may now be shown"
    messages.success(request, f"Your name {now}.")
    return redirect("me")


@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: Request) -> HttpResponse:
    """Only for a name that is withheld. Otherwise a name that misbehaved could dodge reports."""
    user, player = request.user, player_of(request)
    if not user.is_authenticated:
        return _signed_out(request, "nothing was changed")
    if not (player and player.name_withheld):
        return redirect("me")
    form = RenameForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid() and form.save():
        messages.success(request, f"Your name is now {user.username}. Use it to sign in.")
        return redirect("me")
    return render(request, "community/me/rename.html", {"form": form})


@metered
@require_safe
def download(request: Request) -> HttpResponseBase:
    """An account's link says `?account`, lest it fetch the record of a guest who came after."""
    player = player_of(request)
    if not request.user.is_authenticated and (player is None or "account" in request.GET):
        return _signed_out(request, "nothing was downloaded")
    throttle_player(request, "my-data")
    return StreamingHttpResponse(
        export.document(request.user, player),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="foothold.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: Request) -> HttpResponse:
    """Delete a player's account, or forget a guest.

    An account confirms with its password, whose guessing the sign-in throttle limits.
    """
    user, data = request.user, request.POST if request.method == "POST" else None
    leaver = user if user.is_authenticated else player_of(request)
    if leaver is None:
        raise Problem("The site holds nothing about you, so there is nothing to delete.", 404)
    form = ReauthenticateForm(data, user=user) if user.is_authenticated else ForgetGuestForm(data)
    if not form.is_valid():
        return render(
            request, "community/me/delete.html", {"form": form}, status=200 if data is None else 400
        )
    with transaction.atomic():
        # A win must not add to what is being deleted.
        if player := player_of(request):
            hold(player.pk)
        leaver.delete()
    auth.logout(request)
    messages.success(request, "Your record is deleted. Your solves still count, without your name.")
    return redirect("home")
