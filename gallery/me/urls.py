from django.urls import path

from gallery.me import views

urlpatterns = [path("", views.me, name="me")]
