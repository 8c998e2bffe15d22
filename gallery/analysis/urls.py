from django.urls import path

from gallery.analysis import views

urlpatterns = [path("", views.analyse, name="analyse")]
