from django.urls import path

from gallery.community.crowd import views

urlpatterns = [
    path("<series:slug>/map/", views.series_map, name="map"),
    path("<series:slug>/section/<number:section>/", views.section, name="section"),
    path(
        "<series:slug>/section/<number:section>/preview.png",
        views.section_preview,
        name="section-preview",
    ),
]
