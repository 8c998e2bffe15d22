from gallery.home.tiles import SeriesTile

__all__ = ["SeriesTile"]
