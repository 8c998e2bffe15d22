from django.apps import AppConfig


class PatternsConfig(AppConfig):
    name = "gallery.patterns"

    def ready(self) -> None:
        from gallery.patterns.counting import refresh
        from puzzles.stocking import stocked

        stocked.connect(refresh)
