"""Checking the difficulty, which is a model, against how the site's own players fare."""
