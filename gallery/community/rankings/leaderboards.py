"""A leaderboard ranks the times of a game's daily puzzles, or of one kind of free play."""

from gallery.play.freeplay.choices import CLASSIC_SHAPES, RULE_SETS
from solver.games import GAMES
from solver.generation.recipe import Shape

CLASSIC_SIZES = {str(Shape(*shape)): name for shape, name in CLASSIC_SHAPES.items()}

FREE_PLAY = {f"play/no-guess/{shape}": name for shape, name in CLASSIC_SIZES.items()}


def title_of(path: str) -> str:
    """What people call a leaderboard, or a subject outside the catalogue."""
    match path.split("/"):
        case ["daily", game, *_]:
            return f"Daily {GAMES[game].name}"
        case ["start", game]:
            return f"Your first {GAMES[game].name}"
        case ["make", _]:
            return "A shared puzzle"
        case ["play", rule_set, shape]:
            size = CLASSIC_SIZES.get(shape, shape.replace("x", "×").replace("-", " with "))
            return f"{RULE_SETS[rule_set].name} {size}"
    return path
