from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "gallery.community.daily"
    verbose_name = "Daily puzzles"

    def ready(self) -> None:
        from gallery.community.daily.models import address_of, note_copy_seen
        from gallery.play.help import naming
        from gallery.play.referee import won

        naming.connect(address_of)
        won.connect(note_copy_seen)
