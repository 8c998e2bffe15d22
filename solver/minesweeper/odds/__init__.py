"""Counting the layouts that agree with a position, for exact chances and for what is provable."""
