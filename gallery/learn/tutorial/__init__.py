"""A first puzzle of each game, with a coach who teaches it as it is played."""
