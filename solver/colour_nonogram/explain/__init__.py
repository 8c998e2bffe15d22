"""Hints, walkthroughs and reviews."""
