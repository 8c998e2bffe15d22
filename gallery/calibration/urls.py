from gallery.calibration import views
from gallery.curation.admin.pages import route

urlpatterns = [
    route("admin/difficulty/", views.calibration, "calibration", "puzzles.view_curation")
]
