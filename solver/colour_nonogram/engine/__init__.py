"""Verdicts, grades and certificates, from the set of values that each cell may still have."""
