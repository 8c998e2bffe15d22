"""Lets staff find a shared puzzle by its link, and take it down."""

import re

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from gallery.editing.curation.admin.pages import MeteredAdmin, preview
from gallery.editing.making.models import SharedPuzzle


@admin.register(SharedPuzzle)
class SharedPuzzleAdmin(MeteredAdmin):
    list_display = ["key", "__str__", "title", "maker", "created_at", "submitted_at"]
    list_select_related = ["maker__user"]
    search_fields = ["=key", "title", "author"]
    search_help_text = "A link, or part of a title or an author’s name."
    fields = ["board", "title", "author", "copyright", "licence", "maker", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[SharedPuzzle], search_term: str
    ) -> tuple[QuerySet[SharedPuzzle], bool]:
        link = re.search(r"/make/(\w+)", search_term)
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    @admin.display
    def board(self, shared: SharedPuzzle) -> str:
        return preview(shared.game, shared.puzzle)
