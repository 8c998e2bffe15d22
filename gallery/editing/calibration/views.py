from django.http import HttpRequest, HttpResponse

from gallery.editing.calibration.reports import reports_on
from gallery.editing.calibration.tries import LATEST, MOST_A_PLAYER
from gallery.editing.curation.admin.pages import page
from puzzles.models import Series


def calibration(request: HttpRequest) -> HttpResponse:
    reports = reports_on(Series.objects.in_order())
    return page(
        request,
        "editing/calibration/calibration.html",
        "Difficulty against people",
        played=[report for report in reports if report.tries],
        unplayed=[report.series for report in reports if not report.tries],
        latest=LATEST,
        most_a_player=MOST_A_PLAYER,
    )
