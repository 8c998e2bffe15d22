from django.apps import AppConfig


class MakingConfig(AppConfig):
    name = "gallery.editing.making"
    verbose_name = "Players’ puzzles"

    def ready(self) -> None:
        from gallery.editing.making.sharing import merge_shared_puzzles
        from gallery.players.identity import merging

        merging.connect(merge_shared_puzzles)
