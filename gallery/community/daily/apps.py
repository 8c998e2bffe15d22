from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"

    def ready(self) -> None:
        from gallery.community.daily.choosing import keep_secret
        from gallery.community.daily.reports import merge_daily_reports
        from gallery.players.identity import merging
        from puzzles.publishing import admitting

        admitting.connect(keep_secret)
        merging.connect(merge_daily_reports)
