"""A course is something raced on: a game's daily puzzles, or one kind of free play."""

from solver.games import GAMES

CLASSIC_SIZES = {"9x9-10": "Beginner", "16x16-40": "Intermediate", "30x16-99": "Expert"}

DAILIES = [f"daily/{slug}" for slug in GAMES]
FREE_PLAY = [f"play/no-guess/{shape}" for shape in CLASSIC_SIZES]


def title_of(path: str) -> str:
    """What people call a course, or a subject outside the catalogue."""
    match path.split("/"):
        case ["daily", game, *_]:
            return f"Daily {GAMES[game].name}"
        case ["play", rule_set, shape]:
            size = CLASSIC_SIZES.get(shape, shape.replace("x", "×").replace("-", " with "))
            return f"{rule_set.replace('really-', 'really ').capitalize()} {size}"
    return path
