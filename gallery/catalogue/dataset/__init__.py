"""Taking puzzles away: one as a file, a sheet or a picture, and whole series as downloads."""
