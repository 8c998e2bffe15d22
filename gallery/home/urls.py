from django.urls import path

from gallery.home import fronts, views

urlpatterns = [
    path("", views.home, name="home"),
    path("<game:kind>/", fronts.front, name="game"),
]
