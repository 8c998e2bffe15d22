"""Errors as the asker can use them: a page, a line for htmx to show, or JSON for the API."""

import sys
from http import HTTPStatus
from typing import TypeVar

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from gallery.site.outages import outage_in
from puzzles.forms import complaint
from puzzles.index.files import IndexMissing

Form = TypeVar("Form", bound=BaseForm)

HEADINGS = {
    400: "That did not make sense",
    403: "That is not allowed",
    404: "Nothing here",
    429: "Slow down a little",
    503: "Not just now",
}


class Problem(Exception):
    """Raise it in a view to answer with an error status and a sentence for the visitor."""

    def __init__(self, message: str, status: int = 400, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after

    def response(self, request: HttpRequest) -> HttpResponse:
        response = explain(request, self.status, str(self))
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


class Invalid(Problem):
    """A form's errors. Someone who asked for a page is told of its fields by their labels."""

    def __init__(self, form: BaseForm) -> None:
        super().__init__(complaint(form))
        self.form = form

    def response(self, request: HttpRequest) -> HttpResponse:
        is_page = request.method != "POST" and not request.path_info.startswith("/api/")
        return explain(request, self.status, complaint(self.form, by_label=is_page))


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise Invalid(form)
    return form


def explain(request: HttpRequest, status: int, message: str, *, bare: bool = False) -> HttpResponse:
    """A bare page knows nothing of its visitor, and so needs no database."""
    if request.path_info.startswith("/api/") or request.headers.get("HX-Request"):
        return explain_plainly(request, status, message)
    heading = HEADINGS.get(status, HTTPStatus(status).phrase)
    context = {"status": status, "heading": heading, "message": message}
    return HttpResponse(
        render_to_string("error.html", context, None if bare else request), status=status
    )


def explain_plainly(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """An error as plain text or JSON.

    Without a page, so it may come before the middleware that a page needs has run.
    """
    if request.path_info.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    return HttpResponse(message, "text/plain; charset=utf-8", status=status)


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, IndexMissing):
            message = f"The index of every {error} is being rebuilt. Please try again in a minute."
            error = Problem(message, 503, retry_after=60)
        return error.response(request) if isinstance(error, Problem) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that it could not save for a bad request.
    if outage_in(exception):
        return server_error(request)
    if isinstance(exception, DisallowedHost):
        message = "This site does not answer to that host name: add it to FOOTHOLD_HOSTS."
    elif isinstance(exception, RequestDataTooBig):
        message = f"A request is limited to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
    else:
        message = "The request could not be read."
    return explain_plainly(request, 400, message)


def server_error(request: HttpRequest) -> HttpResponse:
    if not (outage := outage_in(sys.exception())):
        return defaults.server_error(request)
    response = explain(request, 503, outage, bare=True)
    response["Retry-After"] = 10
    return response


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    return explain(request, 404, "There is no page at this address.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "Your account does not have the right to do this.")


def too_many(request: HttpRequest) -> HttpResponse:
    """Answer 429 for allauth's limits."""
    message = "That is over the limit of tries. Please try again in a few minutes."
    return Problem(message, 429, retry_after=60).response(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return explain(request, 403, "This page has expired, or cookies are off. Please reload it.")
