from django.urls import path

from gallery.catalogue.worksheets import views

urlpatterns = [
    path("<series:slug>/print/", views.wall_booklet, name="wall-booklet"),
    path("<series:slug>/<number:number>/print/", views.puzzle_printout, name="puzzle-sheet"),
]
