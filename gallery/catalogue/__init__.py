"""Finding and taking puzzles: walls, walkthroughs, the API, the dataset and worksheets."""
