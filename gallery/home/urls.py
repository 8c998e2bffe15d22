from django.urls import path

from gallery.home import views

urlpatterns = [path("", views.home, name="home")]
