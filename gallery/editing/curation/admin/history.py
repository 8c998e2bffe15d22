"""The admin's history: writing to it in bulk, and reading all of it."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model, QuerySet
from django.http import HttpRequest


def log(request: HttpRequest, rows: Iterable[Model], message: str, flag: int = CHANGE) -> None:
    assert request.user.pk is not None
    LogEntry.objects.log_actions(request.user.pk, rows, flag, message)


class HistoryAdmin(admin.ModelAdmin[LogEntry]):
    """The history of all that staff have done.

    Nobody edits it, and each sees only the apps in which they have some right.
    """

    list_display = ["action_time", "user", "action_flag", "content_type", "object_repr", "what"]
    list_filter = ["action_flag", ("user", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "change_message"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        labels = filter(request.user.has_module_perms, apps.app_configs)
        return super().get_queryset(request).filter(content_type__app_label__in=list(labels))

    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
