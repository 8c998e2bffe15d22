from django.urls import path

from gallery.learn.patterns import views

urlpatterns = [
    path("", views.contents, name="patterns"),
    path("shapes/", views.shapes, name="shapes"),
    path("shapes/<slug:slug>/", views.shape, name="shape"),
    path("<slug:slug>/", views.pattern, name="pattern"),
]
