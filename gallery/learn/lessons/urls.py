from django.urls import path

from gallery.learn.lessons import views

urlpatterns = [
    path("", views.path, name="learn"),
    path("<game:kind>/", views.path, name="path"),
    path("<game:kind>/<slug:slug>/", views.lesson, name="lesson"),
    path("<game:kind>/<slug:slug>/board/", views.board, name="lesson-board"),
    path("<game:kind>/<slug:slug>/next/", views.onward, name="lesson-onward"),
]
