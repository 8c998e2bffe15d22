from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Model, Q, QuerySet
from django.http import HttpRequest

from gallery.players.models import NameReport, Player
from gallery.players.names import validate_free
from gallery.players.reports import COLUMNS, QueueAdmin, Status


class DeletesPlayers(admin.ModelAdmin[Any]):
    """Locks the players first, so that a win cannot add to what is being deleted."""

    from_player: str
    """The lookup that leads from a player to this model."""

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        Player.objects.filter(**{f"{self.from_player}__in": queryset}).lock()
        super().delete_queryset(request, queryset)


class AccountRules(forms.ModelForm[User]):
    """Staff may give any name, but none that is another account's."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            validate_free(name, self.instance)
        return name


class AddAccountForm(AccountRules, AdminUserCreationForm[User]):
    pass


class ChangeAccountForm(AccountRules, UserChangeForm[User]):
    pass


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(DeletesPlayers, UserAdmin[User]):
    from_player = "user"
    add_form = AddAccountForm
    form = ChangeAccountForm

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            EmailAddress.objects.filter(user=obj).exclude(email=obj.email.lower()).delete()
            if obj.email:
                EmailAddress.objects.get_or_create(user=obj, email=obj.email.lower())


@admin.register(Player)
class PlayerAdmin(DeletesPlayers):
    from_player = "pk"
    list_display = ["__str__", "created_at", "opted_out", "struck", "name_withheld"]
    list_filter = ["struck", "name_withheld", "opted_out", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    readonly_fields = ["user", "created_at", "opted_out", "private_replays"]
    actions = ["strike", "reinstate"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Strike from the rankings", permissions=["change"])
    def strike(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._mark(request, players, struck=True, message="Struck from the rankings")

    @admin.action(description="Reinstate in the rankings", permissions=["change"])
    def reinstate(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._mark(request, players, struck=False, message="Reinstated in the rankings")

    def _mark(
        self, request: HttpRequest, players: QuerySet[Player], *, struck: bool, message: str
    ) -> None:
        changing = players.exclude(struck=struck)
        for player in changing:
            self.log_change(request, player, message)
        self.message_user(request, f"{message}: {changing.update(struck=struck):,}.")


@admin.register(NameReport)
class NameReportAdmin(QueueAdmin):
    actions = ["withhold", "dismiss", "restore"]
    list_display = ["name", *COLUMNS, "now"]
    list_select_related = ["player__user", "named__user"]
    search_fields = ["name"]

    @admin.display(description="the name now")
    def now(self, report: NameReport) -> str:
        if str(report.named) != report.name:
            return f"Changed to {report.named}"
        return "Withheld" if report.named.name_withheld else "In use"

    @admin.action(description="Withhold the names and resolve", permissions=["change"])
    @transaction.atomic
    def withhold(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        self.close(request, self._rule(reports, withheld=True), Status.RESOLVED)

    @admin.action(description="Allow the names again and dismiss", permissions=["change"])
    @transaction.atomic
    def restore(self, request: HttpRequest, reports: QuerySet[NameReport]) -> None:
        self.close(request, self._rule(reports, withheld=False), Status.DISMISSED)

    def _rule(self, reports: QuerySet[NameReport], *, withheld: bool) -> QuerySet[NameReport]:
        """Mark the players who still have these names. Returns all the reports that it settles."""
        chosen = list(reports.values_list("pk", flat=True))
        current = NameReport.objects.filter(name=F("named__user__username"))
        players = Player.objects.filter(pk__in=current.filter(pk__in=chosen).values("named")).lock()
        Player.objects.filter(pk__in=players).update(name_withheld=withheld)
        same_names = current.filter(named__in=players).exclude(status=Status.DISMISSED)
        return NameReport.objects.filter(Q(pk__in=chosen) | Q(pk__in=same_names))
