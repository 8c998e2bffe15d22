from django.urls import path

from gallery.learn.lessons import views

urlpatterns = [
    path("", views.contents, name="learn"),
    path("<game:kind>/<slug:slug>/", views.lesson, name="lesson"),
    path("<game:kind>/<slug:slug>/another/", views.another, name="another-like-it"),
]
