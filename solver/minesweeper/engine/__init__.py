"""Compiled deduction: the steps on offer, and a puzzle's verdict, profile and certificate."""
