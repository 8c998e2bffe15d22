"""Writing many puzzles of a series as JSON Lines, CSV or Parquet."""
