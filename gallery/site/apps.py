from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "gallery.site"
    # Its tables and migrations are stored under this label.
    label = "gallery"
