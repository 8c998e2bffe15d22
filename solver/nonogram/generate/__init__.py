"""Making puzzles: at random to a recipe, or every one of a small grid."""
