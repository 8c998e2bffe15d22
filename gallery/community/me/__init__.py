"""A player's own page: their record, their data and their account."""
