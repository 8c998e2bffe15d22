from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views import View
from django.views.decorators.http import require_http_methods

from gallery.players import emails, names
from gallery.players.adapter import JUST_NOW
from gallery.players.forms import NameReportForm, SignInForm
from gallery.players.identity import ensure_player, player_of
from gallery.players.models import NameReport
from gallery.players.preferences import SettingsForm
from gallery.players.reports import THANKS, send_report
from gallery.site.errors import valid
from gallery.site.request import Request


class EmailView(allauth.EmailView):  # type: ignore[misc]  # allauth ships no types.
    def get_context_data(self, **kwargs: Any) -> Any:
        in_force = emails.in_force().filter(user=self.request.user)
        return super().get_context_data(in_force=in_force, sends_mail=settings.SENDS_MAIL, **kwargs)


class NeedsMail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if settings.SENDS_MAIL:
            return super().dispatch(request, *args, **kwargs)
        return render(request, "account/no_reset.html", {"contact": settings.CONTACT})


class ResetView(NeedsMail, allauth.PasswordResetView):  # type: ignore[misc]
    pass


class ResetSentView(NeedsMail, allauth.PasswordResetDoneView):  # type: ignore[misc]
    pass


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    """A form that is sent twice, as by a double click, signs in to the account that it made."""

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        name, password = form.data.get("username", "").strip(), form.data.get("password1")
        # Only for a new account, or each try at a taken name would count towards its lockout.
        new = names.accounts_named(name).filter(date_joined__gt=timezone.now() - JUST_NOW)
        again = SignInForm({"login": name, "password": password}, request=self.request)
        if new.exists() and again.is_valid():
            return again.login(self.request, redirect_url=self.get_success_url())
        return super().form_invalid(form)


@require_http_methods(["GET", "HEAD", "POST"])
def report_name(request: Request) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NameReportForm(data, initial={"name": request.GET.get("name")})
    if not form.is_valid():
        return render(request, "players/report_name.html", {"form": form})
    send_report(request, NameReport, named=form.instance.named, **form.cleaned_data)
    messages.success(request, THANKS)
    return redirect("rankings")


@require_http_methods(["GET", "HEAD", "POST"])
def choose_settings(request: Request) -> HttpResponse:
    """Someone who only browses gets no row: their device alone keeps what they choose."""
    if request.method != "POST":
        return render(request, "players/settings.html")
    form = valid(SettingsForm(request.POST))
    if player := ensure_player(request) if request.user.is_authenticated else player_of(request):
        form.save(player)
    return HttpResponse(status=204)
