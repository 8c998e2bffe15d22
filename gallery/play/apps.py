from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "gallery.play"

    def ready(self) -> None:
        from gallery.play.attempts import merge_attempts
        from gallery.players.identity import merging

        merging.connect(merge_attempts)
