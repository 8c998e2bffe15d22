from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "gallery.curation"

    def ready(self) -> None:
        from gallery.curation.reactions import merge_reactions
        from gallery.players.identity import merging

        merging.connect(merge_reactions)
