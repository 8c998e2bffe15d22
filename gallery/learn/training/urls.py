from django.urls import path

from gallery.learn.training import views

urlpatterns = [
    path("", views.overview, name="train"),
    path("<game:kind>/", views.drill, name="drill"),
    path("<game:kind>/answer/", views.answer, name="drill-answer"),
    path("<game:kind>/run/", views.run, name="drill-run"),
]
