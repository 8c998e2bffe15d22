from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"

    def ready(self) -> None:
        from gallery.community.daily.models import address_of
        from gallery.play.help import naming

        naming.connect(address_of)
