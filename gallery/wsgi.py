import os
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler
from django.utils.http import parse_header_parameters


class Utf8Handler(WSGIHandler):
    """Refuses a request that is not in UTF-8.

    Django obeys a request's charset before any middleware runs. Some make it raise, and some
    decode to lone surrogates, which no database or page can hold.
    """

    def __call__(self, environ: Any, start_response: Any) -> Any:
        if _is_utf8(environ.get("CONTENT_TYPE", "")):
            return super().__call__(environ, start_response)
        start_response("415 Unsupported Media Type", [("Content-Type", "text/plain")])
        return [b"A request must be in UTF-8."]


def _is_utf8(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
    except (LookupError, ValueError):
        return False
    return parameters.get("charset", "utf-8").lower() in ("utf-8", "utf8")


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
django.setup(set_prefix=False)

application = Utf8Handler()
