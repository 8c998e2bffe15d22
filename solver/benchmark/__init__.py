"""Puzzles as a benchmark: questions, the judging of answers, and baselines.

A *question* is a puzzle with a task and the view from which it starts. An answer earns a *result*,
and a *score* is the share of questions whose result is a success. See docs/researcher/benchmark.md.
"""
