from django.urls import path

from gallery.learn.analysis import views

urlpatterns = [path("", views.analyse, name="analyse")]
