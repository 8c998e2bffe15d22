"""A leaderboard ranks the times of a game's races, or of one kind of free play.

Those under `daily/` are from when the daily was ranked, and take no new time.
"""

from gallery.play.freeplay.choices import CLASSIC_SHAPES, RULE_SETS
from solver.games import GAMES
from solver.generation.recipe import Shape

CLASSIC_SIZES = {str(Shape(*shape)): name for shape, name in CLASSIC_SHAPES.items()}

FREE_PLAY = {f"play/no-guess/{shape}": name for shape, name in CLASSIC_SIZES.items()}


def leaderboard_of(subject: str) -> str:
    """A race's subject ends with its day, which its leaderboard does not."""
    return subject.rpartition("/")[0] if subject.startswith("race/") else subject


def has_table(leaderboard: str) -> bool:
    """Others are kept only for their own player's records."""
    return leaderboard in FREE_PLAY or leaderboard.startswith("race/")


def title_of(path: str) -> str:
    """What people call a leaderboard, or a subject outside the catalogue."""
    match path.split("/"):
        case ["daily", game, *_]:
            return f"Daily {GAMES[game].name}"
        case ["race", game, *_]:
            return f"{GAMES[game].name} race"
        case ["start", game]:
            return f"Your first {GAMES[game].name}"
        case ["make", _]:
            return "A shared puzzle"
        case ["play", rule_set, shape]:
            size = CLASSIC_SIZES.get(shape, shape.replace("x", "×").replace("-", " with "))
            return f"{RULE_SETS[rule_set].name} {size}"
    return path
