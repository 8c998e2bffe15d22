"""What visitors are told during a first start: how far it is, and what has not arrived yet."""

from collections.abc import Callable

from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING

from gallery.hosting import first_start
from gallery.site.errors import Problem
from gallery.site.request import Request
from puzzles import stocking
from puzzles.index.files import IndexMissing
from puzzles.models import Series
from solver.runtime.kernels import NotCached, cached_only

RETRY_SECONDS = 10
MADE_OF_SERIES = ("/collections/", "/draw/")
"""Pages that are not found without a series that their address does not name."""


class Arrivals:
    """How far a first start is. Its last step, after every series, makes the collections."""

    @cached_property
    def awaited(self) -> list[Series]:
        return stocking.awaited()

    @property
    def total(self) -> int:
        return len(stocking.default_series())

    @property
    def arrived(self) -> int:
        return self.total - len(self.awaited)

    def missing_at(self, path: str) -> str | None:
        """What is still to come at an address, as a sentence's subject."""
        for series in self.awaited:
            if f"/{series.slug}/" in path or f"/{series.slug}." in path:
                return f"The series {series}"
        return "This page" if path.startswith(MADE_OF_SERIES) else None


class ArrivalsMiddleware:
    """Keeps requests from compiling, and has a page that is too early say so."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if first_start.is_done():
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if first_start.is_done():
            return self.get_response(request)
        arrivals = vars(request)["arrivals"] = Arrivals()
        # Asked first, so that what arrives during the request is not called missing for good.
        missing = arrivals.missing_at(request.path_info)
        with cached_only():
            response = self.get_response(request)
        return _not_yet(request, missing) if missing and response.status_code == 404 else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if "arrivals" in vars(request) and isinstance(error, NotCached | IndexMissing):
            return _not_yet(request, "Something that this needs")
        return None


def _not_yet(request: HttpRequest, subject: str) -> HttpResponse:
    message = f"{subject} is not here yet, as the site is being stocked. Please try again soon."
    return Problem(message, 503, RETRY_SECONDS).response(request)


@require_safe
def progress(request: Request) -> HttpResponse:
    """The notice at the top of every page, which polls until all has arrived."""
    if not request.htmx:
        return redirect("home")
    status = 200 if "arrivals" in vars(request) else HTMX_STOP_POLLING
    return render(request, "hosting/_arrivals.html", status=status)
