"""Making and choosing puzzles: the editor, shared links, and the curators' admin."""
