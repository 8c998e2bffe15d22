"""Playing among others: the crowd's progress, dailies, rankings, and a player's own page."""
