from django.urls import path

from gallery.catalogue.packs import views

urlpatterns = [path("<game:kind>/packs/<slug:theme>/", views.pack, name="pack")]
