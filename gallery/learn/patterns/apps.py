from django.apps import AppConfig


class PatternsConfig(AppConfig):
    name = "gallery.learn.patterns"

    def ready(self) -> None:
        from gallery.learn.patterns.counting import refresh
        from puzzles.stocking import stocked

        stocked.connect(refresh)
