"""The site as an ASGI application: Django, and beside it what would hold a thread for long."""

import os
from typing import cast

from django.core.asgi import get_asgi_application
from starlette.routing import Route, Router
from starlette.types import ASGIApp

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
os.environ["FOOTHOLD_WEB_WORKER"] = "true"
django_application = get_asgi_application()

# These have models, so Django must be set up first.
from gallery.catalogue.dataset import downloads, sending  # noqa: E402
from gallery.community.crowd import streaming  # noqa: E402
from gallery.hosting.admission import Admission  # noqa: E402
from gallery.hosting.starting import lifespan  # noqa: E402

application = Router(
    [
        # Django cannot resume a download.
        Route(f"{downloads.ROUTE}/{{name}}", sending.send_file),
        Route(streaming.ROUTE, streaming.stream),
    ],
    redirect_slashes=False,
    default=Admission(cast(ASGIApp, django_application)),
    lifespan=lifespan,
)
