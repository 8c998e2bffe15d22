"""Every game, by the name that records and addresses use."""

import copyreg
from typing import Any

from solver.colour_nonogram.game import COLOUR_NONOGRAM
from solver.core.certification import Record
from solver.core.limits import Refusal
from solver.core.records import required
from solver.game import Game
from solver.minesweeper.game import MINESWEEPER
from solver.nonogram.game import NONOGRAM

GAMES: dict[str, Game[Any]] = {game.slug: game for game in (MINESWEEPER, NONOGRAM, COLOUR_NONOGRAM)}


def game_named(slug: object) -> Game[Any]:
    if not isinstance(slug, str) or slug not in GAMES:
        raise Refusal(f"{slug!r} is not a game: choose {' or '.join(GAMES)}")
    return GAMES[slug]


# A game is full of lambdas, so it travels between processes by its name.
copyreg.pickle(Game, lambda game: (game_named, (game.slug,)))


def game_of(record: Record) -> Game[Any]:
    return game_named(required(record, "kind"))
