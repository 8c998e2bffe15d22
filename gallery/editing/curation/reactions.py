"""Likes and reports."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Exists, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from gallery.catalogue.walls.browse import entry_or_404, shelf_or_404
from gallery.editing.curation.models import Like, Report
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.players.models import Player
from gallery.players.reports import THANKS, send_report
from gallery.site.errors import valid
from gallery.site.request import Request
from puzzles.catalogue import Entry
from puzzles.models import SAME_PUZZLE


class LikeForm(forms.Form):
    """Liking a puzzle, or taking a like back.

    It says what is wanted, and does not toggle, so a request that is sent twice does no harm.
    """

    liked = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])


class ReportForm(forms.ModelForm[Report]):
    reason = forms.ChoiceField(
        label="What is wrong?", choices=[("", "Choose a reason"), *Report.Reason.choices]
    )

    class Meta:
        model = Report
        fields = ["reason", "message"]
        labels = {"message": "Tell us more"}
        widgets = {"message": forms.Textarea({"rows": 3})}


@require_POST
def like(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    liked = valid(LikeForm(request.POST)).cleaned_data["liked"] == "yes"
    throttle_player(request, "rows")
    if liked:
        ensure_player(request).likes.get_or_create(series=entry.series, number=number)
    elif player := player_of(request):
        player.likes.filter(series=entry.series, number=number).delete()
    if not request.htmx:
        return redirect(entry)
    return render(request, "editing/curation/_like.html", like_context(request, entry))


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    return report_page(request, entry, Report, series=entry.series, number=number)


def report_page(request: Request, puzzle: Any, model: Any, **about: object) -> HttpResponse:
    """The form that reports an entry or a daily."""
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        template = "_report.html" if request.htmx else "report.html"
        return render(request, f"editing/curation/{template}", {"puzzle": puzzle, "form": form})
    send_report(request, model, **about, **form.cleaned_data)
    if request.htmx:
        return render(request, "editing/curation/_reported.html", {"thanks": THANKS})
    messages.success(request, THANKS)
    return redirect(puzzle)


def like_context(request: HttpRequest, entry: Entry) -> dict[str, Any]:
    likes = Like.objects.filter(series=entry.series, number=entry.number)
    own = Count("pk", filter=Q(player=player_of(request)))
    return {"entry": entry} | likes.aggregate(likes=Count("pk"), liked=own)


def merge_likes(guest: Player, player: Player, **kwargs: object) -> None:
    guest.likes.exclude(Exists(player.likes.filter(**SAME_PUZZLE))).update(player=player)
