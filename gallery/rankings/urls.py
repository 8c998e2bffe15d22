from django.urls import path

from gallery.rankings import views

urlpatterns = [path("", views.rankings, name="rankings")]
