"""Foothold's solver: certify, explain, hint, analyse and generate puzzles, and score answers.

No Django here. docs/researcher/library.md shows each function at work.
"""

from solver.benchmark.episode import Episode, Observation
from solver.benchmark.report import score
from solver.core.certification import Record
from solver.core.limits import OutOfBudget, Refusal
from solver.generation.vetting import NotNoGuess
from solver.library import analyse, certify, explain, generate, hint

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
