"""Each game's path. A step is a lesson, a few drills and a real board, all on one technique."""
