"""The shared effort, live: totals, recent solves, who is playing, the map and the credits."""
