from django.urls import path

from gallery.editing.making import views

urlpatterns = [
    path("", views.make, name="make"),
    path("share/", views.share, name="share"),
    path("<slug:key>/", views.play, name="shared"),
    path("<slug:key>/moves/", views.moves),
    path("<slug:key>/preview.png", views.link_preview, name="shared-preview"),
    path("<slug:key>/submit/", views.submit, name="shared-submit"),
    path("<slug:key>/delete/", views.delete, name="shared-delete"),
]
