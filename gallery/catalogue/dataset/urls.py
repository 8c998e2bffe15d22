from django.urls import path

from gallery.catalogue.dataset import opengraph, puzzle_files, views

PUZZLE = "<series:slug>/<number:number>"

urlpatterns = [
    path("dataset/", views.dataset, name="dataset"),
    path("dataset/<series:slug>.<slug:extension>.gz", views.download, name="download"),
    path("dataset/<series:slug>.<slug:extension>.gz.sha256", views.checksum, name="checksum"),
    path(f"{PUZZLE}/download/<slug:style>/", puzzle_files.puzzle_file, name="puzzle-file"),
    path(f"{PUZZLE}/preview.png", opengraph.puzzle_preview, name="preview"),
]
