"""The site as an ASGI application: Django, and beside it what would hold a thread for long."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from starlette.routing import Route, Router
from starlette.types import ASGIApp

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
os.environ["FOOTHOLD_WEB_WORKER"] = "true"
django_application = get_wsgi_application()

# These have models, so Django must be set up first.
from gallery.catalogue.dataset import downloads, sending  # noqa: E402
from gallery.community.crowd import streaming  # noqa: E402
from gallery.hosting.admission import AT_ONCE, Admission  # noqa: E402
from gallery.hosting.starting import lifespan  # noqa: E402

# Django's ASGI handler would start a thread and open SQLite for each request, which doubles the
# cost of a move. A pool of threads keeps both. With no bound on its queue, no reader holds one.
threads = WSGIMiddleware(cast(Any, django_application), AT_ONCE, send_queue_size=0)

application = Router(
    [
        # Django cannot resume a download.
        Route(f"{downloads.ROUTE}/{{name}}", sending.send_file),
        Route(streaming.ROUTE, streaming.stream),
    ],
    redirect_slashes=False,
    default=Admission(cast(ASGIApp, threads)),
    lifespan=lifespan,
)
