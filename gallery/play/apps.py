from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "gallery.play"

    def ready(self) -> None:
        from gallery.play.attempts import merge_attempts
        from gallery.play.help import merge_help
        from gallery.players.identity import merging

        # Help goes first, while each player still owns their own games.
        merging.connect(merge_help)
        merging.connect(merge_attempts)
