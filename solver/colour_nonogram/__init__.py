"""Colour nonograms. They build on what the black-and-white game has."""
