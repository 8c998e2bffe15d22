from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from gallery.hosting import arrivals
from gallery.hosting.health import healthz
from gallery.players.views import choose_settings

# The admin signs in through the site's own form, and so shares its throttle.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = settings.SITE_NAME

urlpatterns = [
    path("", include("gallery.play.urls")),
    path("", include("gallery.home.urls")),
    path("", include("gallery.catalogue.walls.urls")),
    path("", include("gallery.catalogue.packs.urls")),
    path("", include("gallery.catalogue.worksheets.urls")),
    path("", include("gallery.catalogue.dataset.urls")),
    path("", include("gallery.catalogue.walkthroughs.urls")),
    path("", include("gallery.editing.curation.urls")),
    path("", include("gallery.home.about.urls")),
    path("api/", include("gallery.catalogue.api.urls")),
    path("learn/", include("gallery.learn.lessons.urls")),
    path("patterns/", include("gallery.learn.patterns.urls")),
    path("train/", include("gallery.learn.training.urls")),
    path("start/", include("gallery.learn.tutorial.urls")),
    path("play/", include("gallery.play.freeplay.urls")),
    path("make/", include("gallery.editing.making.urls")),
    path("analyse/", include("gallery.learn.analysis.urls")),
    path("", include("gallery.community.crowd.urls")),
    path("rankings/", include("gallery.community.rankings.urls")),
    path("me/", include("gallery.community.me.urls")),
    path("daily/", include("gallery.community.daily.urls")),
    path("race/", include("gallery.community.race.urls")),
    path("settings/", choose_settings, name="settings"),
    path("accounts/", include("gallery.players.urls")),
    path("", include("gallery.editing.calibration.urls")),
    path("admin/", admin.site.urls),
    path("arrivals/", arrivals.progress, name="arrivals"),
    path("healthz", healthz, name="healthz"),
]

handler400 = "gallery.site.errors.bad_request"
handler403 = "gallery.site.errors.forbidden"
handler404 = "gallery.site.errors.not_found"
handler500 = "gallery.site.errors.server_error"
handler429 = "gallery.site.errors.too_many"
