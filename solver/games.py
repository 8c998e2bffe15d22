"""Every game, by the name that records and addresses use."""

from typing import Any

from solver.colour_nonogram.game import COLOUR_NONOGRAM
from solver.core.certification import Record
from solver.core.limits import Refusal
from solver.core.records import required
from solver.game import Game
from solver.minesweeper.game import MINESWEEPER
from solver.nonogram.game import NONOGRAM

GAMES: dict[str, Game[Any]] = {game.slug: game for game in (MINESWEEPER, NONOGRAM)}
"""Those that the site has pages for, and that a catalogue may hold."""
UNLISTED: dict[str, Game[Any]] = {COLOUR_NONOGRAM.slug: COLOUR_NONOGRAM}
"""Those that only the library and the commands on files take."""


def game_named(slug: object) -> Game[Any]:
    games = GAMES | UNLISTED
    if not isinstance(slug, str) or slug not in games:
        raise Refusal(f"{slug!r} is not a game: choose {' or '.join(games)}")
    return games[slug]


def game_of(record: Record) -> Game[Any]:
    return game_named(required(record, "kind"))


def listed(game: Game[Any]) -> Game[Any]:
    """The same game, if it may join a catalogue or be opened in a page. Raises Refusal."""
    if game.slug not in GAMES:
        raise Refusal(f"it is a {game.name.lower()}, which can be certified but not yet played")
    return game
