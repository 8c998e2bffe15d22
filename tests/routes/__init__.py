"""Finding every route and its fields, for tests that must cover routes nobody has listed."""
