from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from gallery.players.models import Player


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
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
