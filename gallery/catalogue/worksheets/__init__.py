"""Puzzles to print: one, a filtered wall or a collection, with the answers at the back."""
