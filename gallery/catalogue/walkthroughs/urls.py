from django.urls import path

from gallery.catalogue.walkthroughs import views

urlpatterns = [
    path(
        "<series:slug>/<number:number>/walkthrough/", views.puzzle_walkthrough, name="walkthrough"
    ),
    path("attempts/<uuid:pk>/replay/", views.replay, name="replay"),
]
