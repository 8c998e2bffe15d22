"""A short way for moves, which are nine requests in ten, past middleware that only pages need."""

import re
from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls.converters import UUIDConverter
from django.views.decorators.csrf import csrf_protect

from gallery.play.views import moves
from gallery.site.errors import ProblemMiddleware
from gallery.site.headers import Handler

PATH = re.compile(f"/attempts/({UUIDConverter.regex})/moves/")

_moves: Callable[..., HttpResponse] = csrf_protect(moves)


def express_moves(get_response: Handler) -> Handler:
    explain = ProblemMiddleware(get_response).process_exception

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (match := PATH.fullmatch(request.path_info)):
            return get_response(request)
        try:
            return _moves(request, UUID(match[1]))
        except Exception as error:
            if response := explain(request, error):
                return response
            raise

    return middleware
