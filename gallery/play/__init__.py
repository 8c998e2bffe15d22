"""Attempts and their referee, the same for every game and every kind of page."""
