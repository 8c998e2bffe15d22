"""Counting, ranking and paging millions of puzzles by their profiles, without the database."""
