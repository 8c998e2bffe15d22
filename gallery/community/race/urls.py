from django.urls import path

import gallery.community.daily.urls  # noqa: F401  It registers the converter for days.
from gallery.community.race import views

urlpatterns = [
    path("<game:kind>/", views.start, name="race"),
    path("<game:kind>/<day:day>/", views.board, name="day-race"),
    path("<game:kind>/<day:day>/moves/", views.moves),
]
