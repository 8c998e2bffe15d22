"""New puzzles: recipes, streams, vetting and mending."""
