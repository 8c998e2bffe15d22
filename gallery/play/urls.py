from django.urls import path

from gallery.play import offline, views

urlpatterns = [
    path("attempts/", views.deliver, name="deliver"),
    path("attempts/<uuid:pk>/moves/", views.moves, name="moves"),
    path("attempts/<uuid:pk>/restart/", views.restart, name="restart"),
    path("attempts/<uuid:pk>/hint/", views.hint, name="hint"),
    path("attempts/<uuid:pk>/why/", views.why, name="why"),
    path("offline/", offline.page, name="offline"),
    path("worker.js", offline.worker, name="worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
