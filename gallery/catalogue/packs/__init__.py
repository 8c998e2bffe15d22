"""Pictures in packs, one for each theme."""
