from django.urls import path

from gallery.community.crowd import views

urlpatterns = [
    path("", views.poll, name="crowd"),
    path("<series:slug>/", views.poll, name="crowd"),
]
