from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "gallery.rankings"

    def ready(self) -> None:
        from gallery.play.referee import won
        from gallery.players.identity import merging
        from gallery.rankings.times import merge_times, record_time

        won.connect(record_time)
        merging.connect(merge_times)
