from django.urls import path

from gallery.catalogue.packs import views

PACK = "<game:kind>/packs/<slug:theme>/"

urlpatterns = [
    path(PACK, views.pack, name="pack"),
    path(f"{PACK}next/", views.next_unsolved, name="pack-next"),
    path(f"{PACK}<number:number>/", views.puzzle, name="pack-puzzle"),
]
