from django.urls import path

from gallery.learn.tutorial import views

urlpatterns = [
    path("<game:kind>/", views.first_puzzle, name="tutorial"),
    path("<game:kind>/coach/", views.coach, name="tutorial-coach"),
    path("<game:kind>/moves/", views.moves, name="tutorial-moves"),
    path("<game:kind>/next/", views.easy_puzzle, name="easy-puzzle"),
]
