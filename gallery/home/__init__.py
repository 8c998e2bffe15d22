"""The home page: a way in for a newcomer, a way back for a player, and a wall of boards."""
