from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "gallery.learn.ratings"

    def ready(self) -> None:
        from gallery.learn.ratings.results import merge_ratings
        from gallery.players.identity import merging

        merging.connect(merge_ratings)
