from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "gallery.curation"

    def ready(self) -> None:
        from gallery.curation.reactions import merge_reactions
        from gallery.curation.starters import make_starters
        from gallery.players.identity import merging
        from puzzles.stocking import stocked

        merging.connect(merge_reactions)
        stocked.connect(make_starters)
