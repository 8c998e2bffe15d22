from django.urls import path

from gallery.worksheets import views

urlpatterns = [
    path("collections/<slug:name>/print/", views.collection_booklet, name="collection-booklet"),
    path("<series:slug>/print/", views.wall_booklet, name="wall-booklet"),
    path("<series:slug>/<number:number>/print/", views.puzzle_printout, name="puzzle-sheet"),
]
