from django.urls import path

from gallery.play.freeplay import views

GAME = "<slug:rules>/<number:width>x<number:height>-<number:mines>/"

urlpatterns = [
    path("", views.choose, name="free-play"),
    path(GAME, views.game, name="free-game"),
    path(f"{GAME}moves/", views.moves),
    path(f"{GAME}odds/", views.odds),
    path(f"{GAME}outlook/", views.outlook),
]
