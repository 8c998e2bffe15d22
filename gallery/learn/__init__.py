"""Getting better: the first puzzle, lessons, patterns, drills, ratings and analysis."""
