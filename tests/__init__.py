"""A regular package, so that it comes before the `tests` that one of our dependencies installs."""
