"""Putting steps into words: hints, walkthroughs and the review of a finished game."""
