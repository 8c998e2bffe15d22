"""Who has solved most, and who is fastest."""
