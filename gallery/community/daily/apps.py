from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"
