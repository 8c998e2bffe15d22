from django.urls import path

from gallery.dataset import unfurling

urlpatterns = [
    path("<series:slug>/<number:number>/preview.png", unfurling.puzzle_preview, name="preview"),
]
