"""Drills, runs of them, and the first tries from which ratings are learnt."""
