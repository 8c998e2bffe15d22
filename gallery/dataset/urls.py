from django.urls import path

from gallery.dataset import copies, unfurling, views

PUZZLE = "<series:slug>/<number:number>"

urlpatterns = [
    path("dataset/", views.dataset, name="dataset"),
    path("dataset/<series:slug>.<slug:extension>.gz", views.download, name="download"),
    path(f"{PUZZLE}/download/<slug:style>/", copies.puzzle_file, name="puzzle-file"),
    path(f"{PUZZLE}/print/", copies.puzzle_sheet, name="puzzle-sheet"),
    path(f"{PUZZLE}/preview.png", unfurling.puzzle_preview, name="preview"),
]
