"""What an export or the API says of a puzzle. docs/researcher/dataset.md defines each field."""

from puzzles.catalogue import SYMMETRIES, Entry
from puzzles.formats import Credit
from puzzles.formats.record_tables import TEXT_KEYS
from puzzles.models import Credited, Series
from solver.core.certification import Record
from solver.core.families import family_fields
from solver.core.profile import Profile, tags_in
from solver.generation.vetting import graded, measured

TYPES: dict[str, object] = {
    **dict.fromkeys(["series", "kind", "verdict", "grade", "family", "split", "theme"], str),
    **dict.fromkeys(TEXT_KEYS, str),
    **dict.fromkeys(["number", "width", "height", "difficulty"], int),
    **{key: [str] for key in ["techniques", "traits", "symmetry", "patterns", "view"]},
}
"""Of the fields that every game has, written as in `Exporting.types`."""


def credit_of(curation: Credited | None) -> Credit:
    return Credit(*(getattr(curation, key) for key in Credit._fields)) if curation else Credit()


def profile_fields(series: Series, profile: Profile) -> Record:
    game = series.game
    return graded(game, profile) | {
        "traits": [tag.slug for tag in tags_in(profile.traits, game.traits)],
        "symmetry": [tag.slug for tag in tags_in(profile.symmetry, SYMMETRIES)],
        series.effort_name: profile.effort,
        game.marks.slug: profile.marks,
    }


def catalogue_fields(entry: Entry, *, revealed: bool = False) -> Record:
    """All that is known of a puzzle without a look at its board.

    A picture's title gives it away, and so is left out unless the answer is `revealed`.
    """
    title = entry.revealed_title if revealed else entry.title
    return {
        "series": entry.series.slug,
        "number": entry.number,
        **profile_fields(entry.series, entry.profile),
        **measured(entry.game, entry.difficulty, entry.pattern_mask),
        **entry.origin,
        **credit_of(entry.curation)._replace(title=title).fields(),
        **({"theme": entry.theme.value} if entry.theme else {}),
    }


def entry_fields(entry: Entry, board: Record, *, revealed: bool = False) -> Record:
    """The board, spoiled or not, between its address and all else that is known of it."""
    return {
        "series": entry.series.slug,
        "number": entry.number,
        **board,
        **catalogue_fields(entry, revealed=revealed),
        **family_fields(entry.game, entry.puzzle),
    }
