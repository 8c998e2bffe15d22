"""Simulated players of known skill. They show that the machinery works, and nothing of people."""

from gallery.learn.ratings.pools import BASE, POINTS_A_DIFFICULTY


def wins(dice, skill, difficulty, misjudged_by=0):
    """By the logistic curve that ratings assume. Puzzles may be harder than they are taken for."""
    lead = skill - (BASE + POINTS_A_DIFFICULTY * difficulty + misjudged_by)
    return dice.random() < 1 / (1 + 10 ** (-lead / 400))
