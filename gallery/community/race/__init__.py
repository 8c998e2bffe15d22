"""The race: once a day, a closed board for each account, matched to everyone else's."""
