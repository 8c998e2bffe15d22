"""Going through a game a step at a time: a puzzle's walkthrough, and an attempt's replay."""
