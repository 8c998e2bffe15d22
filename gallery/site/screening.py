"""Turning away, in one place, requests that no view could read or that a stock view would not."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin

from gallery.site.errors import explain_plainly

# The views there are not ours, and take any method for a GET or a POST.
STOCK_PATHS = ("/admin/", "/accounts/")
STOCK_METHODS = ("GET", "HEAD", "POST")


class ScreeningMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL cannot so much as look for one.
        for place, text in _texts(request):
            if "\0" in text:
                return explain_plainly(request, 400, f"{place}: Null characters are not allowed.")
        if request.path_info.startswith(STOCK_PATHS) and request.method not in STOCK_METHODS:
            return HttpResponseNotAllowed(STOCK_METHODS)
        return None

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: object
    ) -> HttpResponse | None:
        admin = getattr(view, "model_admin", None)
        if admin and not all(
            _is_id(admin, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)
        ):
            return explain_plainly(request, 400, "What was selected is not a row of this list.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer 400 to a number that the database cannot hold.

        The admin's filters and lists of choices pass numbers on unchecked.
        """
        if isinstance(error, OverflowError) and request.path_info.startswith(STOCK_PATHS):
            return explain_plainly(request, 400, "A number in the request is too large.")
        return None


def _texts(request: HttpRequest) -> Iterator[tuple[str, str]]:
    """Each text of a request, with where it is."""
    yield "The address", request.path_info
    yield from request.COOKIES.items()
    query = request.GET.lists() if request.META.get("QUERY_STRING") else ()
    for name, values in chain(query, request.POST.lists()):
        yield "A field’s name", name
        yield from ((name, value) for value in values)


def _is_id(admin: ModelAdmin[Any], text: str) -> bool:
    key = admin.opts.pk
    try:
        key.run_validators(key.to_python(text))
    except ValidationError:
        return False
    return True
