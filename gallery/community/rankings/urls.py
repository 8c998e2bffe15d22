from django.urls import path

import gallery.community.daily.urls  # noqa: F401  It registers the converter for days.
from gallery.community.rankings import views

urlpatterns = [
    path("", views.rankings, name="rankings"),
    path("daily/<game:kind>/<day:day>/", views.daily_rankings, name="daily-rankings"),
    path("replays/", views.choose_replays, name="choose-replays"),
    path("replays/<uuid:win>/", views.replay, name="public-replay"),
]
