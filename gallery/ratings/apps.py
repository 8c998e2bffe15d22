from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "gallery.ratings"

    def ready(self) -> None:
        from gallery.players.identity import merging
        from gallery.ratings.results import merge_ratings

        merging.connect(merge_ratings)
