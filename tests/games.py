"""The games that a test can loop over when it needs a census."""

from solver.games import GAMES

WITH_CENSUS = {slug: game for slug, game in GAMES.items() if game.has_census}
