"""What an export or the API says of a puzzle. docs/dataset.md defines each field."""

from puzzles.catalogue import SYMMETRIES, Entry
from puzzles.formats import Credit
from puzzles.models import Curation, Series
from solver.certification import Record
from solver.profile import Profile, tags_in
from solver.vetting import graded, measured

TEXT_KEYS = ("method", *Credit._fields)
"""The fields that people write, and that a puzzle may lack."""


def credit_of(curation: Curation | None) -> Credit:
    return Credit(*(getattr(curation, key) for key in Credit._fields)) if curation else Credit()


def profile_fields(series: Series, profile: Profile) -> Record:
    game = series.game
    return graded(game, profile) | {
        "traits": [tag.slug for tag in tags_in(profile.traits, game.traits)],
        "symmetry": [tag.slug for tag in tags_in(profile.symmetry, SYMMETRIES)],
        game.effort(series.form.size): profile.effort,
        game.marks.slug: profile.marks,
    }


def entry_fields(entry: Entry, board: Record) -> Record:
    """The board, spoiled or not, between its address and all else that is known of it."""
    return {
        "series": entry.series.slug,
        "number": entry.number,
        **board,
        **profile_fields(entry.series, entry.profile),
        **measured(entry.game, entry.difficulty, entry.pattern_mask),
        **entry.origin,
        **credit_of(entry.curation).fields(),
    }
