"""Minesweeper that is dealt at the first click, at any size and under four rule sets."""
