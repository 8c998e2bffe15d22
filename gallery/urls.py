from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from gallery.hosting import arrivals
from gallery.hosting.health import healthz

# The admin signs in through the site's own form, and so shares its throttle.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = settings.SITE_NAME

urlpatterns = [
    # Most requests are moves, so theirs are the first patterns tried.
    path("attempts/", include("gallery.play.urls")),
    path("", include("gallery.home.urls")),
    path("", include("gallery.browsing.urls")),
    path("", include("gallery.worksheets.urls")),
    path("", include("gallery.dataset.urls")),
    path("", include("gallery.walkthroughs.urls")),
    path("", include("gallery.curation.urls")),
    path("", include("gallery.about.urls")),
    path("api/", include("gallery.api.urls")),
    path("learn/", include("gallery.learning.urls")),
    path("patterns/", include("gallery.patterns.urls")),
    path("train/", include("gallery.training.urls")),
    path("start/", include("gallery.tutorial.urls")),
    path("play/", include("gallery.freeplay.urls")),
    path("make/", include("gallery.making.urls")),
    path("analyse/", include("gallery.analysis.urls")),
    path("crowd/", include("gallery.crowd.urls")),
    path("rankings/", include("gallery.rankings.urls")),
    path("me/", include("gallery.me.urls")),
    path("daily/", include("gallery.daily.urls")),
    path("accounts/", include("gallery.players.urls")),
    path("", include("gallery.calibration.urls")),
    path("admin/", admin.site.urls),
    path("arrivals/", arrivals.progress, name="arrivals"),
    path("healthz", healthz, name="healthz"),
]

handler400 = "gallery.web.errors.bad_request"
handler403 = "gallery.web.errors.forbidden"
handler404 = "gallery.web.errors.not_found"
handler429 = "gallery.web.errors.too_many"
