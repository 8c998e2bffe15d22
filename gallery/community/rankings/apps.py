from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "gallery.community.rankings"

    def ready(self) -> None:
        from gallery.community.rankings.times import merge_times, record_time
        from gallery.play.referee import won
        from gallery.players.identity import meeting

        won.connect(record_time)
        meeting.connect(merge_times)
