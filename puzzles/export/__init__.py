"""Writing many puzzles of a series as JSON Lines or CSV."""
