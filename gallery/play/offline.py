"""The site as an app: its manifest, its service worker, and the page that opens offline."""

import json
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from gallery.site.request import Request

SHARED_FILES = (
    *(f"gallery/css/{name}.css" for name in ("theme", "site", "controls", "board")),
    *(f"gallery/css/{name}.css" for name in ("components", "play", "reason", "daily")),
    *(f"gallery/js/{name}.js" for name in ("site", "copying", "memory", "reason", "requests")),
    *(f"gallery/js/{name}.js" for name in ("play/board", "play/cursor", "play/tools")),
    "gallery/js/deadline.js",
    "gallery/js/play/zoom.js",
    "gallery/favicon.svg",
    "gallery/icons.svg",
    "curation/curation.css",
    "puzzles/thumbnail.css",
    "django_htmx/htmx-2.min.js",
)
"""What a board needs offline, besides the files under play/, players/ and walls/."""
GROUND = "#f6f4ef"


@cache
def files() -> list[str]:
    found = {path for finder in get_finders() for path, _ in finder.list(["*.png"])}
    own = sorted(path for path in found if path.startswith(("play/", "players/", "walls/")))
    return [static(path) for path in (*own, *SHARED_FILES)]


@cache
def release() -> str:
    """It changes with any of the files, since their names hold a hash of their contents."""
    return sha256(" ".join(files()).encode()).hexdigest()[:12]


@require_safe
def page(request: Request) -> HttpResponse:
    return render(request, "play/offline.html")


@require_safe
def worker(request: Request) -> HttpResponse:
    """It is served from the root, since a worker controls only the paths below its own."""
    app = {"release": release(), "page": reverse("offline"), "files": files()}
    context = {"app": json.dumps(app)}
    return render(request, "play/worker.js", context, content_type="text/javascript")


@require_safe
def manifest(request: Request) -> HttpResponse:
    icons = [
        {"src": static(f"play/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": settings.SITE_NAME,
        "description": "Logic puzzles that never need a guess.",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": GROUND,
        "theme_color": GROUND,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
