from django.apps import AppConfig
from django.db.models.signals import pre_save


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"

    def ready(self) -> None:
        from gallery.community.daily.choosing import keep_secret
        from gallery.community.daily.credit import credit_dailies, credit_draft
        from gallery.community.daily.reports import merge_daily_reports
        from gallery.community.daily.withdrawing import refuse_withdrawn
        from gallery.play.views import opening
        from gallery.players.identity import merging
        from puzzles.publishing import admitting

        admitting.connect(keep_secret)
        merging.connect(merge_daily_reports)
        opening.connect(refuse_withdrawn)
        pre_save.connect(credit_dailies, sender="curation.Draft")
        pre_save.connect(credit_dailies, sender="puzzles.Curation")
        pre_save.connect(credit_draft, sender="daily.Daily")
