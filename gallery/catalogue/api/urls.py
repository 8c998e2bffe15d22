from django.urls import path

from gallery.catalogue.api import views

urlpatterns = [
    path("", views.root, name="api"),
    path("openapi.json", views.openapi, name="api-openapi"),
    path("docs/", views.docs, name="api-docs"),
    path("<series:slug>/", views.puzzles, name="api-puzzles"),
    path("<series:slug>/<number:number>/", views.puzzle, name="api-puzzle"),
]
