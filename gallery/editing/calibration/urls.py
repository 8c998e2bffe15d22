from gallery.editing.calibration import views
from gallery.editing.curation.admin.pages import route

urlpatterns = [
    route("admin/difficulty/", views.calibration, "calibration", "puzzles.view_curation")
]
