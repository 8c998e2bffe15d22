from django.apps import AppConfig


class ProgressConfig(AppConfig):
    name = "gallery.progress"

    def ready(self) -> None:
        from gallery.play.referee import won
        from gallery.players.identity import meeting
        from gallery.progress.merges import merge_solves
        from gallery.progress.solves import record_solve

        won.connect(record_solve)
        meeting.connect(merge_solves)
