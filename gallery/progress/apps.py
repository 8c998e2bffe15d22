from django.apps import AppConfig


class ProgressConfig(AppConfig):
    name = "gallery.progress"

    def ready(self) -> None:
        from gallery.play.referee import won
        from gallery.players.identity import merging
        from gallery.progress.solves import merge_solves, record_solve

        won.connect(record_solve)
        merging.connect(merge_solves)
