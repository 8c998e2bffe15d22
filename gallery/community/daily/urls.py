from datetime import date

from django.urls import path, register_converter

from gallery.community.daily import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("", views.index, name="dailies"),
    path("offline/", views.for_offline, name="dailies-for-offline"),
    path("<game:kind>/<day:day>/", views.daily, name="daily"),
    path("<game:kind>/<day:day>/moves/", views.moves, name="daily-moves"),
    path("<game:kind>/<day:day>/result/", views.result, name="daily-result"),
    path("<game:kind>/<day:day>/report/", views.report, name="daily-report"),
    path("<game:kind>/<day:day>/walkthrough/", views.walkthrough, name="daily-walkthrough"),
    path("<game:kind>/<day:day>/preview.png", views.picture, name="daily-preview"),
]
