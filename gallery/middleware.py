from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

from gallery.errors import explain

Handler = Callable[[HttpRequest], HttpResponse]

# Boards pass their dimensions to the stylesheet in style attributes.
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def site_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # A page and its fragment share a URL, and both show the visitor's own progress.
        patch_vary_headers(response, ["HX-Request"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def refuse_nul_in_admin(get_response: Handler) -> Handler:
    """The stock list filters hand their values straight to the database, and PostgreSQL balks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/admin/") and "%00" in request.get_full_path():
            return explain(request, 400, "An address cannot hold a null character.")
        return get_response(request)

    return middleware
