from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import views as sitemaps
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gallery.home.about.sitemap import Pages
from gallery.site.request import Request

for_crawlers = cache_control(public=True, max_age=3600)


def _context() -> dict[str, Any]:
    return {
        "contact": settings.CONTACT,
        "licence": settings.DATA_LICENCE,
        "sends_mail": settings.SENDS_MAIL,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
    }


@require_safe
def about(request: Request) -> HttpResponse:
    return render(request, "home/about/about.html", _context())


@require_safe
def privacy(request: Request) -> HttpResponse:
    return render(request, "home/about/privacy.html", _context())


@require_safe
@for_crawlers
def robots(request: Request) -> HttpResponse:
    return render(request, "home/about/robots.txt", content_type="text/plain; charset=utf-8")


@require_safe
@for_crawlers
def sitemap(request: Request) -> HttpResponse:
    return sitemaps.sitemap(request, {"pages": Pages})
