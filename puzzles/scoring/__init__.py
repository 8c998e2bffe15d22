"""The files that `score` reads and the tables that it prints. `solver.benchmark` judges."""
