from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayersConfig(AppConfig):
    name = "gallery.players"

    def ready(self) -> None:
        from gallery.players.identity import adopt_guest

        user_logged_in.connect(adopt_guest)
