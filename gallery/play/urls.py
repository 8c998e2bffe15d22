from django.urls import path

from gallery.play import views

urlpatterns = [
    path("<uuid:pk>/moves/", views.moves, name="moves"),
    path("<uuid:pk>/restart/", views.restart, name="restart"),
    path("<uuid:pk>/hint/", views.hint, name="hint"),
    path("<uuid:pk>/why/", views.why, name="why"),
]
