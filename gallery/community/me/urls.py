from django.urls import path

from gallery.community.me import views

urlpatterns = [
    path("", views.me, name="me"),
    path("solves/", views.wall, {"name": "solves"}, name="my-wall"),
    path("likes/", views.wall, {"name": "likes"}, name="my-wall"),
    path("album/", views.album, name="my-album"),
    path("analysis/", views.analysis, name="my-analysis"),
    path("games/", views.games, name="my-games"),
    path("speed/", views.speed, name="my-speed"),
    path("naming/", views.naming, name="naming"),
    path("rename/", views.rename, name="rename"),
    path("data/", views.download, name="my-data"),
    path("delete/", views.delete, name="delete-me"),
]
