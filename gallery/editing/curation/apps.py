from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CurationConfig(AppConfig):
    name = "gallery.editing.curation"

    def ready(self) -> None:
        from gallery.editing.curation.hiding import refuse_stopped
        from gallery.editing.curation.reactions import merge_likes
        from gallery.editing.curation.rights import make_curators
        from gallery.editing.curation.starters import make_starters
        from gallery.play.views import opening
        from gallery.players.identity import merging
        from puzzles.stocking import stocked

        merging.connect(merge_likes)
        opening.connect(refuse_stopped)
        post_migrate.connect(make_curators, sender=self)
        stocked.connect(make_starters)
