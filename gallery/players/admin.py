from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from gallery.players.models import Player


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


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(DeletesPlayers, UserAdmin[User]):
    from_player = "user"


@admin.register(Player)
class PlayerAdmin(DeletesPlayers):
    from_player = "pk"
    list_display = ["__str__", "created_at", "opted_out", "struck"]
    list_filter = ["struck", "opted_out", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    readonly_fields = ["user", "created_at", "opted_out"]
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
