"""A small series of pictures, for tests of anything that reads a series."""

from puzzles.formats import Credit
from puzzles.importing import store
from puzzles.pictures import emoji
from puzzles.pictures.stocking import METHOD
from solver.core.limits import COMMAND_BUDGET
from solver.generation.vetting import vet
from tests.playing import generated

PICTURES = [
    ("6x7", "Aardvark", "animals"),
    ("9x6", "Baguette", "food"),
    ("16x6", "Crocodile", "animals"),
]
CREDIT = Credit(author="Ada", copyright="Adapted from a drawing by Ada", licence="CC-BY-4.0")


def picture_series():
    """nonogram/pictures, whose numbers 1 to 3 are PICTURES."""
    for size, title, theme in PICTURES:
        [vetted] = generated(f"nonogram/{size}", 1)
        [publication] = store([(vetted, CREDIT._replace(title=title))], theme)
    return publication.series


def colour_pictures(*titles):
    """colour-nonogram/pictures, with some of the default pictures, numbered in this order."""
    chosen = {each.title: each for each in emoji.chosen_emoji()}
    for title in titles:
        vetted = vet(chosen[title].puzzle().record() | {"method": METHOD}, COMMAND_BUDGET)
        [publication] = store([(vetted, emoji.CREDIT._replace(title=title))], chosen[title].theme)
    return publication.series
