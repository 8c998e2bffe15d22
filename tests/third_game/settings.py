"""The tests' settings, for a site that has the third game too."""

from pathlib import Path

from solver.games import GAMES
from tests.settings import *  # noqa: F403
from tests.settings import DATABASE, TEMPLATES
from tests.third_game.game import TALLIES

# These stand for a line in solver/games.py, and for files in the project's own two folders.
GAMES[TALLIES.slug] = TALLIES
TEMPLATES[0]["DIRS"].append(Path(__file__).with_name("templates"))
STATICFILES_DIRS = [Path(__file__).with_name("static")]

# The suite that starts this one has a database open under the usual name.
DATABASE["TEST"] = {"NAME": DATABASE.get("TEST", {}).get("NAME", "test") + "_third_game"}
