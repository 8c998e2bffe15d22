from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save, pre_delete


class PlayersConfig(AppConfig):
    name = "gallery.players"

    def ready(self) -> None:
        from allauth.account.signals import email_changed

        from gallery.players.emails import tell_old_address
        from gallery.players.identity import adopt_guest, merging
        from gallery.players.leaving import (
            drop_letters,
            forget_in_history,
            keep_name_out_of_session,
        )
        from gallery.players.names import claim_name
        from gallery.players.reports import merge_reports

        user_logged_in.connect(adopt_guest)
        user_logged_in.connect(keep_name_out_of_session)
        email_changed.connect(tell_old_address)
        merging.connect(merge_reports)
        post_save.connect(claim_name, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(drop_letters, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(forget_in_history, sender=settings.AUTH_USER_MODEL)
