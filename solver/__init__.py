"""Foothold's solver: certify, explain, hint, analyse and generate puzzles, and score answers.

No Django here. docs/library.md shows each function at work.
"""

from solver import renames

# First, since it must see each module being imported.
renames.install()

from solver.benchmark.episode import Episode, Observation
from solver.benchmark.report import score
from solver.certification import Record
from solver.library import analyse, certify, explain, generate, hint
from solver.limits import OutOfBudget, Refusal
from solver.vetting import NotNoGuess

__all__ = [
    "Episode",
    "NotNoGuess",
    "Observation",
    "OutOfBudget",
    "Record",
    "Refusal",
    "analyse",
    "certify",
    "explain",
    "generate",
    "hint",
    "score",
]
