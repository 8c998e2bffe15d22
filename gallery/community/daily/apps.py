from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"

    def ready(self) -> None:
        from gallery.community.daily.choosing import keep_secret
        from puzzles.publishing import admitting

        admitting.connect(keep_secret)
